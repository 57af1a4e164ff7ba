"""Backups and exports, and the way back to a backup."""

import re
from collections.abc import Callable
from contextlib import closing
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from bowlgame.app.commands import Command, Prepared
from bowlgame.book.exchange.export import csv_export, write_json_export, xlsx_export
from bowlgame.book.exchange.merging.books import merge_books
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.backup import (
    back_up,
    backup_folder,
    free_place,
    kept_backups,
    place_before,
    write_copy,
)
from bowlgame.book.storage.contents import contents_in_words
from bowlgame.book.storage.file import checked_copy
from bowlgame.book.storage.opening import open_book
from bowlgame.book.storage.restore import read_backup, restore
from bowlgame.book.storage.store import Book, BookUnfit
from bowlgame.book.tables.local_settings import last_backup, note_backup
from bowlgame.bowlexception import BowlError, BowlNotFound
from bowlgame.files.disk import new_file
from bowlgame.locale import Text

__all__ = [
    "back_up",
    "backup_folder",
    "csv_export",
    "kept_backups",
    "last_backup",
    "restore_backup",
    "write_json_export",
    "xlsx_export",
]

_UPLOADED = "uploaded"
_KINDS = {
    _UPLOADED: "backup.uploaded",
    "another-book": "backup.earlier-book",
    "unreadable": "backup.unreadable",
    "before": "backup.before-change",
}
_KEPT_NAME = re.compile(r"(\d{4}-(?:0\d|1[0-2])-[0-3]\d)(?:-(\d\d)(\d\d)\d\d-[\w-]+)?")


def restore_backup(path: Path, file: Path, confirm: Callable[[Text], bool] | None) -> Path | None:
    """`confirm` is told what both books hold. Returns where the replaced one is kept."""
    backup = read_backup(file)
    with closing(backup.db):
        if confirm:
            now, then = _contents(path), contents_in_words(backup)
            if not confirm(Text("book.restore-plan", path=str(path), now=now, then=then)):
                raise BowlError(Text("book.restore-unconfirmed"))
        return restore(path, backup)


class Kept(NamedTuple):
    name: str
    date: str
    time: str
    """Empty for a day's last state."""
    kind: str
    """The key of a message."""


def listed(path: Path) -> list[Kept]:
    """The newest first."""
    names = (_KEPT_NAME.fullmatch(file.stem) for file in kept_backups(path))
    return [
        Kept(name[0], name[1], f"{name[2]}:{name[3]}" if name[2] else "", _kind_of(name[0]))
        for name in filter(None, names)
    ]


def _kind_of(name: str) -> str:
    return next((key for word, key in _KINDS.items() if word in name), "backup.daily")


class RestorePlan(NamedTuple):
    backup: Kept
    now: Text
    then: Text


def plan_restoring(book: Book, name: str) -> RestorePlan:
    kept, file = _find(book, name)
    with closing((backup := read_backup(file)).db):
        return RestorePlan(kept, contents_in_words(book), contents_in_words(backup))


def restore_kept(book: Book, name: str) -> None:
    restore_backup(book.path, _find(book, name)[1], None)


class MergeKept(Command[Outcome], frozen=True):
    """Adds what a backup has and the book lacks. The book as it was is kept."""

    is_long = True
    name: str

    def prepare(self, book: Book) -> Command[Outcome]:
        other = read_backup(_find(book, self.name)[1])
        write_copy(book, place_before(book.path, "merge"))

        def merge(book: Book) -> Outcome:
            with closing(other.db):
                merge_books(book, other, outcome := Outcome())
            return outcome

        other.path = Path("Backup")  # which a conflict names
        return Prepared(merge)


class NoteBackup(Command[None], frozen=True):
    def run(self, book: Book) -> None:
        note_backup(book)


def keep_uploaded(book: Book, content: bytes) -> str:
    """Among the backups, if it is a whole scorebook. Returns its name."""
    target = free_place(book.path, _UPLOADED)
    with new_file(target) as draft:
        draft.write_bytes(content)
        try:
            read_backup(draft).db.close()
        except BookUnfit as error:
            cause = error._parts[-1]
            is_newer = isinstance(cause, Text) and cause.key == "book.newer"
            raise BowlError(cause if is_newer else Text("backup.unfit")) from None
    return target.stem


def as_bytes(book: Book) -> bytes:
    with closing(checked_copy(book).db) as copy:
        return copy.serialize()


def json_export(book: Book) -> str:
    write_json_export(book, (text := StringIO()).write)
    return text.getvalue()


def _find(book: Book, name: str) -> tuple[Kept, Path]:
    for kept in (kept for kept in listed(book.path) if kept.name == name):
        return kept, backup_folder(book.path) / f"{name}.sqlite"
    raise BowlNotFound(Text("web.not-found"))


def _contents(path: Path) -> Text:
    try:
        with open_book(path) as book:
            return contents_in_words(book)
    except BookUnfit:
        return Text("book.contents-unfit")
