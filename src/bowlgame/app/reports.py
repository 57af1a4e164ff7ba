"""The club's figures: balances, statements, the year, and settling up."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import ledger_of
from bowlgame.book.tables.lines import uses_bank
from bowlgame.book.tables.people import known_person
from bowlgame.book.tables.years import closed_years
from bowlgame.club.evening import Bill, Evening, EveningRecord, settle
from bowlgame.club.terms import Terms
from bowlgame.club.year import Year
from bowlgame.model.line import Line, read_amount_or_zero
from bowlgame.money.sums import Sums
from bowlgame.text import name_key
from bowlgame.values.money import Money


class Balances(NamedTuple):
    sums: Sums
    members: frozenset[str]
    name: str | None
    """Of the one person who was asked for, as the book spells it."""
    lines: list[Line]
    """That person's."""


def balances(book: Book, until: str | None = None, name: str | None = None) -> Balances:
    """At the end of that day, or of all that is in the book."""
    with ledger_of(book) as ledger:
        sums, members = ledger.sums(until), ledger.timeline.on(until or ledger.today).members
        if name is None:
            return Balances(sums, members, None, [])
        _, name = known_person(ledger.book, name)
        periods = (ledger.period(year, until) for year in ledger.years)
        own = [line for period in periods for line in period.lines if line.name == name]
        return Balances(sums, members, name, own)


class Count(NamedTuple):
    box: Money
    counted: Money

    @property
    def difference(self) -> Money:
        return Money(self.counted.cents - self.box.cents)


def count_box(book: Book, day: str, typed: str) -> Count:
    return Count(Money(balances(book, day).sums.box), read_amount_or_zero(typed))


class YearReport(NamedTuple):
    year: Year
    years: range
    terms: Terms
    """Today's."""
    now: Sums
    closed: list[int]
    has_bank: bool


def year_report(book: Book, number: int) -> YearReport:
    with ledger_of(book) as ledger:
        year = ledger.year(number)
        now = year.sums if number == ledger.years[-1] else ledger.sums()
        terms = ledger.timeline.on(ledger.today)
        has_bank = bool(terms.iban) or uses_bank(ledger.book)
        return YearReport(year, ledger.years, terms, now, closed_years(ledger.book), has_bank)


class Statement(NamedTuple):
    name: str
    start: int
    """The balance at the year's start."""
    lines: list[Line]
    report: YearReport


def statement(book: Book, name: str, number: int) -> Statement:
    with book.reading():
        _, name = known_person(book, name)
    report = year_report(book, number)
    own = [line for line in report.year.period.lines if line.name == name]
    start = report.year.sums.balance(name).cents - sum(line.to_balance for line in own)
    return Statement(name, start, own, report)


class Account(NamedTuple):
    name: str
    bill: Bill | None
    before: Money
    """What was open apart from this evening; negative for a credit."""
    payments: list[Line]
    due: Money
    """At the end of that day."""
    paid_since: Money
    paid_ever: int

    @property
    def billed(self) -> Money:
        return self.bill.owes if self.bill else Money()

    @property
    def open(self) -> Money:
        """What is left of that day's debt. Later payments go to the oldest debt first."""
        return Money(max(0, self.due.cents - self.paid_since.cents))


class Settling(NamedTuple):
    evening: Evening
    accounts: list[Account]
    """Those who were there, the absent, and whoever else owes or paid something."""

    @property
    def open(self) -> Money:
        return sum((account.open for account in self.accounts), Money())


def settling(book: Book, date: str) -> Settling:
    year = int(date[:4])
    with ledger_of(book) as ledger:
        period = ledger.period(year, date)
        sums, today = ledger.sums_before(year).add_lines(period.lines), ledger.sums()
    empty = settle(date, ledger.timeline.on(date), EveningRecord([], [], {}))
    evening = next((each for each in period.evenings if each.date == date), empty)
    bills = {bill.name: bill for bill in evening.bills}
    paid = [line for line in period.lines if line.date == date and line.kind == "payment"]
    owing = {name for name in sums.charged if sums.balance(name).cents < 0}

    def order(name: str) -> tuple[bool, bool, str]:
        return (
            name not in bills,
            name in bills and bills[name].presence != "present",
            name_key(name),
        )

    def account(name: str) -> Account:
        bill, due = bills.get(name), sums.balance(name) * -1
        own = [line for line in paid if line.name == name]
        before = due.cents + sum(line.to_cash for line in own) - (bill.owes.cents if bill else 0)
        since = Money(max(0, today.paid[name] - sums.paid[name]))
        return Account(name, bill, Money(before), own, due, since, today.paid[name])

    names = owing.union(bills, (line.name or "" for line in paid))
    return Settling(evening, [account(name) for name in sorted(names, key=order)])
