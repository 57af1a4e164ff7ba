"""What a club has agreed on: its prices, its settings and who is a member, each from a date."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.money.payee import Payee, read_payee_field
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.money import Money, read_money
from bowlgame.values.numbers import shown

MATCH_PRICES = ("pudel", "last", "nine", "kranz")
FIXED_PRICES = ("dues", "monthly", "guest", "absent", "unexcused")
PRICES = MATCH_PRICES + FIXED_PRICES
CHOICES = {"absentees": ("flat", "average"), "losers": ("last", "half", "all-but-first")}
_OF_BILLS = (*CHOICES, "points", "round")
SETTINGS = ("name", *_OF_BILLS, *Payee._fields)
_PRICE_WORDS = {
    "gutter": "pudel",
    "letzter": "last",
    "neun": "nine",
    "neuner": "nine",
    "beitrag": "dues",
    "monatsbeitrag": "monthly",
    "gast": "guest",
    "entschuldigt": "absent",
    "unentschuldigt": "unexcused",
}
_POINTS = re.compile(rf"[0-9]{{1,4}}(?:,[0-9]{{1,4}}){{0,{MOST_PLAYERS - 1}}}")
_COARSEST_ROUNDING = Money(500)
_VALUES_IN_WORDS = {
    "points": "club.points-values",
    "round": "club.round-values",
}


class Price(NamedTuple):
    name: str
    """One of `PRICES`, or a fine of the club's own as the club spells it."""
    amount: Money
    others: bool = False


@dataclass(frozen=True)
class Terms:
    prices: Mapping[str, Price] = field(default_factory=dict)
    """By `price_key`."""
    members: frozenset[str] = frozenset()
    name: str = ""
    absentees: str = "flat"
    losers: str = "last"
    points: str = "beaten"
    round: str = "0"
    """In cents."""
    currency: str = ""
    """Its three letters. It names the amounts on the pages, and changes none."""
    iban: str = ""
    holder: str = ""
    paypal: str = ""

    @property
    def payee(self) -> Payee:
        return Payee(self.currency, self.iban, self.holder or self.name, self.paypal)

    def price(self, key: str) -> Money:
        return self.prices[key].amount if key in self.prices else Money()

    def match_prices(self) -> dict[str, Money]:
        return {key: self.price(key) for key in MATCH_PRICES}

    def of_an_evening(self, fines: Iterable[str]) -> "Held":
        """All that its bills and points follow from, if these fines were given."""
        prices = (("prices", key) for key in (*PRICES, *fines) if key != "monthly")
        settings = (("settings", key) for key in _OF_BILLS)
        return self.held([*prices, *settings])

    def held(self, keys: Iterable[tuple[str, str]]) -> "Held":
        return {
            (kind, key): self._in_effect(key) if kind == "prices" else getattr(self, key)
            for kind, key in keys
        }

    def _in_effect(self, key: str) -> Price:
        unset = Price(key, self.price("absent") if key == "unexcused" else Money())
        return self.prices.get(key, unset)

    def own_fines(self) -> list[Price]:
        return [p for key, p in sorted(self.prices.items()) if key not in PRICES and p.amount]


Held = dict[tuple[str, str], Price | str]
"""Some prices and settings, by the kind and the key of a `Change`."""


class Change(NamedTuple):
    date: str
    kind: str
    """`prices`, `settings` or `memberships`."""
    key: str
    value: Any


class Timeline:
    """The terms of any day."""

    def __init__(self, changes: Iterable[Change]) -> None:
        self.changes = sorted(changes, key=lambda change: change[:3])
        self._dates = [change.date for change in self.changes]
        self._terms = [Terms()]
        for _, kind, key, value in self.changes:
            terms = self._terms[-1]
            if kind == "prices":
                key, value = kind, {**terms.prices, key: value}
            elif kind == "memberships":
                key, value = "members", terms.members | {key} if value else terms.members - {key}
            self._terms.append(replace(terms, **{key: value}))

    def on(self, date: str) -> Terms:
        return self._terms[bisect_right(self._dates, date)]

    def turning_days(self, first: str, last: str) -> list[str]:
        """The first day, and each up to the last on which something changes."""
        later = self._dates[bisect_right(self._dates, first) : bisect_right(self._dates, last)]
        return [first, *dict.fromkeys(later)]


def price_key(name: str) -> str:
    return _PRICE_WORDS.get(name_key(name), name_key(name))


def price_label(name: str) -> Text | str:
    return Text(f"club.short-{name}") if name in PRICES else name


def read_price(name: str, text: str, others: bool = False) -> Price:
    key = price_key(name := clean_name(name))
    name = key if key in PRICES else name
    amount = read_money(text.strip() or "0")
    if amount is None or amount < Money():
        raise BowlBadOption(Text("book.bad-price", name=name, text=shown(text)))
    if others and key in PRICES and key not in ("nine", "kranz"):
        raise BowlBadOption(Text("club.not-for-others", name=name))
    return Price(name, amount, others and key not in PRICES)


def read_match_prices(typed: Mapping[str, str]) -> dict[str, Money]:
    for word in typed:
        if price_key(word) not in MATCH_PRICES:
            raise BowlBadOption(Text("book.unknown-price", name=shown(word), known=MATCH_PRICES))
    return {price_key(word): read_price(word, text).amount for word, text in typed.items()}


def read_setting(key: str, text: str) -> tuple[str, str]:
    """Both as they are stored."""
    key, word = key.strip().lower(), text.strip().lower()
    if key not in SETTINGS:
        hint = suggestion(key, SETTINGS)
        raise BowlBadOption(Text("club.no-setting", name=shown(key), hint=hint, known=SETTINGS))
    if key == "name":
        return key, word and clean_name(text)
    if key in Payee._fields:
        return key, read_payee_field(key, text)
    if word in CHOICES.get(key, ()):
        return key, word
    places = ",".join(re.split(r"[,;\s]+", word))
    if key == "points" and (word in ("", "beaten") or _POINTS.fullmatch(places)):
        return key, places or "beaten"
    step = read_money(word)
    if key == "round" and step is not None:
        step = Money(step.cents // 100) if word.isdigit() else step
        if Money() <= step <= _COARSEST_ROUNDING:
            return key, str(step.cents)
    known = CHOICES.get(key) or Text(_VALUES_IN_WORDS[key])
    raise BowlBadOption(Text("club.bad-setting", name=key, text=shown(text), known=known))
