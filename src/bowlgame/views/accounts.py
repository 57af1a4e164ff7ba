"""The cash and people's accounts as the pages list them. A debt is owed, and never a minus."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bowlgame.app.reports import Account, YearReport
from bowlgame.club.ledger import BillLine
from bowlgame.club.year import Year
from bowlgame.locale import say
from bowlgame.model.line import Line
from bowlgame.values.money import Money
from bowlgame.views.club import cash_lines, line_text, people_of, with_balances
from bowlgame.views.evening import bill_lines


class Entry(NamedTuple):
    line: Line
    text: str
    amount: str = ""
    note: str = ""


def standing(balance: Money, lang: str) -> str:
    if balance < Money():
        return say("club.owes", lang, amount=balance * -1)
    return say("club.has-credit" if balance else "club.nothing-open", lang, amount=balance)


def balances_of(report: YearReport) -> list[tuple[str, Money]]:
    """The members' and all that are open, the largest debt first."""
    members = report.terms.members | report.year.period.members
    every = [(name, report.now.balance(name)) for name in people_of(report.now, members)]
    return sorted((each for each in every if each[1] or each[0] in members), key=lambda e: e[1])


def cash_book(year: Year, lang: str) -> Iterator[Entry]:
    """The latest first. A day's payments into the box are one entry, which has no number."""
    for day, group in groupby(reversed(cash_lines(year)), lambda line: line.date):
        own = list(group)
        in_box = [line for line in own if line.kind == "payment" and not line.in_bank]
        for line in (line for line in own if line not in in_box):
            amount = line.amount * (-1 if line.kind == "expense" else 1)
            amount = Money(abs(amount.cents)) if line.kind == "transfer" else amount
            yield Entry(line, line_text(line, lang), amount.explain(lang))
        if in_box:
            total = Money(sum(line.to_cash for line in in_box))
            text = say("club.payments", lang, count=sum(not line.cancelled for line in in_box))
            yield Entry(Line(0, day, "payment", None, "", total), text, total.explain(lang))


def statement_entries(lines: list[Line], start: int, lang: str) -> Iterator[Entry]:
    """The latest first."""
    for line, after in reversed(with_balances(lines, start)):
        text = line_text(line, lang, with_name=False)
        if line.kind == "fine":
            yield Entry(line, text, note=say("club.in-the-bill", lang))
        else:
            note = say("club.balance-after", lang, standing=standing(after, lang))
            if isinstance(line, BillLine):
                text = say("web.evening", lang)
                note = " · ".join(filter(None, [" + ".join(bill_lines(line.bill, lang)), note]))
            yield Entry(line, text, Money(abs(line.amount.cents)).explain(lang), note)


def entry_of(line: Line, with_name: bool = True, *, lang: str) -> Entry:
    amount = Money(abs(line.amount.cents)).explain(lang) if line.amount else ""
    return Entry(line, line_text(line, lang, with_name), amount)


def reasons_of(account: Account, lang: str) -> list[str]:
    """What makes up the sum that is open."""
    reasons = bill_lines(account.bill, lang) if account.bill else []
    if account.before:
        key = "club.open-before" if account.before > Money() else "club.credit-before"
        reasons.append(say(key, lang, amount=Money(abs(account.before.cents))))
    if account.paid_since and account.due > Money():
        reasons.append(say("club.paid-since", lang, amount=account.paid_since))
    return reasons
