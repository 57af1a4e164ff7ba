"""The book's file as it is stored. A foreign, newer or damaged one is refused, and not changed."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bowlgame.book.storage.migrate import APPLICATION_ID, MIGRATIONS
from bowlgame.book.storage.store import Book, BookUnfit, connect
from bowlgame.files.disk import exists, naming
from bowlgame.limits import MOST_BYTES_CHECKED_AT_OPENING
from bowlgame.locale import Text


def is_stored(path: Path) -> bool:
    with naming(path):
        return exists(path) and (not path.is_file() or path.stat().st_size > 0)


@contextmanager
def open_file(path: Path) -> Iterator[tuple[Book, int]]:
    """The book as it is stored, with its format. A missing file is created."""
    with naming(path):
        if is_stored(path):
            _refuse_foreign(path)
        try:
            connection = connect(path)
        except sqlite3.Error as error:
            raise OSError(str(error)) from None
    with ExitStack() as opened:
        book = Book(path, opened.enter_context(closing(connection)))
        opened.callback(lambda: book.db.close())  # it may have followed its file
        version = _stored_format(book)
        if version and path.stat().st_size <= MOST_BYTES_CHECKED_AT_OPENING:
            checked_copy(book).db.close()
        yield book, version


def journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def _refuse_foreign(path: Path) -> None:
    """SQLite may tidy up a file that it merely opens, unless it is told that it is immutable."""
    with suppress(sqlite3.Error), closing(connect(path, "mode=ro&immutable=1")) as peek:
        try:
            is_foreign = peek.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,)
        except sqlite3.Error as error:  # without a lock, it may have seen half a commit
            is_foreign = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        # After a write that was cut off, the journal has the true start of the file.
        if is_foreign and not exists(journal_of(path)):
            raise BookUnfit(Text("book.foreign"))._in_file(path)


def _stored_format(book: Book) -> int:
    """The format of a book's file, after the checks that take no time; 0 for an empty file."""
    with book.reading():
        version: int = book.value("PRAGMA user_version")
        is_ours = book.value("PRAGMA application_id") == APPLICATION_ID and version > 0
        if not is_ours and (version or book.one("SELECT 1 FROM sqlite_master")):
            raise book.unfit("book.foreign")
        if version > len(MIGRATIONS):
            raise book.unfit("book.newer", version=version, known=len(MIGRATIONS))
        # SQLite misses a whole page, but fills up a part of one with zeros.
        if book.path.stat().st_size % book.value("PRAGMA page_size"):
            raise book.unfit("book.damaged", detail=Text("book.cut-short"))
    return version


def require_whole(book: Book) -> None:
    """Reads every page. Give it a copy, so that no writer waits."""
    with book.reading():
        if (verdict := book.value("PRAGMA quick_check(1)")) != "ok":
            raise book.unfit("book.damaged", detail=" ".join(verdict.split()))


def copy_of(book: Book, scratch: Path | None = None) -> Book:
    """In that file, or else in memory. Long work on a copy holds up no writer."""
    copy = Book(book.path, connect(scratch))
    copy.run("PRAGMA synchronous = OFF")
    copy.run("PRAGMA cache_spill = ON")  # nobody else reads it, so no page need wait in memory
    book.copy_to(copy)
    return copy


def checked_copy(book: Book, scratch: Path | None = None) -> Book:
    require_whole(copy := copy_of(book, scratch))
    return copy
