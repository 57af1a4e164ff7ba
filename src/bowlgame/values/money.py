"""An amount of money, in whole cents."""

import re
from dataclasses import dataclass

from bowlgame.limits import MOST_CENTS

_AMOUNT = re.compile(r"([-−]?)([0-9]{1,12})(?:[.,]([0-9]{1,2}))?")


@dataclass(frozen=True, order=True, slots=True)
class Money:
    cents: int = 0

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + other.cents)

    def __mul__(self, times: int) -> "Money":
        return Money(self.cents * times)

    def __bool__(self) -> bool:
        return bool(self.cents)

    def explain(self, lang: str) -> str:
        whole, cents = divmod(abs(self.cents), 100)
        return f"{'-' * (self.cents < 0)}{whole}{',' if lang == 'de' else '.'}{cents:02}"


def read_money(text: str) -> Money | None:
    """`0.10` or `0,10 €`; None for what is no amount."""
    found = _AMOUNT.fullmatch(text.strip(" €$£"))
    if not found:
        return None
    cents = int(found[2]) * 100 + int((found[3] or "").ljust(2, "0"))
    return Money(-cents if found[1] else cents) if cents <= MOST_CENTS else None
