"""Fines, and money that changes hands. A line is never deleted, only cancelled."""

import uuid
from collections.abc import Iterator
from dataclasses import replace

from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import LAST_ID
from bowlgame.book.tables.years import OF_THE_CLUB, begin_change
from bowlgame.bowlexception import BowlNotFound
from bowlgame.club.terms import MATCH_PRICES
from bowlgame.locale import Text
from bowlgame.model.line import Line
from bowlgame.values.clock import timestamp
from bowlgame.values.money import Money

_ONLY_ONE = ("opening", "debt")
_OTHER_HALF = "-passed-on"
_IN_BANK = "(in_bank OR kind = 'transfer')"
_DETAILS = ("times", "cancelled", "in_bank", "season", "week", "tournament", "team")


def set_cancelled(book: Book, line: Line, is_cancelled: bool) -> Line:
    _begin_change(book, line)
    for each in (line, *other_half(book, line)):
        revise(book, "lines", {"id": each.id}, {"cancelled": is_cancelled})
    return replace(line, cancelled=is_cancelled)


def move_starting_lines(book: Book, first: str, last: str) -> None:
    """Those of that span to its first day."""
    for line in starting_lines(book):
        if first < line.date <= last:
            begin_change(book, first, lasts=True)
            revise(book, "lines", {"id": line.id}, {"date": first})


def paid_by(book: Book, person: int) -> int:
    """To the club."""
    sql = "SELECT total(cents) FROM lines WHERE player = ? AND kind = 'payment' AND NOT cancelled"
    return int(book.value(f"{sql} AND {OF_THE_CLUB}", person))


def lines_between(book: Book, first: str, last: str) -> list[Line]:
    return _lines(book, f"date BETWEEN ? AND ? AND {OF_THE_CLUB}", first, last)


def lines_of_season(book: Book, season: int) -> list[Line]:
    return _lines(book, "season = ?", season)


def lines_of_tournament(book: Book, tournament: int) -> list[Line]:
    return _lines(book, "tournament = ?", tournament)


def uses_bank(book: Book) -> bool:
    return bool(book.one(f"SELECT 1 FROM lines WHERE {_IN_BANK} AND NOT cancelled"))


def starting_lines(book: Book) -> list[Line]:
    """The opening cash and the old debts."""
    return _lines(book, "kind IN (?, ?) AND NOT cancelled", *_ONLY_ONE)


def add_line(book: Book, line: Line, person: int | None, in_absence: bool = False) -> Line:
    _begin_change(book, line)
    row = {"uid": str(uuid.uuid4()), "created": timestamp(), "in_absence": in_absence}
    return replace(line, id=book.insert("lines", row | _row(line, person)))


def add_other_half(book: Book, charge: Line, name: str, person: int) -> Line:
    """The credit of whoever has passed that bill on. The two are cancelled together."""
    line = replace(charge, name=name, amount=charge.amount * -1)
    uid = book.value("SELECT uid FROM lines WHERE id = ?", charge.id) + _OTHER_HALF
    row = {"uid": uid, "created": timestamp()} | _row(line, person)
    return replace(line, id=book.insert("lines", row))


def other_half(book: Book, line: Line) -> list[Line]:
    uid = book.value("SELECT uid FROM lines WHERE id = ?", line.id)
    twin = uid.removesuffix(_OTHER_HALF) if uid.endswith(_OTHER_HALF) else uid + _OTHER_HALF
    return _lines(book, "uid = ?", twin)


def keep_bank_line(book: Book, uid: str, line: Line, person: int | None) -> None:
    """One that was cancelled can be booked anew."""
    _begin_change(book, line)
    if book.find("lines", {"uid": uid}):
        revise(book, "lines", {"uid": uid}, _row(line, person))
    else:
        book.insert("lines", {"uid": uid, "created": timestamp()} | _row(line, person))


def bank_lines(book: Book) -> dict[str, Line]:
    """By uid, the cancelled ones too."""
    uids = dict(map(tuple, book.all(f"SELECT id, uid FROM lines WHERE {_IN_BANK}")))
    return {uids[line.id]: line for line in _lines(book, _IN_BANK)}


def _row(line: Line, person: int | None) -> dict[str, object]:
    row = {column: getattr(line, column) for column in ("date", "kind", "text", *_DETAILS)}
    return row | {"player": person, "cents": line.amount.cents}


def _begin_change(book: Book, line: Line) -> None:
    if line.is_the_clubs:
        begin_change(book, line.date)


def note_absence(book: Book, date: str, name: str) -> None:
    """That person's fines of the club's own no longer say that they were there."""
    for line in lines_between(book, date, date):
        if (line.kind, line.name) == ("fine", name) and line.text not in MATCH_PRICES:
            begin_change(book, date)
            revise(book, "lines", {"id": line.id}, {"in_absence": True})


def clashes_of(book: Book, line: Line) -> Iterator[tuple[Line, Text]]:
    """The lines beside which this one would count money twice, each with the cause.

    The opening cash of the box or the bank holds all earlier money there, and a person has one
    old debt.
    """
    if not line.is_the_clubs:
        return
    for other in starting_lines(book) if line.kind in _ONLY_ONE else ():
        if (other.name, other.in_bank) == (line.name, line.in_bank):
            key = "club.has-debt" if line.name else "club.has-opening"
            yield other, Text(key, name=line.name, amount=other.amount, id=other.id)
    if line.to_cash or line.to_bank:
        for other in _lines(book, "date > ? AND kind = 'opening' AND NOT cancelled", line.date):
            if line.to_account(other.in_bank):
                yield other, Text("club.before-opening", date=other.date, id=other.id)
    earlier = f"date < ? AND {OF_THE_CLUB}"
    for other in _lines(book, earlier, line.date) if line.kind == "opening" else ():
        if other.to_account(line.in_bank):
            yield other, Text("club.after-money", date=other.date, id=other.id)


def find_line(book: Book, number: int) -> Line:
    lines = _lines(book, "lines.id = ?", number) if 0 < number <= LAST_ID else []
    if not lines:
        raise BowlNotFound(Text("club.no-line", id=number))
    return lines[0]


def _lines(book: Book, condition: str, *values: object) -> list[Line]:
    """The plus lets SQLite use the index of dates, and sort afterwards."""
    rows = book.all(
        f"SELECT lines.id, date, kind, name, text, cents, {', '.join(_DETAILS)} FROM lines"
        f" LEFT JOIN players ON players.id = player WHERE {condition} ORDER BY +lines.id",
        *values,
    )
    return [
        Line(number, date, kind, name, text, Money(cents), times, bool(off), bool(in_bank), *whose)
        for number, date, kind, name, text, cents, times, off, in_bank, *whose in rows
    ]
