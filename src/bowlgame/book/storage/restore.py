"""Going back to a backup, and keeping the book that it replaces."""

from pathlib import Path

from bowlgame.book.storage.backup import place_before, write_copy
from bowlgame.book.storage.file import checked_copy, is_stored, journal_of, open_file
from bowlgame.book.storage.migrate import migrate
from bowlgame.book.storage.store import Book, BookUnfit
from bowlgame.files.disk import exists, make_folder, naming, sync_folder
from bowlgame.locale import Text


def read_backup(file: Path) -> Book:
    """In memory, checked and migrated. The file stays as it is."""
    with naming(file):
        file.stat()
    if is_stored(file):
        with open_file(file) as (stored, version):
            if version:
                backup = checked_copy(stored)
                migrate(backup)
                return backup
    raise BookUnfit(Text("book.foreign"))._in_file(file)


def restore(path: Path, backup: Book) -> Path | None:
    """Returns where the replaced book is kept. Programs that have the book open carry on."""
    with naming(path):
        make_folder(path.parent)
    try:
        return _overwrite(path, backup)
    except BookUnfit:
        kept = put_aside(path)
        _overwrite(path, backup)
        return kept


def _overwrite(path: Path, backup: Book) -> Path | None:
    with open_file(path) as (book, version), book.failures():
        # The lock outlives the transaction, so that no entry falls between the two copies.
        book.run("PRAGMA locking_mode = EXCLUSIVE")
        book.run("BEGIN EXCLUSIVE")
        book.run("COMMIT")
        kept = place_before(path, "restore") if version else None
        if kept:
            write_copy(book, kept)
        backup.copy_to(book)
    return kept


def put_aside(path: Path) -> Path:
    """A file that SQLite cannot copy is moved, and its journal with it."""
    kept, journal = place_before(path, "restore-unreadable"), journal_of(path)
    with naming(path):
        path.resolve().rename(kept)
        if exists(journal):
            journal.rename(journal_of(kept))
    sync_folder(kept.parent)
    return kept
