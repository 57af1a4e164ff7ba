"""Changing the cash book: fines, money, cancelling, and closing a year."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Literal

from bowlgame.app.commands import Command, doubts_about
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import lines
from bowlgame.book.tables.evenings import evening_id, record_of
from bowlgame.book.tables.ledger import Ledger
from bowlgame.book.tables.people import known_person
from bowlgame.book.tables.terms import load_timeline
from bowlgame.book.tables.years import set_closed
from bowlgame.bowlexception import BowlBadOption, BowlStaleRevision
from bowlgame.club.terms import MATCH_PRICES, price_key
from bowlgame.limits import MOST_TIMES_FINED
from bowlgame.locale import Text
from bowlgame.model.line import Line, read_note
from bowlgame.money.bank import DAYS_IN_TRANSIT, UID_PREFIX
from bowlgame.rules.variant import suggestion
from bowlgame.values.money import Money
from bowlgame.values.numbers import shown

MoneyKind = Literal["payment", "debt", "expense", "income", "opening", "transfer"]


class GiveFine(Command[Line], frozen=True):
    day: date
    name: str
    price: str
    times: int = 1

    def run(self, book: Book) -> Line:
        if not 1 <= self.times <= MOST_TIMES_FINED:
            raise BowlBadOption(Text("club.bad-times", most=MOST_TIMES_FINED))
        day = str(self.day)
        terms = load_timeline(book).on(day)
        own = [fine.name for fine in terms.own_fines()]
        known = {price_key(each): each for each in (*own, *MATCH_PRICES)}
        if not (price := known.get(price_key(self.price))):
            hint, names = suggestion(self.price, (*known.values(),)), list(known.values())
            raise BowlBadOption(
                Text("club.no-fine", name=shown(self.price), date=day, hint=hint, known=names)
            )
        evening_id(book, day)
        person, name = known_person(book, self.name)
        in_absence = price in own and name in terms.members and record_of(book, day).is_away(name)
        line = Line(0, day, "fine", name, price, Money(), self.times)
        return lines.add_line(book, line, person, in_absence)


class AddMoney(Command[Line], frozen=True):
    day: date
    kind: MoneyKind
    amount: Money
    name: str | None = None
    text: str = ""
    is_reversed: bool = False
    """Then a payment goes back, a debt is a credit, and a transfer goes to the box."""
    paid_before: int | None = None
    """In cents, as the page showed it. Two phones that both show a bill must not both book it."""
    in_bank: bool = False

    def run(self, book: Book) -> Line:
        purpose = read_note(self.text)
        if not purpose and self.kind in ("expense", "income"):
            raise BowlBadOption(Text("club.no-purpose"))
        person, name = (None, None) if self.name is None else known_person(book, self.name)
        if person and self.paid_before not in (None, lines.paid_by(book, person)):
            raise BowlStaleRevision(Text("club.paid-meanwhile", name=name))
        amount = self.amount * (-1 if self.is_reversed else 1)
        line = Line(0, str(self.day), self.kind, name, purpose, amount, in_bank=self.in_bank)
        require_fit(book, line)
        return lines.add_line(book, line, person)

    def doubts(self, book: Book) -> list[Text]:
        found = doubts_about(str(self.day))
        if (
            self.kind == "transfer"
            and not self.is_reversed
            and (box := Ledger(book).sums().box) < 0
        ):
            found.append(Text("club.box-overdrawn", amount=Money(box)))
        return [
            *found,
            *(self._on_a_statement(book) if self.in_bank or self.kind == "transfer" else ()),
        ]

    def _on_a_statement(self, book: Book) -> Iterator[Text]:
        stored = lines.bank_lines(book)
        own = max(stored.values(), key=lambda line: line.id)
        for uid, line in stored.items():
            is_near = abs((date.fromisoformat(line.date) - self.day).days) <= DAYS_IN_TRANSIT
            is_alike = (line.name, line.to_bank) == (own.name, own.to_bank)
            if uid.startswith(UID_PREFIX) and is_near and is_alike and own.kind != "opening":
                yield Text("bank.has-it", id=line.id, date=line.date)


class Charge(Command[list[Line]], frozen=True):
    """Each of them is charged the amount once, or with a negative one credited."""

    day: date
    names: list[str]
    amount: Money
    text: str
    passed_on_by: str | None = None
    """Whose bill it was. They are credited as much."""

    def run(self, book: Book) -> list[Line]:
        if not (purpose := read_note(self.text)):
            raise BowlBadOption(Text("club.no-purpose"))
        people = dict(known_person(book, name) for name in self.names)
        if not people:
            raise BowlBadOption(Text("club.charge-whom"))
        charges = [
            lines.add_line(
                book, Line(0, str(self.day), "charge", name, purpose, self.amount), person
            )
            for person, name in people.items()
        ]
        if not self.passed_on_by:
            return charges
        person, name = known_person(book, self.passed_on_by)
        if person in people:
            raise BowlBadOption(Text("club.passed-to-self", name=name))
        return charges + [lines.add_other_half(book, each, name, person) for each in charges]

    def doubts(self, book: Book) -> list[Text]:
        name = self.passed_on_by and known_person(book, self.passed_on_by)[1]
        if name and (credit := Ledger(book).sums().balance(name)) > Money():
            return [Text("club.passed-too-much", name=name, amount=credit)]
        return doubts_about(str(self.day))


class CancelLine(Command[Line], frozen=True):
    number: int
    cancelled: bool

    def run(self, book: Book) -> Line:
        line = lines.find_line(book, self.number)
        if line.cancelled and not self.cancelled:
            require_fit(book, replace(line, cancelled=False))
        return lines.set_cancelled(book, line, self.cancelled)

    def doubts(self, book: Book) -> list[Text]:
        halves = lines.other_half(book, lines.find_line(book, self.number))
        return [Text("club.other-half", name=each.name, id=each.id) for each in halves]


class CloseYear(Command[None], frozen=True):
    year: int
    closed: bool

    def run(self, book: Book) -> None:
        set_closed(book, self.year, self.closed)


def require_fit(book: Book, line: Line) -> None:
    for _, cause in lines.clashes_of(book, line):
        raise BowlBadOption(cause)
