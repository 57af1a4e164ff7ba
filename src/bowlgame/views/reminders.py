"""A reminder as a text to send, and as JSON."""

from collections.abc import Iterator
from typing import Any

from bowlgame.locale import day_text, say
from bowlgame.money.reminder import Reminder
from bowlgame.views.club import line_text


def reminder_text(reminder: Reminder, lang: str) -> str:
    key = "remind.head-of" if reminder.creditor else "remind.head"
    head = say(key, lang, name=reminder.name, creditor=reminder.creditor, amount=reminder.owes)
    blocks = [head, *_reasons(reminder, lang)], [*_ways_to_pay(reminder, lang)]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _reasons(reminder: Reminder, lang: str) -> Iterator[str]:
    if reminder.earlier:
        yield say("remind.earlier", lang, amount=reminder.earlier)
    for line, rest in reminder.items:
        what = line_text(line, lang, with_name=False)
        what = f"{day_text(line.date, lang)}, {what}" if line.date else what
        key = "remind.item" if rest.cents == -line.to_balance else "remind.rest"
        yield say(key, lang, what=what, amount=rest)


def _ways_to_pay(reminder: Reminder, lang: str) -> Iterator[str]:
    if reminder.paypal:
        yield f"PayPal: {reminder.paypal}"
    if (payee := reminder.payee).iban:
        account = ", ".join(filter(None, [payee.holder, payee.spaced_iban]))
        yield say("remind.by-transfer", lang, account=account, purpose=reminder.purpose)


def missing_ways(reminders: list[Reminder]) -> str | None:
    """The key of a message on why they have no way to pay, or no GiroCode."""
    for payee, has_code in ((each.payee, each.girocode) for each in reminders[:1]):
        if not (payee.iban or payee.paypal):
            return "remind.no-way"
        if payee.iban and not has_code and payee.currency in ("", "EUR"):
            return "remind.no-code"
    return None


def reminder_json(reminder: Reminder, lang: str) -> dict[str, Any]:
    about = {"name": reminder.name, "owes": reminder.owes.cents}
    ways = {"girocode": reminder.girocode, "paypal": reminder.paypal}
    return about | {"text": reminder_text(reminder, lang)} | ways
