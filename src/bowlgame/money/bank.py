"""A line of a bank statement, and whose name it bears."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from bowlgame.values.money import Money

UID_PREFIX = "bank-"
DAYS_IN_TRANSIT = 5
_SERVICES = frozenset(("paypal", "sumup", "klarna", "stripe", "wero", "revolut", "venmo", "zelle"))
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_TITLES = frozenset(("dr", "prof", "herr", "herrn", "frau", "mr", "mrs", "ms"))


class BankLine(NamedTuple):
    number: int
    """In its file."""
    date: str
    payer: str
    """Or whoever was paid."""
    text: str
    amount: Money
    balance: Money | None = None
    currency: str = ""
    is_pending: bool = False

    @property
    def pays_in(self) -> bool:
        return self.amount > Money()

    @property
    def is_from_a_service(self) -> bool:
        """Many people pay under its one name."""
        return not _SERVICES.isdisjoint(self.payer_key.split())

    @property
    def payer_key(self) -> str:
        return " ".join(sorted(_spellings(self.payer)[0]))


def uids_of(lines: Iterable[BankLine]) -> Iterator[str]:
    """The same in every statement that has the line. Equal lines of one day are counted."""
    seen = Counter[str]()
    for line in lines:
        words = "".join(_words((line.payer + line.text).casefold().translate(_SPELLED_OUT)))
        seen[key := f"{line.date} {line.amount.cents} {words} {line.is_pending}"] += 1
        yield UID_PREFIX + sha256(f"{key} {seen[key]}".encode()).hexdigest()[:32]


def closing_balance(lines: list[BankLine]) -> Money | None:
    """The one that no later line starts from, as banks list a day in either order."""
    known = [(line.balance.cents, line.amount.cents) for line in lines if line.balance is not None]
    ends = Counter(after for after, _ in known) - Counter(after - own for after, own in known)
    return Money(next(iter(ends))) if len(ends) == 1 else None


class Names:
    """People's names, whatever the order of their words, their case and their umlauts."""

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings = {name: _spellings(name) for name in names}

    def same_as(self, text: str) -> list[str]:
        given = _spellings(text)
        return [n for n, own in self._spellings.items() if any(s and s in given for s in own)]

    def within(self, text: str) -> list[str]:
        given = frozenset().union(*_spellings(text))
        return [n for n, own in self._spellings.items() if any(s and s <= given for s in own)]

    def others_in(self, text: str, meant: str) -> list[str]:
        """Those whom it names, if only by a first or a last name that the meant one lacks."""
        given = frozenset().union(*_spellings(text)).difference(*_spellings(meant))
        words = {word for word in given if word[2:]}  # not an initial, or a "zu"
        partly = (n for n, own in self._spellings.items() if not all(map(words.isdisjoint, own)))
        return [name for name in dict.fromkeys([*self.within(text), *partly]) if name != meant]


def _spellings(name: str) -> tuple[frozenset[str], ...]:
    """With "ö" as "oe", and as "o". So Baur is not Bauer, and Jörg is both Joerg and Jorg."""
    name = unicodedata.normalize("NFC", name).casefold()
    return tuple(frozenset(_words(own)) - _TITLES for own in (name.translate(_SPELLED_OUT), name))


def _words(text: str) -> list[str]:
    plain = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"\w+", "".join(plain))
