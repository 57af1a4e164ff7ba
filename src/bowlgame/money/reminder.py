"""What somebody owes, and for what."""

from collections.abc import Iterable
from typing import NamedTuple

from bowlgame.model.line import Line
from bowlgame.money.payee import Payee
from bowlgame.values.money import Money

_MOST_ITEMS = 12


class Reminder(NamedTuple):
    name: str
    owes: Money
    items: list[tuple[Line, Money]]
    """Each with what is open of it, the oldest first."""
    creditor: str
    """The club's or the season's name."""
    payee: Payee

    @property
    def earlier(self) -> Money:
        """What is open from before its items."""
        return Money(self.owes.cents - sum(rest.cents for _, rest in self.items))

    @property
    def purpose(self) -> str:
        return ", ".join(filter(None, [self.name, self.creditor]))

    @property
    def girocode(self) -> str | None:
        return self.payee.girocode(self.owes, self.purpose)

    @property
    def paypal(self) -> str | None:
        return self.payee.paypal_link(self.owes)


def open_items(latest_first: Iterable[Line], owes: Money) -> list[tuple[Line, Money]]:
    """A payment goes to the oldest debt, so it is the latest charges that are open."""
    items, left = list[tuple[Line, Money]](), owes.cents
    for line in (line for line in latest_first if line.to_balance < 0):
        items.append((line, Money(min(left, -line.to_balance))))
        left += line.to_balance
        if left <= 0 or len(items) == _MOST_ITEMS:
            break
    return items[::-1]
