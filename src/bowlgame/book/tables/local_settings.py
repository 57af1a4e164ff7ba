"""What holds for this copy of the book alone: what it is for, and its last backup by hand."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.values.clock import tonight

_GROWING = ("items", "entries", "lines", "season_versions", "evenings")


def chosen_uses(book: Book) -> set[str]:
    return {_setting(book, "use")} - {""}


def choose_use(book: Book, use: str) -> None:
    _set(book, "use", use)


class LastBackup(NamedTuple):
    date: str
    """Empty if there was none."""
    is_behind: bool


def last_backup(book: Book) -> LastBackup:
    date, _, size = _setting(book, "backup").partition(" ")
    return LastBackup(date, _size(book) != int(size or 0))


def note_backup(book: Book) -> None:
    _set(book, "backup", f"{tonight()} {_size(book)}")


def _size(book: Book) -> int:
    """It grows with all that is played or booked."""
    return sum(book.value(f"SELECT count(*) FROM {table}") for table in _GROWING)


def _setting(book: Book, key: str) -> str:
    return book.value("SELECT value FROM local_settings WHERE key = ?", key) or ""


def _set(book: Book, key: str, value: str) -> None:
    book.insert("local_settings", {"key": key, "value": value}, "REPLACE")
