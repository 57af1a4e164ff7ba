"""Finding and opening the scorebook, and refusing a file that is unfit."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bowlgame.book.migrate import APPLICATION_ID, MIGRATIONS, migrate
from bowlgame.book.store import Book
from bowlgame.bowlexception import BowlBookError
from bowlgame.locale import Text, os_cause

_APPLICATION_ID_AT = 68
_SECONDS_TO_WAIT = 20


def book_path(given: str | None) -> Path:
    if given:
        return Path(given).expanduser()
    import platformdirs

    return platformdirs.user_data_path("bowlgame", appauthor=False) / "scorebook.sqlite"


def memory_book(path: Path, version: int | None = None) -> Book:
    book = Book(path, sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))
    migrate(book, version)
    return book


@contextmanager
def open_book(given: str | None, create: bool = False) -> Iterator[Book]:
    """Without `create`, a book that is not there is an empty one that is stored nowhere."""
    path = book_path(given)
    try:
        exists = _holds_a_book(path)
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        connection = None
        if exists or create:
            connection = sqlite3.connect(
                path.absolute(),
                timeout=_SECONDS_TO_WAIT,
                isolation_level=None,
                check_same_thread=False,
            )
    except (OSError, ValueError, sqlite3.Error) as error:
        raise BowlBookError(os_cause(error))._in_file(path) from None
    book = Book(path, connection) if connection else memory_book(path)
    with closing(book.db):
        with book.reading():
            version = book.value("PRAGMA user_version")
            is_ours = book.value("PRAGMA application_id") == int.from_bytes(APPLICATION_ID)
            if not is_ours and book.one("SELECT 1 FROM sqlite_master"):
                raise book.refusal("book.foreign")
            if version > len(MIGRATIONS):
                raise book.refusal("book.newer", version=version, known=len(MIGRATIONS))
            if (verdict := book.value("PRAGMA quick_check(1)")) != "ok":
                raise book.refusal("book.damaged", detail=" ".join(verdict.split()))
        if version < len(MIGRATIONS):
            migrate(book)
        yield book


def _holds_a_book(path: Path) -> bool:
    """Looks at the header itself, because SQLite may tidy up a file that it merely opens."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return False
    if path.with_name(path.name + "-journal").exists():
        return True  # a write was cut off, and SQLite takes it back
    with path.open("rb") as file:
        header = file.read(_APPLICATION_ID_AT + len(APPLICATION_ID))
    if header[_APPLICATION_ID_AT:] != APPLICATION_ID:
        raise BowlBookError(Text("book.foreign"))._in_file(path)
    return True
