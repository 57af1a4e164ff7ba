"""The club's figures, a year at a time, so that thirty years cost little more than one."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property

from bowlgame.book.storage.file import copy_of
from bowlgame.book.storage.histories import new_word
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import load_evenings
from bowlgame.book.tables.lines import lines_between
from bowlgame.book.tables.people import player_names
from bowlgame.book.tables.terms import has_club, load_timeline
from bowlgame.book.tables.years import OF_THE_CLUB, last_closed_year
from bowlgame.bowlexception import BowlClosedYear
from bowlgame.club.ledger import Period, period_of
from bowlgame.club.year import Year, year_of
from bowlgame.locale import Text
from bowlgame.money.sums import Sums
from bowlgame.values.clock import tonight


class Ledger:
    """Use it within one transaction, in which nothing changes."""

    def __init__(self, book: Book) -> None:
        self.book, self.timeline, self.today = book, load_timeline(book), tonight()
        ends = (
            f"SELECT {end}(date) FROM {table}"
            for table in ("evenings", f"lines WHERE {OF_THE_CLUB}", "memberships")
            for end in ("min", "max")
        )
        years = [int(date[:4]) for date in (self.today, *map(book.value, ends)) if date]
        self.years = range(min(years), max(years) + 1)
        self._sums: dict[int, Sums] = {}

    def period(self, year: int, until: str | None = None) -> Period:
        """An evening that is still to come is charged only if `until` looks that far ahead."""
        first, last = f"{year:04}-01-01", min(f"{year:04}-12-31", until or "9999")
        evenings = load_evenings(self.book, self.timeline, first, last)
        lines = lines_between(self.book, first, last)
        return period_of(
            evenings, lines, self.timeline, first, last, self.today, until or self.today
        )

    def sums_before(self, year: int) -> Sums:
        total = Sums()
        for each in range(self.years.start, min(year, self.years.stop)):
            if each not in self._sums:
                self._sums[each] = self._cached(each) or self._sums_of(each)
            total += self._sums[each]
        return total

    def sums(self, until: str | None = None) -> Sums:
        """Up to and with that day, or of all that is in the book."""
        year = int(until[:4]) if until else self.years[-1]
        return self.sums_before(year).add_lines(self.period(year, until).lines)

    def year(self, number: int) -> Year:
        return year_of(number, self.period(number), self.sums_before(number))

    def uncached_years(self) -> list[int]:
        cached = {y for (y,) in self.book.all("SELECT year FROM cached_sums WHERE sums NOT NULL")}
        return [year for year in range(self.years.start, int(self.today[:4])) if year not in cached]

    def text_of_sums(self, year: int) -> str:
        sums, ids = self._sums_of(year), {name: person for person, name in self._names.items()}
        by_id = (
            {ids[name]: cents for name, cents in each.items()} for each in (sums.charged, sums.paid)
        )
        return json.dumps([sums.cash, sums.bank, *by_id])

    def _cached(self, year: int) -> Sums | None:
        """A year that is not over was cached under a wrong clock, with too many months' dues."""
        text = self.book.value("SELECT sums FROM cached_sums WHERE year = ?", year)
        if not text or year >= int(self.today[:4]):
            return None
        cash, bank, *by_id = json.loads(text)
        names = self._names
        return Sums(
            cash, bank, *(Counter({names[int(p)]: c for p, c in each.items()}) for each in by_id)
        )

    @cached_property
    def _names(self) -> dict[int, str]:
        return player_names(self.book)

    def _sums_of(self, year: int) -> Sums:
        return Sums().add_lines(self.period(year).lines)


@contextmanager
def ledger_of(book: Book) -> Iterator[Ledger]:
    """If several years have to be worked out, it reads a copy, so that no writer waits."""
    is_locked = book.db.in_transaction
    with book.reading():
        if len((ledger := Ledger(book)).uncached_years()) <= 1 or is_locked:
            yield ledger
            return
    with closing((copy := copy_of(book)).db):
        yield Ledger(copy)


def lacks_sums(book: Book) -> bool:
    with book.reading():
        return has_club(book) and bool(Ledger(book).uncached_years())


def cache_sums(book: Book) -> None:
    """It holds no lock while it works. A year that changes meanwhile loses its claim."""
    if not lacks_sums(book):
        return
    claim = new_word()
    with book.writing():
        years = Ledger(book).uncached_years()
        for year in years:
            book.insert("cached_sums", {"year": year, "claim": claim}, "REPLACE")
    with ledger_of(book) as ledger:
        texts = {year: ledger.text_of_sums(year) for year in years}
    with book.writing():
        for year, text in texts.items():
            book.update("cached_sums", {"year": year, "claim": claim}, {"sums": text})


def money_until(book: Book, year: int) -> tuple[int, ...]:
    """The box, the bank, and all that was charged and paid, at that year's end."""
    sums = Ledger(book).sums_before(year + 1) if year else Sums()
    return sums.box, sums.bank, sums.charged.total(), sums.paid.total()


@contextmanager
def keeping_closed_years(book: Book) -> Iterator[None]:
    """For a change that has no date. It is refused if a closed year's money would differ."""
    closed = last_closed_year(book)
    before = money_until(book, closed)
    yield
    if money_until(book, closed) != before:
        raise BowlClosedYear(Text("club.is-closed", year=closed))
