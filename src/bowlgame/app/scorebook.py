"""The scorebook as a whole: opening it, and what it is used for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bowlgame.book.storage.file import is_stored
from bowlgame.book.storage.opening import book_path, change_book, missing_book_hint, open_book
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlBookError
from bowlgame.locale import Text

__all__ = [
    "About",
    "Book",
    "about_book",
    "book_path",
    "change_book",
    "missing_book_hint",
    "open_book",
    "open_stored_book",
    "version_of",
]


@contextmanager
def open_stored_book(path: str | os.PathLike[str]) -> Iterator[Book]:
    """To read. A missing book is an error."""
    if not (path and is_stored(book_path(path))):
        raise BowlBookError(Text("book.none"))._in_file(path)
    with open_book(path) as book:
        yield book


class About(NamedTuple):
    """What every page needs to know of its book."""

    uses: set[str]
    """The parts of bowlgame that the book has a use for, which the navigation shows."""
    has_club: bool
    """Whether one is set up, and not just wanted."""
    name: str
    currency: str


def about_book(book: Book) -> About:
    # Only the pages need these.
    from bowlgame.book.tables.items import has_items
    from bowlgame.book.tables.local_settings import chosen_uses
    from bowlgame.book.tables.seasons.links import has_seasons
    from bowlgame.book.tables.terms import has_club, latest_setting
    from bowlgame.book.tables.tournaments.links import has_tournaments

    with book.reading():
        found = {"club": has_club(book), "league": has_seasons(book), "play": has_items(book)}
        found["tournament"] = has_tournaments(book)
        uses = {use for use, is_found in found.items() if is_found} | chosen_uses(book)
        name, currency = latest_setting(book, "name"), latest_setting(book, "currency")
        return About(uses, found["club"], name, currency)


def version_of(book: Book) -> tuple[int, int]:
    """It changes whenever another program has written to the book."""
    return book.value("PRAGMA data_version"), book.replacements


def set_aside(path: Path) -> None:
    """A book that cannot be opened goes among its backups."""
    from bowlgame.book.storage.restore import put_aside

    put_aside(path)
