"""The gate before every change to an evening or the cash: closed years, and cached sums."""

from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlClosedYear
from bowlgame.locale import Text


def begin_change(book: Book, date: str, lasts: bool = False) -> None:
    """`lasts` is for what also holds on later days. Earlier years lead into a closed one's cash."""
    year = int(date[:4])
    if closed := book.value("SELECT max(year) FROM closed_years WHERE year >= ?", year):
        raise BowlClosedYear(Text("club.is-closed", year=closed))
    book.run(f"DELETE FROM cached_sums WHERE year {'>=' if lasts else '='} ?", year)


def forget_sums(book: Book) -> None:
    book.run("DELETE FROM cached_sums")


def closed_years(book: Book) -> list[int]:
    return [year for (year,) in book.all("SELECT year FROM closed_years ORDER BY year")]


def set_closed(book: Book, year: int, is_closed: bool) -> None:
    with book.writing():
        if is_closed:
            book.insert("closed_years", {"year": year}, "REPLACE")
        else:
            book.run("DELETE FROM closed_years WHERE year = ?", year)
