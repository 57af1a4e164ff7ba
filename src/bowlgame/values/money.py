"""An amount of money, in whole cents."""

import re
from dataclasses import dataclass

from bowlgame.limits import MOST_CENTS
from bowlgame.locale import is_for_page, say

_AMOUNT = re.compile(r"([-−]?)([0-9]{1,12}|(?=[.,][0-9]))(?:[.,]([0-9]{1,2}|-))?")
_THOUSANDS = re.compile(r"[-−]?[0-9]{1,3}([., '])[0-9]{3}(?!\1)[.,](?:[0-9]{2}|-)")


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
        if is_for_page(lang):
            from bowlgame.locale.region import money

            return money(self.cents, lang)
        whole, cents = divmod(abs(self.cents), 100)
        sign = "-" if self.cents < 0 else ""
        return f"{sign}{whole}{say('language.decimal', lang)}{cents:02}"


def read_money(text: str, most: int = MOST_CENTS) -> Money | None:
    """`0.10`, `0,10 €`, `5,-` or `1.234,50`. None for no amount, or an unclear `1.234`."""
    text = text.strip(" \xa0€$£")
    if grouped := _THOUSANDS.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    cents = int(found[2] or 0) * 100 + int((found[3] or "").strip("-").ljust(2, "0"))
    return Money(-cents if found[1] else cents) if cents <= most else None
