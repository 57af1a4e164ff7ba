"""Looking back: the days of play, and the book's matches and imports."""

from collections.abc import Iterator
from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables import history
from bowlgame.book.tables.items import Item, files_of, find_item, newest_imports, newest_items
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.results import games_from
from bowlgame.match.stored import StoredMatch
from bowlgame.model.result import Result

_IMPORTS_SHOWN = 300


class Import(NamedTuple):
    item: Item
    files: dict[str, int]
    """With how many games each gave."""

    def as_json(self) -> dict[str, object]:
        about = {"id": self.item.id, "date": self.item.created[:10], "void": self.item.is_void}
        return about | {"files": list(self.files), "games": sum(self.files.values())}


def newest(book: Book, most: int | None) -> Iterator[StoredMatch | Import]:
    """Read it within one transaction. The matches have no logs."""
    return (_loaded(book, item, with_log=False) for item in newest_items(book, most or -1))


def numbered(book: Book, number: int) -> StoredMatch | Import:
    return _loaded(book, find_item(book, number), with_log=True)


def games_of(book: Book, found: Import, first: int = 0, most: int = -1) -> list[Result]:
    """The void ones too."""
    return games_from(book, found.item.id, first, most)


def _loaded(book: Book, item: Item, with_log: bool) -> StoredMatch | Import:
    if item.is_match:
        return load_match(book, item.id, with_log)
    return Import(item, files_of(book, item.id))


class History(NamedTuple):
    years: list[int]
    year: int
    days: list[history.Day]
    undated: int
    imports: list[Import]


def history_of(book: Book, year: int | None) -> History:
    """Without a year, the latest."""
    years = history.years_of_play(book)
    year = year or next(iter(years), 0)
    days = history.days_of(book, year)
    imports = [Import(i, files_of(book, i.id)) for i in newest_imports(book, _IMPORTS_SHOWN)]
    return History(years, year, days, history.count_undated(book), imports)
