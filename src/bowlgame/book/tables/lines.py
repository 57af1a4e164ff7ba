"""Fines, and money that changes hands. A line is never deleted, only cancelled."""

import uuid
from collections.abc import Iterator

from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import evening_id
from bowlgame.book.tables.items import LAST_ID
from bowlgame.book.tables.people import known_person
from bowlgame.book.tables.terms import load_timeline
from bowlgame.book.tables.years import begin_change
from bowlgame.bowlexception import BowlBadOption, BowlNotFound
from bowlgame.club.ledger import Line
from bowlgame.club.terms import MATCH_PRICES, price_key
from bowlgame.limits import MOST_CASH_CENTS, MOST_TEXT_LENGTH, MOST_TIMES_FINED
from bowlgame.locale import Text
from bowlgame.rules.variant import suggestion
from bowlgame.text import printable, tidy
from bowlgame.values.clock import timestamp
from bowlgame.values.money import Money, read_money
from bowlgame.values.numbers import shown

_ONLY_ONE = ("opening", "debt")


def give_fine(
    book: Book, date: str, name: str, price: str, times: int = 1, uid: str | None = None
) -> Line:
    if not 1 <= times <= MOST_TIMES_FINED:
        raise BowlBadOption(Text("club.bad-times", most=MOST_TIMES_FINED))
    with book.writing():
        own = [fine.name for fine in load_timeline(book).on(date).own_fines()]
        known = {price_key(each): each for each in (*own, *MATCH_PRICES)}
        if price_key(price) not in known:
            hint, names = suggestion(price, (*known.values(),)), list(known.values())
            raise BowlBadOption(
                Text("club.no-fine", name=shown(price), date=date, hint=hint, known=names)
            )
        evening_id(book, date)
        return _add(book, Line(0, date, "fine", name, known[price_key(price)], Money(), times), uid)


def add_money(
    book: Book,
    date: str,
    kind: str,
    amount: str,
    name: str | None = None,
    text: str = "",
    is_reversed: bool = False,
    uid: str | None = None,
) -> Line:
    """Reversed, a payment goes back to the person, and a debt is a credit."""
    money = read_money(amount, MOST_CASH_CENTS)
    if not money or money < Money():
        most = Money(MOST_CASH_CENTS)
        raise BowlBadOption(Text("club.bad-amount", text=shown(amount), most=most))
    purpose = read_note(text)
    if not purpose and kind in ("expense", "income"):
        raise BowlBadOption(Text("club.no-purpose"))
    with book.writing():
        return _add(book, Line(0, date, kind, name, purpose, money * (-1) ** is_reversed), uid)


def read_note(text: str) -> str:
    if len(note := printable(tidy(text))) > MOST_TEXT_LENGTH:
        raise BowlBadOption(Text("club.long-text", most=MOST_TEXT_LENGTH))
    return note


def set_cancelled(book: Book, number: int, is_cancelled: bool) -> Line:
    with book.writing():
        lines = _lines(book, "lines.id = ?", number) if 0 < number <= LAST_ID else []
        if not lines:
            raise BowlNotFound(Text("club.no-line", id=number))
        if lines[0].cancelled and not is_cancelled:
            require_fit(book, lines[0]._replace(cancelled=False))
        begin_change(book, lines[0].date)
        revise(book, "lines", {"id": number}, {"cancelled": is_cancelled})
    return lines[0]._replace(cancelled=is_cancelled)


def lines_between(book: Book, first: str, last: str) -> list[Line]:
    return _lines(book, "date BETWEEN ? AND ?", first, last)


def starting_lines(book: Book) -> list[Line]:
    """The opening cash and the old debts."""
    return _lines(book, "kind IN (?, ?) AND NOT cancelled", *_ONLY_ONE)


def line_known_as(book: Book, uid: str | None) -> Line | None:
    return next(iter(_lines(book, "uid = ?", uid)), None)


def _add(book: Book, line: Line, uid: str | None) -> Line:
    if earlier := line_known_as(book, uid):
        return earlier
    player, name = (None, None) if line.name is None else known_person(book, line.name)
    require_fit(book, line := line._replace(name=name))
    begin_change(book, line.date)
    row = {"uid": uid or str(uuid.uuid4()), "created": timestamp(), "date": line.date}
    what = {"kind": line.kind, "player": player, "text": line.text, "cents": line.amount.cents}
    return line._replace(
        id=book.insert("lines", row | what | {"times": line.times, "cancelled": 0})
    )


def require_fit(book: Book, line: Line) -> None:
    for _, cause in clashes_of(book, line):
        raise BowlBadOption(cause)


def clashes_of(book: Book, line: Line) -> Iterator[tuple[Line, Text]]:
    """The lines beside which this one would count money twice, each with the cause.

    The opening cash holds all earlier money, and a person has one old debt.
    """
    for other in starting_lines(book) if line.kind in _ONLY_ONE else ():
        if other.name == line.name:
            key = "club.has-debt" if line.name else "club.has-opening"
            yield other, Text(key, name=line.name, amount=other.amount, id=other.id)
    if line.to_cash:
        for other in _lines(book, "date > ? AND kind = 'opening' AND NOT cancelled", line.date):
            yield other, Text("club.before-opening", date=other.date, id=other.id)
    for other in _lines(book, "date < ?", line.date) if line.kind == "opening" else ():
        if other.to_cash:
            yield other, Text("club.after-money", date=other.date, id=other.id)


def find_line(book: Book, number: int) -> Line:
    lines = _lines(book, "lines.id = ?", number) if 0 < number <= LAST_ID else []
    if not lines:
        raise BowlNotFound(Text("club.no-line", id=number))
    return lines[0]


def _lines(book: Book, condition: str, *values: object) -> list[Line]:
    rows = book.all(
        "SELECT lines.id, date, kind, name, text, cents, times, cancelled FROM lines"
        f" LEFT JOIN players ON players.id = player WHERE {condition} ORDER BY lines.id",
        *values,
    )
    return [
        Line(number, date, kind, name, text, Money(cents), times, bool(cancelled))
        for number, date, kind, name, text, cents, times, cancelled in rows
    ]
