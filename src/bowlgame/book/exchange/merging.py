"""Adding another book to this one: to an empty book all of it, else as far as it is new."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from bowlgame.book.exchange.importing import Outcome
from bowlgame.book.storage.schema import Table, tables_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import changing_any_year
from bowlgame.book.tables.match_results import keep_results
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.people import find_person, require_apart
from bowlgame.book.tables.results import doubled_games
from bowlgame.book.tables.terms import hold_prices, load_timeline
from bowlgame.book.tables.years import closed_years, set_closed
from bowlgame.club.terms import MATCH_PRICES
from bowlgame.locale import Text
from bowlgame.values.money import Money

Row = dict[str, Any]
_EVENING = "SELECT 1 FROM evenings WHERE date = ?"


def merge_books(book: Book, other: Book, outcome: Outcome) -> None:
    """Counts matches, imports and lines of the cash book. Numbers are kept where they are free.

    An item is taken over whole or not at all, with every row that refers to it. Any other row is
    known by its natural key. Where the two books differ, this one keeps its own and says so.
    """
    with changing_any_year(book):
        prices = _evening_prices(other)
        for date, own in _evening_prices(book).items():
            if prices.setdefault(date, own) != own:
                flags = " ".join(f"--price {k}={v.explain('en')}" for k, v in prices[date].items())
                file = str(other.path)
                outcome.conflicts.append(
                    Text("book.price-conflict", file=file, date=date, prices=flags)
                )
                prices[date] = own
        _add_tables(book, other, outcome)
        closed = closed_years(book)  # the other book's closing must not refuse its own prices
        book.run("DELETE FROM closed_years")
        hold_prices(book, prices)
        for year in closed:
            set_closed(book, year, True)


def _evening_prices(book: Book) -> dict[str, dict[str, Money]]:
    timeline = load_timeline(book)
    dates = book.all("SELECT date FROM evenings")
    return {date: timeline.on(date).match_prices() for (date,) in dates}


def _add_tables(book: Book, other: Book, outcome: Outcome) -> None:
    merger = _Merger(book, other, outcome)
    parts_of_items = {"items"}
    for table in tables_of(other):
        if parts_of_items & set(table.references.values()):
            parts_of_items.add(table.name)
            merger.add_parts(table)
        elif table.name == "players":
            merger.add_players(table)
        elif table.name == "items":
            merger.add_items(table)
        else:
            merger.add_facts(table)
    for own, theirs in merger.behind:
        _catch_up(book, own, other, theirs)
    outcome.doubts += doubled_games(book, merger.ids["items"].values())


class _Merger:
    def __init__(self, book: Book, other: Book, outcome: Outcome) -> None:
        self.book, self.other, self.outcome = book, other, outcome
        self.ids: defaultdict[str, dict[int, int]] = defaultdict(dict)
        """For each table, what the other book's ids are here. Known items have none."""
        self.behind: list[tuple[int, int]] = []
        """Matches that went on in the other book: their numbers here and there."""

    def add_players(self, table: Table) -> None:
        """A former name leads to its player, unless the other book has both in one match."""
        ids, rows = self.ids[table.name], table.rows(self.other)
        for row in rows:
            if known := find_person(self.book, row["name"]):
                ids[row["id"]] = known
        for row in rows:
            if row["id"] not in ids:
                renamed = find_person(self.book, row["name"], also_former=True)
                met = (ids.get(player) for player in self._opponents(row["id"]))
                ids[row["id"]] = (
                    renamed if renamed and renamed not in met else self._add(table, row)
                )

    def add_items(self, table: Table) -> None:
        for row in table.rows(self.other):
            own = self.book.one("SELECT * FROM items WHERE uid = ?", row["uid"])
            if own is None:
                if self.book.one("SELECT 1 FROM items WHERE request_id = ?", row["request_id"]):
                    row["request_id"] = None
                self._add(table, row)
                self.outcome.added += 1
                continue
            here, there = _entries(self.book, own["id"]), _entries(self.other, row["id"])
            if len(here) < len(there) and here == there[: len(here)]:
                self.behind.append((own["id"], row["id"]))
                self.outcome.added += 1
            elif here != there:
                self._conflict("book.match-conflict", id=own["id"])
            elif own["void"] != row["void"]:
                self._conflict("book.void-conflict", id=own["id"])
            elif _corrections(self.book, own["id"]) != _corrections(self.other, row["id"]):
                self._conflict("book.correction-conflict", id=own["id"])
            else:
                self.outcome.unchanged += 1

    def add_parts(self, table: Table) -> None:
        for row in filter(None, (self._translated(table, row) for row in table.rows(self.other))):
            self._add(table, row)

    def add_facts(self, table: Table) -> None:
        def key_of(row: Row) -> Hashable:
            return tuple(row[column] for column in table.natural_key)

        known = {key_of(row): row for row in table.rows(self.book)}
        for row in filter(None, (self._translated(table, row) for row in table.rows(self.other))):
            own = known.get(key_of(row))
            if own is None:
                self._add(table, row)
                self.outcome.added += table.name == "lines"
                continue
            if table.has_own_ids:
                self.ids[table.name][row.pop("id")] = own["id"]
            if not row.items() <= own.items():
                self._tell_difference(table, row)

    def _tell_difference(self, table: Table, row: Row) -> None:
        if row.get("key") in MATCH_PRICES and self.book.one(_EVENING, row["date"]):
            return  # told with its evening
        about = (row.get(column) for column in ("date", "name", "key", "kind", "text"))
        name = list(dict.fromkeys(filter(None, about))) or [row[c] for c in table.natural_key]
        self._conflict("book.fact-conflict", name=name, table=table.name)

    def _translated(self, table: Table, row: Row) -> Row | None:
        """With this book's ids; None if it belongs to something that is not taken over."""
        links = {c: parent for c, parent in table.references.items() if row[c] is not None}
        if any(row[column] not in self.ids[parent] for column, parent in links.items()):
            return None
        here = {column: self.ids[parent][row[column]] for column, parent in links.items()}
        if "id" in links:  # it shares its number with its parent, as a match does with its item
            self.ids[table.name][row["id"]] = here["id"]
        return row | here

    def _add(self, table: Table, row: Row) -> int:
        if not table.has_own_ids:
            return self.book.insert(table.name, row)
        is_taken = self.book.one(f"SELECT 1 FROM {table.name} WHERE id = ?", row["id"])
        added = self.book.insert(table.name, row | {"id": None} if is_taken else row)
        self.ids[table.name][row["id"]] = added
        return added

    def _opponents(self, player: int) -> list[int]:
        rows = self.other.all(
            "SELECT DISTINCT player FROM match_players WHERE side NOT NULL AND match IN"
            " (SELECT match FROM match_players WHERE player = ? AND side NOT NULL)",
            player,
        )
        return [other for (other,) in rows]

    def _conflict(self, key: str, /, **values: object) -> None:
        self.outcome.conflicts.append(Text(key, file=str(self.other.path), **values))


def _catch_up(book: Book, own: int, other: Book, theirs: int) -> None:
    here, there = load_match(book, own, with_log=False), load_match(other, theirs)
    sql = "SELECT * FROM entries WHERE match = ? AND revision > ?"
    for entry in other.all(sql, theirs, here.revision):
        book.insert("entries", dict(entry) | {"match": own})
    book.run("UPDATE matches SET revision = ? WHERE id = ?", there.revision, own)
    keep_results(book, own, here.date, there.require_log())
    require_apart(book, own)


def _entries(book: Book, match: int) -> list[Any]:
    sql = (
        "SELECT at, kind, thrower, seat, turn, text FROM entries WHERE match = ? ORDER BY revision"
    )
    return book.all(sql, match)


def _corrections(book: Book, item: int) -> list[Any]:
    sql = (
        "SELECT number, void, key, date, entries, total FROM games"
        " LEFT JOIN players ON players.id = player"
        " WHERE item = ? AND (void OR original NOT NULL) ORDER BY number"
    )
    return book.all(sql, item) + book.all(
        "SELECT side, counts FROM throw_offs WHERE match = ?", item
    )
