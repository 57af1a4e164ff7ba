"""A line of a ledger: money that changed hands, or a charge that no rule derives."""

from dataclasses import dataclass

from bowlgame.bowlexception import BowlBadOption
from bowlgame.limits import MOST_CASH_CENTS, MOST_TEXT_LENGTH
from bowlgame.locale import Text
from bowlgame.text import printable, tidy
from bowlgame.values.money import Money, read_money
from bowlgame.values.numbers import shown

LINE_KINDS = ("fine", "payment", "debt", "charge", "expense", "income", "opening", "transfer")
_INTO_CASH = {"payment": 1, "income": 1, "opening": 1, "expense": -1}


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    """0 for what follows from the facts, as a month's dues do."""
    date: str
    kind: str
    """One of `LINE_KINDS`, `monthly` or `evening`."""
    name: str | None
    text: str
    amount: Money
    """Negative for money that was paid back, for a credit, and for a transfer to the box."""
    times: int = 1
    cancelled: bool = False
    in_bank: bool = False
    season: int | None = None
    """Whose money it is, if not the club's."""
    week: int = 0
    """Of the season's envelope in which it came."""
    tournament: int | None = None
    team: int | None = None
    """Whose envelope it was."""

    @property
    def is_the_clubs(self) -> bool:
        return self.season is None and self.tournament is None

    @property
    def to_cash(self) -> int:
        return 0 if self.cancelled else self.amount.cents * _INTO_CASH.get(self.kind, 0)

    @property
    def to_bank(self) -> int:
        if self.kind == "transfer" and not self.cancelled:
            return self.amount.cents
        return self.to_cash if self.in_bank else 0

    def to_account(self, in_bank: bool) -> int:
        return self.to_bank if in_bank else self.to_cash - self.to_bank

    @property
    def to_balance(self) -> int:
        if self.cancelled or not self.name:
            return 0
        return self.amount.cents if self.kind == "payment" else -self.amount.cents


def read_amount(text: str) -> Money:
    amount = read_money(text, MOST_CASH_CENTS)
    if not amount or amount < Money():
        raise BowlBadOption(Text("club.bad-amount", text=shown(text), most=Money(MOST_CASH_CENTS)))
    return amount


def read_amount_or_zero(text: str) -> Money:
    return Money() if read_money(text) == Money() else read_amount(text)


def read_note(text: str) -> str:
    if len(note := printable(tidy(text))) > MOST_TEXT_LENGTH:
        raise BowlBadOption(Text("club.long-text", most=MOST_TEXT_LENGTH))
    return note
