"""Merging the cash book and the closed years, so that no money counts twice."""

from bowlgame.book.exchange.merging.rows import Merger, Row
from bowlgame.book.exchange.merging.words import in_words
from bowlgame.book.storage.schema import Table
from bowlgame.book.tables.ledger import money_until
from bowlgame.book.tables.lines import clashes_of, find_line
from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text

_SAME_MONEY = ("date", "kind", "player", "text", "cents", "times", "season", "week", "tournament")


def merge_lines(merger: Merger, table: Table) -> None:
    """Cancellations come first, as they make room for an opening cash that was typed anew."""
    book, outcome = merger.book, merger.outcome
    known, rows = merger.known_rows(table), list(merger.rows_of_other(table))
    # Lines that count in both books have been checked against each other there.
    counting_there = {row["uid"] for _, row in rows if not row["cancelled"]}
    only_here = {own["id"]: own for own in known.values() if own["uid"] not in counting_there}
    # A second fine of one kind is usual, unless the other book does not know the first.
    suspects = (own for own in known.values() if own["id"] in only_here or own["kind"] != "fine")
    look_alikes = {_money(own): own["id"] for own in suspects if not own["cancelled"]}

    def require_fit(row: Row) -> None:
        if only_here and not row["cancelled"]:
            for other, cause in clashes_of(book, find_line(book, row["id"])):
                if other.id in only_here and other.id != row["id"]:
                    raise BowlBadOption(cause)

    for theirs, row in sorted(
        rows, key=lambda pair: table.key_of(pair[1]) not in known or not pair[1]["cancelled"]
    ):
        own = known.get(table.key_of(row))
        if own is None and _was_typed_in_both(merger, row, only_here):
            outcome.unchanged += 1
        elif merger.merge_row(table, theirs, row, own, require_fit) and own is None:
            outcome.added += 1
            twin = look_alikes.get(_money(row))
            if twin and not row["cancelled"] and not find_line(book, twin).cancelled:
                what, number = in_words(book, "lines", row), merger.ids["lines"][theirs["id"]]
                outcome.doubts.append(Text("merge.look-alike", what=what, id=number, other=twin))


def merge_closed_years(merger: Merger, table: Table, closings: bool) -> None:
    """Either the years that the other book has closed, or those that it has opened again."""

    def require_as_audited(row: Row) -> None:
        year = row["year"]
        if closings and money_until(merger.book, year) != money_until(merger.other, year):
            raise BowlBadOption(Text("merge.other-figures"))

    known = merger.known_rows(table)
    for row in table.rows(merger.other):
        if bool(row["removed"]) != closings:
            merger.merge_row(table, row, row, known.get(table.key_of(row)), require_as_audited)


def _money(row: Row) -> tuple[object, ...]:
    return tuple(row[column] for column in _SAME_MONEY)


def _was_typed_in_both(merger: Merger, row: Row, only_here: dict[int, Row]) -> bool:
    """An opening cash or an old debt of the same amount is the same one, whatever its date."""
    if row["kind"] not in ("opening", "debt") or row["cancelled"]:
        return False
    same = {column: row[column] for column in ("kind", "player", "cents", "cancelled", "in_bank")}
    own = merger.book.find("lines", same)
    return bool(own) and own["id"] in only_here
