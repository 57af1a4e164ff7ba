"""Merging any table row by row, by what its schema says."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bowlgame.book.exchange.merging.words import in_words
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.histories import includes, united
from bowlgame.book.storage.schema import Table
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import date_of_match
from bowlgame.book.tables.years import forget_sums
from bowlgame.bowlexception import BowlError
from bowlgame.locale import Text

Row = dict[str, Any]
Check = Callable[[Row], object]
"""It is given a row that was just stored, and raises if the book cannot hold it."""

_LOCAL_COLUMNS = ("id", "history", "request_id", "created")
_TERMS = ("prices", "settings", "memberships")


class Merger:
    def __init__(self, book: Book, other: Book, outcome: Outcome) -> None:
        self.book, self.other, self.outcome = book, other, outcome
        self.ids: defaultdict[str, dict[int, int]] = defaultdict(dict)
        """For each table, what the other book's ids are here."""
        self.added: defaultdict[str, set[int]] = defaultdict(set)
        """Those of the other book's ids whose rows are new here."""
        self.behind: list[tuple[int, int]] = []
        """Matches that went on in the other book: their numbers here and there."""
        self._parts_of_items = {"items"}

    def copy_all(self, tables: Iterable[Table]) -> None:
        """Into an empty book."""
        for table in tables:
            for row in table.each_row(self.other):
                self.book.insert(table.name, row)
                self.outcome.added += table.name in ("items", "lines")

    def merge_table(self, table: Table) -> None:
        """A match or an import comes whole. Of a known one, only what has a history can change."""
        owners = {c: t for c, t in table.references.items() if t in self._parts_of_items}
        if owners:
            self._parts_of_items.add(table.name)
        known = self.known_rows(table)
        for theirs, row in self.rows_of_other(table):
            if owners and any(theirs[c] in self.added[t] for c, t in owners.items()):
                self.add(table, theirs, row, tells=False)
            elif not owners or row.get("history") or table.name == "throw_offs":
                self.merge_row(table, theirs, row, known.get(table.key_of(row)))

    def known_rows(self, table: Table) -> dict[object, Row]:
        return {table.key_of(row): row for row in table.each_row(self.book)}

    def rows_of_other(self, table: Table) -> Iterator[tuple[Row, Row]]:
        """Each as it is there, and with this book's ids; but none whose owner was not taken."""
        for row in table.rows(self.other):
            links = {c: parent for c, parent in table.references.items() if row[c] is not None}
            if all(row[column] in self.ids[parent] for column, parent in links.items()):
                yield row, row | {c: self.ids[parent][row[c]] for c, parent in links.items()}

    def merge_row(
        self, table: Table, theirs: Row, row: Row, own: Row | None, check: Check = bool
    ) -> bool:
        """Returns whether the two books agree afterwards, or only this one has gone on."""
        if own is None:
            if own := self.book.find(table.name, {c: row[c] for c in table.natural_key}):
                return self.merge_row(table, theirs, row, dict(own), check)  # of a merged person
            return self.tries(lambda: check(self.add(table, theirs, row)), table, row)
        if "id" in own:
            self.ids[table.name][theirs["id"]] = own["id"]
        identity = {column: own[column] for column in table.natural_key}
        values = {c: v for c, v in row.items() if c not in _LOCAL_COLUMNS and v != own[c]}
        ours, others = own.get("history", ""), row.get("history", "")
        we_know_theirs, they_know_ours = includes(ours, others), includes(others, ours)
        if not values:
            if not we_know_theirs:
                self.book.update(table.name, identity, {"history": united(ours, others)})
            return True
        if we_know_theirs == they_know_ours:
            self.conflict("merge.both", **self._both(table, row, own))
            return False

        def take() -> None:
            self.book.update(table.name, identity, values | {"history": others})
            self._note(table, own | values, "merge.changed")
            check(own | values)

        return we_know_theirs or self.tries(take, table, own | values)

    def add(self, table: Table, theirs: Row, row: Row, tells: bool = True) -> Row:
        """Returns the row as it is stored."""
        is_taken = table.has_own_ids and self.book.find(table.name, {"id": row["id"]})
        number = self.book.insert(table.name, row | {"id": None} if is_taken else row)
        if "id" in row:
            row = row | {"id": number}
            self.ids[table.name][theirs["id"]] = number
            self.added[table.name].add(theirs["id"])
        self._note(table, row, "merge.added" if tells and not row.get("removed") else None)
        return row

    def tries(self, change: Callable[[], object], table: Table, row: Row) -> bool:
        """A change that this book refuses is taken back, and named as a conflict."""
        told = len(self.outcome.changes)
        try:
            with self.book.trying():
                change()
        except BowlError as error:
            del self.outcome.changes[told:]
            self.conflict("merge.refused", what=in_words(self.book, table.name, row), cause=error)
            return False
        return True

    def tell(self, key: str, /, **values: object) -> None:
        self.outcome.changes.append(Text(key, **values))

    def conflict(self, key: str, /, **values: object) -> None:
        self.outcome.conflicts.append(Text(key, file=str(self.other.path), **values))

    def forget_sums_of_match(self, match: int) -> None:
        if date := date_of_match(self.book, match):
            forget_sums(self.book, int(date[:4]))

    def _both(self, table: Table, row: Row, own: Row) -> dict[str, Text | None]:
        theirs = row | {"id": own["id"]} if "id" in own else row
        return {
            "theirs": in_words(self.book, table.name, theirs),
            "ours": in_words(self.book, table.name, own),
        }

    def _note(self, table: Table, row: Row, key: str | None) -> None:
        """Drops the sums that the row bears on, and tells of it."""
        if table.name in (*_TERMS, "lines"):
            # An opening cash or an old debt may have come from a later year.
            lasts = table.name in _TERMS or row["kind"] in ("opening", "debt")
            forget_sums(self.book, int(row["date"][:4]), lasts)
        elif "evening" in row:
            date = self.book.value("SELECT date FROM evenings WHERE id = ?", row["evening"])
            forget_sums(self.book, int(date[:4]))
        elif table.name in ("items", "throw_offs"):
            self.forget_sums_of_match(row.get("match") or row["id"])
        if key and table.name != "evenings":
            self.tell(key, what=in_words(self.book, table.name, row))
