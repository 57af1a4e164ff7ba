"""The club's figures, a year at a time, so that thirty years cost little more than one."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import load_evenings
from bowlgame.book.tables.lines import lines_between
from bowlgame.book.tables.terms import has_club, load_timeline
from bowlgame.book.tables.years import closed_years, forget_sums
from bowlgame.bowlexception import BowlClosedYear
from bowlgame.club.ledger import Period, Sums, period_of
from bowlgame.club.year import Year, year_of
from bowlgame.locale import Text
from bowlgame.values.clock import tonight


class Ledger:
    """Use it within one transaction."""

    def __init__(self, book: Book) -> None:
        self.book, self.timeline, self.today = book, load_timeline(book), tonight()
        ends = (
            f"SELECT {end}(date) FROM {table}"
            for table in ("evenings", "lines", "memberships")
            for end in ("min", "max")
        )
        years = [int(date[:4]) for date in (self.today, *map(book.value, ends)) if date]
        self.years = range(min(years), max(years) + 1)

    def period(self, year: int, until: str = "9999") -> Period:
        first, last = f"{year:04}-01-01", min(f"{year:04}-12-31", until)
        evenings = load_evenings(self.book, self.timeline, first, last)
        lines = lines_between(self.book, first, last)
        return period_of(evenings, lines, self.timeline, first, last, self.today)

    def sums_before(self, year: int) -> Sums:
        cached = dict(map(tuple, self.book.all("SELECT year, sums FROM cached_sums")))
        total = Sums()
        for each in range(self.years.start, min(year, self.years.stop)):
            if each in cached:
                cash, charged, paid = json.loads(cached[each])
                total += Sums(cash, Counter(charged), Counter(paid))
            else:
                total += self._sums_of(each)
        return total

    def sums(self, until: str | None = None) -> Sums:
        """Up to and with that day, or of all that is in the book."""
        year = int(until[:4]) if until else self.years[-1]
        return self.sums_before(year).add_lines(self.period(year, until or "9999").lines)

    def year(self, number: int) -> Year:
        return year_of(number, self.period(number), self.sums_before(number))

    def cache_past_years(self) -> None:
        cached = {year for (year,) in self.book.all("SELECT year FROM cached_sums")}
        for year in set(range(self.years.start, int(self.today[:4]))) - cached:
            sums = self._sums_of(year)
            text = json.dumps([sums.cash, sums.charged, sums.paid])
            self.book.insert("cached_sums", {"year": year, "sums": text})

    def _sums_of(self, year: int) -> Sums:
        return Sums().add_lines(self.period(year).lines)


def cache_sums(book: Book) -> None:
    with book.writing():
        if has_club(book):
            Ledger(book).cache_past_years()


@contextmanager
def changing_any_year(book: Book) -> Iterator[None]:
    """For a change that has no date. It is refused if a closed year's money would differ."""

    def audited() -> list[object]:
        sums = Ledger(book).sums_before(closed + 1) if closed else Sums()
        return [sums.cash, sums.charged.total(), sums.paid.total()]

    with book.writing():
        closed = max(closed_years(book), default=0)
        before = audited()
        yield
        forget_sums(book)
        if audited() != before:
            raise BowlClosedYear(Text("club.is-closed", year=closed))
