"""The prices of an evening, and what each who came owes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.values.money import Money, read_money
from bowlgame.values.numbers import shown

_CHARGED_FOR = {"pudel": "pudel", "last": "last", "nine": "others_nines", "kranz": "others_kraenze"}
PRICES = tuple(_CHARGED_FOR)
_PRICE_WORDS = {"gutter": "pudel", "letzter": "last", "neun": "nine", "neuner": "nine"}

Prices = Mapping[str, Money]


class Charge(NamedTuple):
    price: str
    times: int
    each: Money

    @property
    def amount(self) -> Money:
        return self.each * self.times


@dataclass
class Guest:
    name: str
    places: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    """The sums of `TALLIES`."""

    def bill(self, prices: Prices) -> list[Charge]:
        charges = (Charge(p, self.counts[tally], prices[p]) for p, tally in _CHARGED_FOR.items())
        return [charge for charge in charges if charge.amount]

    def owes(self, prices: Prices) -> Money:
        return sum((charge.amount for charge in self.bill(prices)), Money())


class Evening(NamedTuple):
    date: str
    prices: Prices
    matches: list[int]
    guests: list[Guest]

    @property
    def total(self) -> Money:
        return sum((guest.owes(self.prices) for guest in self.guests), Money())


def read_prices(typed: Mapping[str, str]) -> Prices:
    prices = {}
    for word, text in typed.items():
        name = _PRICE_WORDS.get(name_key(word), name_key(word))
        if name not in PRICES:
            raise BowlBadOption(Text("book.unknown-price", name=shown(word), known=PRICES))
        amount = read_money(text.strip() or "0")
        if amount is None or amount < Money():
            raise BowlBadOption(Text("book.bad-price", name=name, text=shown(text)))
        prices[name] = amount
    return prices
