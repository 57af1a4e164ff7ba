"""What happened on which day, in matches and in imported games."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book

_IMPORTED = (
    "FROM games JOIN items ON items.id = item WHERE file != '' AND NOT (items.void OR games.void)"
)


class Day(NamedTuple):
    date: str
    matches: int
    void: int
    imported: int


def years_of_play(book: Book) -> list[int]:
    """The newest first. It hops from year to year along the indexes."""
    years: list[int] = []
    while latest := day_before(book, f"{years[-1]:04}" if years else "a"):
        years.append(int(latest[:4]))
    return years


def day_before(book: Book, date: str) -> str | None:
    return max(_next_days(book, date, "<", "DESC"), default=None)


def day_after(book: Book, date: str) -> str | None:
    return min(_next_days(book, date, ">", "ASC"), default=None)


def days_of(book: Book, year: int) -> list[Day]:
    """The newest first."""
    span = f"{year:04}-", f"{year:04}-a"
    rows = book.all(
        "SELECT date, sum(matches), sum(void), sum(imported) FROM ("
        " SELECT date, count(items.id) - total(void) AS matches, total(void) AS void, 0 AS imported"
        "  FROM evenings LEFT JOIN matches ON evening = evenings.id"
        "  LEFT JOIN items ON items.id = matches.id WHERE date BETWEEN ? AND ? GROUP BY date"
        f" UNION ALL SELECT date, 0, 0, count(*) {_IMPORTED} AND date BETWEEN ? AND ? GROUP BY date"
        ") GROUP BY date ORDER BY date DESC",
        *span,
        *span,
    )
    return [Day(date, *map(int, counts)) for date, *counts in rows]


def count_undated(book: Book) -> int:
    return int(book.value(f"SELECT count(*) {_IMPORTED} AND date IS NULL"))


def matches_on(book: Book, date: str) -> list[int]:
    """The void ones too."""
    sql = "SELECT m.id FROM matches m JOIN evenings e ON e.id = evening WHERE date = ? ORDER BY 1"
    return [match for (match,) in book.all(sql, date)]


def typed_titles(book: Book) -> list[str]:
    """Of the latest games that are known only by their losers."""
    sql = "SELECT house_name FROM matches WHERE typed = 'losers' ORDER BY id DESC LIMIT 200"
    return sorted({title for (title,) in book.all(sql)})


def _next_days(book: Book, date: str, side: str, order: str) -> list[str]:
    sources = ("FROM evenings WHERE true", _IMPORTED)
    queries = (f"SELECT date {s} AND date {side} ? ORDER BY date {order} LIMIT 1" for s in sources)
    return [found for query in queries if (found := book.value(query, date))]
