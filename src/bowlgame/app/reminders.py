"""A reminder for each who owes the club money."""

from functools import cache

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import ledger_of
from bowlgame.book.tables.people import known_person
from bowlgame.money.reminder import Reminder, open_items


def reminders(book: Book, name: str | None = None) -> list[Reminder]:
    with ledger_of(book) as ledger:
        sums, terms = ledger.sums(), ledger.timeline.on(ledger.today)
        only, period = name and known_person(ledger.book, name)[1], cache(ledger.period)

        def reminder(name: str) -> Reminder:
            owes = sums.balance(name) * -1
            lines = (line for year in ledger.years[::-1] for line in period(year).lines[::-1])
            items = open_items((line for line in lines if line.name == name), owes)
            return Reminder(name, owes, items, terms.name, terms.payee)

        return [reminder(each) for each in sums.debtors() if only in (None, each)]
