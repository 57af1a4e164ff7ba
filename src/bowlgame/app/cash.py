"""Settling up: what each person has to pay at the end of an evening."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import Ledger
from bowlgame.club.evening import Bill
from bowlgame.club.ledger import Line
from bowlgame.text import name_key
from bowlgame.values.money import Money


class Account(NamedTuple):
    name: str
    bill: Bill | None
    before: Money
    """What was open apart from this evening; negative for a credit."""
    payments: list[Line]
    due: Money
    """At the end of that day."""
    due_today: Money
    paid_ever: int


def accounts_on(book: Book, date: str) -> list[Account]:
    """Those who were there, the absent, and whoever else owes or paid something."""
    ledger = Ledger(book)
    period = ledger.period(int(date[:4]), date)
    sums, today = ledger.sums_before(int(date[:4])).add_lines(period.lines), ledger.sums()
    bills = {b.name: b for e in period.evenings if e.date == date for b in e.bills}
    paid = [line for line in period.lines if line.date == date and line.kind == "payment"]
    others = {name for name in sums.charged if sums.balance(name).cents < 0}
    accounts = []
    for name in sorted(
        others.union(bills, (line.name or "" for line in paid)),
        key=lambda name: (
            name not in bills,
            name in bills and bills[name].presence != "present",
            name_key(name),
        ),
    ):
        bill, due, own = (
            bills.get(name),
            sums.balance(name) * -1,
            [p for p in paid if p.name == name],
        )
        before = due.cents + sum(line.to_cash for line in own) - (bill.owes.cents if bill else 0)
        accounts.append(
            Account(name, bill, Money(before), own, due, today.balance(name) * -1, today.paid[name])
        )
    return accounts
