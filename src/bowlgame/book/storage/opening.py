"""Finding the scorebook, and opening it to read or to change."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bowlgame.book.storage.backup import keep_daily_backup, kept_backups, place_before, write_copy
from bowlgame.book.storage.file import checked_copy, is_stored, open_file
from bowlgame.book.storage.migrate import MIGRATIONS, memory_book, migrate
from bowlgame.book.storage.store import Book, BookUnfit
from bowlgame.bowlexception import BowlBookError
from bowlgame.files.disk import exists, make_folder, naming
from bowlgame.locale import Text

Warn = Callable[[Text], None]


def book_path(given: str | os.PathLike[str] | None) -> Path:
    if given:
        try:
            return Path(given).expanduser()
        except RuntimeError:
            raise BowlBookError(Text("book.no-home"))._in_file(given) from None
    import platformdirs

    return platformdirs.user_data_path("bowlgame", appauthor=False) / "scorebook.sqlite"


@contextmanager
def open_book(given: str | os.PathLike[str] | None) -> Iterator[Book]:
    """To read. A missing book is an empty one, and one of an older format is migrated in memory."""
    path = book_path(given)
    with ExitStack() as files:
        book, version = files.enter_context(open_file(path)) if is_stored(path) else (None, 0)
        if not book or version < len(MIGRATIONS):
            book = checked_copy(book) if book and version else memory_book(path)
            files.close()
            files.callback(book.db.close)
            migrate(book)
        book.hold_to_format()
        book.run("PRAGMA query_only = ON")
        yield book


@contextmanager
def change_book(given: str | None, warn: Warn, create: bool = True) -> Iterator[Book]:
    """To write. It is backed up before and after. Without `create`, a missing book stays so."""
    from bowlgame.book.tables.ledger import cache_sums  # a reader need not load the club

    path = book_path(given)
    if not (create or is_stored(path)):
        with closing((empty := memory_book(path)).db):
            yield empty
        return
    if missing := missing_book_hint(path):
        warn(missing)
    with naming(path):
        make_folder(path.parent)
    with open_file(path) as (book, version):
        if 0 < version < len(MIGRATIONS):
            write_copy(book, place_before(path, f"format-{len(MIGRATIONS)}"))
        elif version and isinstance(damage := _daily_backup(book, may_lag=True), BookUnfit):
            raise damage
        if version < len(MIGRATIONS):
            migrate(book)
        book.hold_to_format()
        book.follow_file()
        as_opened = path.stat().st_mtime_ns
        try:
            yield book
            if book.db.total_changes:
                with suppress(BowlBookError):  # without them, reading is only slower
                    cache_sums(book)
        finally:
            if not exists(path):
                write_copy(book, kept := place_before(path, "deletion"))
                warn(Text("book.rescued", kept=str(kept)))
            elif book.db.total_changes or path.stat().st_mtime_ns != as_opened:  # by `share_book`
                failure = _daily_backup(book, book.is_mid_match)
                if failure:
                    warn(Text("book.no-backup", cause=failure))


@contextmanager
def share_book(path: Path) -> Iterator[Book]:
    """To write, beside a program that has it open and keeps its backups."""
    if not is_stored(path):
        raise BowlBookError(Text("book.gone"))._in_file(path)
    with open_file(path) as (book, version):
        if version != len(MIGRATIONS):
            raise book.refusal("book.format-changed")
        yield book


def missing_book_hint(path: Path) -> Text | None:
    if is_stored(path) or not kept_backups(path):
        return None
    return Text("book.only-backups", path=str(path))


def _daily_backup(book: Book, may_lag: bool) -> BowlBookError | None:
    """Why it failed, which is no reason to stop play."""
    try:
        with book.reading():  # which finds out whether it is still the same file
            pass
        keep_daily_backup(book, may_lag)
    except BowlBookError as failure:
        return failure
    return None
