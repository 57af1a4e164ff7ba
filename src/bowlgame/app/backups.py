"""Backups and exports, and the way back to a backup."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bowlgame.book.exchange.export import csv_export, write_json_export, xlsx_export
from bowlgame.book.storage.backup import back_up, backup_folder, kept_backups
from bowlgame.book.storage.contents import contents_in_words
from bowlgame.book.storage.opening import open_book
from bowlgame.book.storage.restore import read_backup, restore
from bowlgame.book.storage.store import BookUnfit
from bowlgame.bowlexception import BowlError
from bowlgame.locale import Text

__all__ = [
    "back_up",
    "backup_folder",
    "csv_export",
    "kept_backups",
    "restore_backup",
    "write_json_export",
    "xlsx_export",
]


def restore_backup(path: Path, file: Path, confirm: Callable[[Text], bool] | None) -> Path | None:
    """`confirm` is told what both books hold. Returns where the replaced one is kept."""
    backup = read_backup(file)
    with closing(backup.db):
        if confirm:
            now, then = _contents(path), contents_in_words(backup)
            if not confirm(Text("book.restore-plan", path=str(path), now=now, then=then)):
                raise BowlError(Text("book.restore-unconfirmed"))
        return restore(path, backup)


def _contents(path: Path) -> Text:
    try:
        with open_book(path) as book:
            return contents_in_words(book)
    except BookUnfit:
        return Text("book.contents-unfit")
