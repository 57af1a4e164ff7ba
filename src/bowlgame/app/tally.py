"""An evening that was kept on paper: one grid of people by fines."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from bowlgame.app.cash import GiveFine
from bowlgame.app.commands import Command, doubts_about
from bowlgame.app.evenings import MarkAttendance
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import load_evening
from bowlgame.book.tables.lines import lines_between, set_cancelled
from bowlgame.bowlexception import BowlStaleRevision
from bowlgame.club.evening import Presence
from bowlgame.club.terms import MATCH_PRICES, Price, Terms, price_key
from bowlgame.locale import Text
from bowlgame.model.line import Line
from bowlgame.text import name_key

Cell = tuple[str, str]
"""A name, and the key of a price."""


class Tally(NamedTuple):
    terms: Terms
    people: list[str]
    present: set[str]
    prices: dict[str, Price]
    counts: Counter[Cell]
    """Of the fines that were given. What a match has counted is not among them."""


def tally_of(book: Book, day: str) -> Tally:
    evening, counts = load_evening(book, day), Counter[Cell]()
    for cell, line in _fines(book, day):
        counts[cell] += line.times
    terms, present = evening.terms, {bill.name for bill in evening.present}
    priced = [
        key for key in MATCH_PRICES if terms.price(key) or any(key == own for _, own in counts)
    ]
    prices = {key: Price(key, terms.price(key)) for key in priced}
    prices |= {price_key(fine.name): fine for fine in terms.own_fines()}
    return Tally(terms, sorted(terms.members | present, key=name_key), present, prices, counts)


def _fines(book: Book, day: str) -> list[tuple[Cell, Line]]:
    given = (line for line in lines_between(book, day, day) if line.kind == "fine")
    return [((line.name or "", price_key(line.text)), line) for line in given if not line.cancelled]


class CopyTally(Command[None], frozen=True):
    """Each count takes the place of the one in the book, so a sheet cannot count twice."""

    day: date
    marks: dict[str, Presence | None]
    counts: dict[Cell, int]
    counted_before: dict[Cell, int]
    """As the page showed them."""

    def run(self, book: Book) -> None:
        now = tally_of(book, str(self.day)).counts
        if any(now[c] not in (was, self.counts.get(c)) for c, was in self.counted_before.items()):
            raise BowlStaleRevision(Text("web.changed-meanwhile"))
        for cell, line in reversed(_fines(book, str(self.day))):
            if now[cell] > self.counts.get(cell, now[cell]):
                set_cancelled(book, line, True)
                now[cell] -= line.times
        MarkAttendance(self.day, self.marks).run(book)
        for cell, count in self.counts.items():
            if count > now[cell]:
                GiveFine(self.day, *cell, count - now[cell]).run(book)

    def doubts(self, book: Book) -> list[Text]:
        return doubts_about(str(self.day))
