"""Evenings: who came, how they did, and what they owe the club."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bowlgame.book.clock import tonight
from bowlgame.book.store import Book
from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text, money, say
from bowlgame.match.tallies import TALLIES
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

PRICES = ("pudel", "last", "nine", "kranz")
MOST_CENTS = 999_999
_PRICE_WORDS = {"gutter": "pudel", "letzter": "last", "neun": "nine", "neuner": "nine"}
_SHOWN = ("pudel", "nines", "kraenze", "last")
_MONEY = re.compile(r"([0-9]{1,4})(?:[.,]([0-9]{1,2}))?")


@dataclass
class Guest:
    name: str
    places: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    """The sums of `TALLIES`."""

    def owes(self, prices: Mapping[str, int]) -> int:
        charged = ("pudel", "last", "others_nines", "others_kraenze")
        return sum(self.counts[c] * prices[price] for c, price in zip(charged, PRICES, strict=True))


class Evening(NamedTuple):
    date: str
    prices: dict[str, int]
    matches: list[int]
    guests: list[Guest]

    @property
    def total(self) -> int:
        return sum(guest.owes(self.prices) for guest in self.guests)

    def as_json(self) -> dict[str, object]:
        players = [
            {"name": guest.name, "places": guest.places}
            | {name: guest.counts[name] for name in _SHOWN}
            | {"owes": guest.owes(self.prices)}
            for guest in self.guests
        ]
        return {
            "date": self.date,
            "prices": self.prices,
            "matches": self.matches,
            "players": players,
            "total": self.total,
        }

    def as_table(self, lang: str) -> tuple[list[str], list[list[object]]]:
        """The titles, and a row for each guest and for the sum."""
        rows: list[list[object]] = [
            [
                guest.name,
                " ".join(f"{place}." for place in guest.places),
                *(guest.counts[name] for name in _SHOWN),
                money(guest.owes(self.prices), lang),
            ]
            for guest in self.guests
        ]
        rows.append([say("sheet.total", lang), "", *[""] * len(_SHOWN), money(self.total, lang)])
        return say("book.evening-columns", lang).split("|"), rows


def latest_evening(book: Book) -> str:
    return book.value("SELECT max(date) FROM evenings") or tonight()


def evening_dates(book: Book) -> list[str]:
    return [row["date"] for row in book.all("SELECT date FROM evenings ORDER BY date")]


def evening_id(book: Book, date: str) -> int:
    """A new evening takes over the prices of the one before."""
    found: int | None = book.value("SELECT id FROM evenings WHERE date = ?", date)
    return found or book.insert("evenings", {"date": date, **prices_on(book, date)})


def prices_on(book: Book, date: str) -> dict[str, int]:
    row = book.one("SELECT * FROM evenings WHERE date <= ? ORDER BY date DESC", date)
    return {name: row[name] if row else 0 for name in PRICES}


def has_own_prices(book: Book, evening: int) -> bool:
    """Whether they differ from those that it took over."""
    day = book.value("SELECT date FROM evenings WHERE id = ?", evening)
    return prices_on(book, day) != prices_on(book, book.value("SELECT date(?, '-1 day')", day))


def read_prices(typed: Mapping[str, str]) -> dict[str, int]:
    """Amounts such as `0.10` or `0,10`, as cents."""
    prices = {}
    for word, amount in typed.items():
        name = _PRICE_WORDS.get(name_key(word), name_key(word))
        if name not in PRICES:
            raise BowlBadOption(Text("book.unknown-price", name=shown(word), known=PRICES))
        if not (found := _MONEY.fullmatch(amount.strip(" €$£") or "0")):
            raise BowlBadOption(Text("book.bad-price", name=name, text=shown(amount)))
        prices[name] = int(found[1]) * 100 + int((found[2] or "").ljust(2, "0"))
    return prices


def set_prices(book: Book, date: str, prices: Mapping[str, int]) -> None:
    with book.writing():
        evening = evening_id(book, date)
        for name in PRICES:
            if name in prices:
                book.run(f"UPDATE evenings SET {name} = ? WHERE id = ?", prices[name], evening)


def load_evening(book: Book, date: str) -> Evening:
    with book.reading():
        prices = prices_on(book, date)
        rows = book.all(
            "SELECT p.*, players.name, over, place"
            " FROM evenings JOIN matches ON evening = evenings.id"
            " JOIN items ON items.id = matches.id"
            " JOIN match_players p ON p.match = matches.id JOIN players ON players.id = player"
            " JOIN sides ON sides.match = p.match AND sides.number = side"
            " WHERE date = ? AND NOT void ORDER BY p.match, p.number",
            date,
        )
    guests: dict[int, Guest] = {}
    for row in rows:
        guest = guests.setdefault(row["player"], Guest(row["name"]))
        guest.counts.update({name: row[name] for name in TALLIES})
        if row["over"]:
            guest.places.append(row["place"])
    return Evening(date, prices, sorted({row["match"] for row in rows}), list(guests.values()))
