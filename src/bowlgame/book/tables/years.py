"""The gate before every change to an evening or the cash: closed years, and cached sums."""

from bowlgame.book.storage.histories import keep, remove
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlClosedYear
from bowlgame.locale import Text

OF_THE_CLUB = "season IS NULL AND tournament IS NULL"
"""For a query on `lines`. The others belong to no year, and to none of the club's figures."""


def begin_change(book: Book, date: str, lasts: bool = False) -> None:
    """`lasts` is for what also holds on later days. Earlier years lead into a closed one's cash."""
    year = int(date[:4])
    if year <= (closed := last_closed_year(book)):
        raise BowlClosedYear(Text("club.is-closed", year=closed))
    forget_sums(book, year, lasts)


def forget_sums(book: Book, year: int, lasts: bool = False) -> None:
    book.run(f"DELETE FROM cached_sums WHERE year {'>=' if lasts else '='} ?", year)


def closed_years(book: Book) -> list[int]:
    rows = book.all("SELECT year FROM closed_years WHERE NOT removed ORDER BY year")
    return [year for (year,) in rows]


def last_closed_year(book: Book) -> int:
    """0 if there is none."""
    return max(closed_years(book), default=0)


def set_closed(book: Book, year: int, is_closed: bool) -> None:
    with book.writing():
        if is_closed:
            keep(book, "closed_years", {"year": year}, {})
        else:
            remove(book, "closed_years", {"year": year})
