"""Booking a bank statement. What is unclear is asked, and each line is booked once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from bowlgame.app.commands import Command
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import lines, payers
from bowlgame.book.tables.ledger import Ledger
from bowlgame.book.tables.payers import Payer
from bowlgame.book.tables.people import known_person
from bowlgame.book.tables.years import last_closed_year
from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.bank import read_statement
from bowlgame.limits import MOST_TEXT_LENGTH
from bowlgame.locale import Text
from bowlgame.model.line import Line
from bowlgame.money.bank import (
    DAYS_IN_TRANSIT,
    UID_PREFIX,
    BankLine,
    Names,
    closing_balance,
    uids_of,
)
from bowlgame.text import name_key, shortened
from bowlgame.values.dates import Order
from bowlgame.values.money import Money

CLUB, BOX, SKIP = OTHER_ANSWERS = (":club", ":box", ":skip")
"""In place of a name: other income or an expense, a transfer, and a line that is left out."""

State = Literal["new", "unclear", "known", "left-out"]


class Verdict(NamedTuple):
    source: BankLine
    uid: str
    state: State
    line: Line | None = None
    """As it will be booked, or was."""
    why: Text | None = None
    """The question, or the cause."""
    likely: tuple[str, ...] = ()

    @property
    def takes_answer(self) -> bool:
        return self.state in ("new", "unclear") or bool(self.line and self.line.cancelled)


class Review(NamedTuple):
    verdicts: list[Verdict]
    people: list[str]
    last_day: str | None
    in_book: Money
    """The bank account at the end of that day, with the new lines."""
    on_statement: Money | None

    def count_of(self, state: State) -> int:
        return sum(verdict.state == state for verdict in self.verdicts)


class _Reviewer:
    def __init__(self, book: Book, statement: list[BankLine], answers: Mapping[int, str]) -> None:
        self.book, self.ledger = book, Ledger(book)
        self.uids, self.stored = list(uids_of(statement)), lines.bank_lines(book)
        sums, changes = self.ledger.sums(), self.ledger.timeline.changes
        members = {change.key for change in changes if change.kind == "memberships"}
        self.people = sorted({*members, *sums.charged, *sums.paid}, key=name_key)
        self.names, self.closed = Names(self.people), last_closed_year(book)
        self.currency = self.ledger.timeline.on(self.ledger.today).currency
        if strays := answers.keys() - {line.number for line in statement}:
            raise BowlBadOption(Text("bank.no-line", line=min(strays)))
        self.answers = {
            number: own if own in OTHER_ANSWERS else known_person(book, own)[1]
            for number, own in answers.items()
        }
        self.remembered = {
            (payer.key, payer.pays_in): payer.person or f":{payer.meaning}"
            for payer in payers.known_payers(book)
        }
        self.lessons = [line for line in statement if self._teaches(line)]
        self.remembered |= {(s.payer_key, s.pays_in): self.answers[s.number] for s in self.lessons}
        self._others = defaultdict(list)
        for uid in self.stored.keys() - set(self.uids):
            if (line := self.stored[uid]).kind != "opening":
                self._others[line.to_bank].append((line, uid.startswith(UID_PREFIX)))

    def _teaches(self, source: BankLine) -> bool:
        """An answer on a member's own name is an exception, as when they pay for a friend."""
        is_answered = self.answers.get(source.number, SKIP) != SKIP
        is_one_payer = bool(source.payer_key) and not source.is_from_a_service
        return is_answered and is_one_payer and not self.names.same_as(source.payer)

    def verdict(self, source: BankLine, uid: str) -> Verdict:
        answer, stored = self.answers.get(source.number), self.stored.get(uid)
        if stored and not stored.cancelled:
            if answer and _line_for(source, answer) != replace(stored, id=0):
                raise BowlBadOption(Text("bank.is-booked", line=source.number, id=stored.id))
            return Verdict(source, uid, "known", stored)
        if stored and answer in (None, SKIP):
            return Verdict(source, uid, "left-out", stored, Text("bank.was-cancelled"))
        meant = answer or self._meaning(source)
        line = _line_for(source, meant or CLUB)
        for cause in self._obstacles(source, line):
            return Verdict(source, uid, "left-out", why=cause)
        if not answer and (question := next(self._questions(source, meant, line), None)):
            text = f"{source.payer} {source.text}"
            likely = self.names.within(text) or self.names.others_in(text, "")
            return Verdict(source, uid, "unclear", why=question, likely=(*likely,))
        return Verdict(source, uid, "new", line)

    def _meaning(self, source: BankLine) -> str | None:
        """Money that goes to a member may be theirs, or an expense that they laid out."""
        if same := self.names.same_as(source.payer):
            return same[0] if source.pays_in and len(same) == 1 else None
        return self.remembered.get((source.payer_key, source.pays_in))

    def _obstacles(self, source: BankLine, line: Line) -> Iterator[Text]:
        if source.is_pending or source.date > str(date.today()):
            yield Text("bank.pending")
        if self.currency and source.currency not in ("", self.currency):
            yield Text("bank.other-currency", currency=source.currency, own=self.currency)
        if int(source.date[:4]) <= self.closed:
            yield Text("club.is-closed", year=self.closed)
        for other, _ in lines.clashes_of(self.book, replace(line, cancelled=False)):
            yield Text("bank.before-opening", date=other.date)

    def _questions(self, source: BankLine, meant: str | None, line: Line) -> Iterator[Text]:
        for other, is_from_statement in self._others[source.amount.cents]:
            days = abs((date.fromisoformat(other.date) - date.fromisoformat(source.date)).days)
            is_near = days <= (0 if is_from_statement else DAYS_IN_TRANSIT)
            if is_near and (not meant or not other.name or other.name == line.name):
                yield Text("bank.maybe-booked", id=other.id, date=other.date)
        if not meant:
            yield Text("bank.who-pays" if source.pays_in else "bank.what-for")
        elif named := self.names.others_in(source.text, meant):
            yield Text("bank.names-another", names=named)


def _line_for(source: BankLine, answer: str) -> Line:
    """One that is left out is kept as cancelled, so that it is not asked about again."""
    if answer == BOX:
        return Line(0, source.date, "transfer", None, source.text, source.amount)
    if answer not in OTHER_ANSWERS:
        return Line(0, source.date, "payment", answer, source.text, source.amount, in_bank=True)
    kind, amount = "income" if source.pays_in else "expense", Money(abs(source.amount.cents))
    text = shortened(": ".join(filter(None, [source.payer, source.text])), MOST_TEXT_LENGTH)
    return Line(0, source.date, kind, None, text, amount, cancelled=answer == SKIP, in_bank=True)


def _review(reviewer: _Reviewer, statement: list[BankLine]) -> Review:
    verdicts = list(map(reviewer.verdict, statement, reviewer.uids))
    booked = [line for line in statement if not line.is_pending]
    last = max((line.date for line in booked), default=None)
    new = sum(each.line.to_bank for each in verdicts if each.line and each.state == "new")
    in_book = Money(reviewer.ledger.sums(last).bank + new)
    return Review(verdicts, reviewer.people, last, in_book, closing_balance(booked))


def review(book: Book, statement: list[BankLine], answers: Mapping[int, str]) -> Review:
    """`answers` has a name or one of `OTHER_ANSWERS`, by the number of a line."""
    with book.reading():
        return _review(_Reviewer(book, statement, answers), statement)


class BookStatement(Command[Review], frozen=True):
    """It books what is clear, and leaves the rest for when it comes again with answers."""

    is_long = True
    statement: list[BankLine]
    answers: dict[int, str]

    def run(self, book: Book) -> Review:
        reviewer = _Reviewer(book, self.statement, self.answers)
        found = _review(reviewer, self.statement)
        for source, uid, state, line, *_ in sorted(found.verdicts, key=lambda v: v.source.date):
            if line and state == "new":
                person = known_person(book, line.name)[0] if line.name else None
                lines.keep_bank_line(book, uid, line, person)
                if source in reviewer.lessons:
                    meaning = "person" if person else self.answers[source.number].lstrip(":")
                    payers.remember_payer(book, source, meaning, person)
        return found


class ForgetPayer(Command[None], frozen=True):
    key: str
    pays_in: bool

    def run(self, book: Book) -> None:
        payers.forget_payer(book, self.key, self.pays_in)


def uploaded_statement(
    book: Book, name: str, content: bytes, order: Order | None
) -> list[BankLine]:
    """It takes the book, as all do that a page runs apart from the taps."""
    return read_statement(name, content, "", order)


class BankSetup(NamedTuple):
    opening: Line | None
    payers: list[Payer]


def bank_setup(book: Book) -> BankSetup:
    opening = next((line for line in lines.starting_lines(book) if line.in_bank), None)
    return BankSetup(opening, payers.known_payers(book))
