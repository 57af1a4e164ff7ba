"""Copies of the book: those that are asked for, and the dated ones that it keeps by itself."""

import os
import shutil
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from bowlgame.book.storage.contents import has_latest_facts_of
from bowlgame.book.storage.file import is_stored, open_file, require_whole
from bowlgame.book.storage.store import Book, connect
from bowlgame.bowlexception import BowlBookError
from bowlgame.files.disk import DRAFT_PREFIX, exists, make_folder, naming, new_file
from bowlgame.limits import MOST_BYTES_CHECKED_AT_OPENING, MOST_MINUTES_OF_BACKUP_LAG
from bowlgame.locale import Text
from bowlgame.values import clock

_DAYS_KEPT = 10
_MONTHS_KEPT = 12
_DAILY_NAME = "????-??-??.sqlite"
_SECONDS_A_DRAFT_MAY_LIVE = 3600


def back_up(book_file: Path, given: str) -> Path:
    """Safe while others write. It never replaces a file, and leaves no half-written one."""
    if not is_stored(book_file):
        raise BowlBookError(Text("book.none"))._in_file(book_file)
    target = Path(given)
    if os.path.isdir(target) or given.endswith(("/", os.sep)):  # noqa: PTH112 - it never raises
        target /= f"scorebook-{clock.now():%Y-%m-%d-%H%M%S}.sqlite"
    with open_file(book_file) as (book, _):
        write_copy(book, target)
    return target


def write_copy(book: Book, target: Path, replace: bool = False) -> None:
    """A copy that replaces another is that day's second, and is spared the check."""
    with (
        new_file(target, replace) as draft,
        book.failures(),
        closing(connect(draft)) as connection,
    ):
        copy = Book(target, connection)
        for needless in ("journal_mode", "synchronous"):  # the draft is synced once, at the end
            copy.run(f"PRAGMA {needless} = OFF")
        book.copy_to(copy)
        if not replace:
            require_whole(Book(book.path, connection))


def backup_folder(book_file: Path) -> Path:
    return book_file.with_name(f"{book_file.name}.backups")


def kept_backups(book_file: Path) -> list[Path]:
    """The newest first."""
    return sorted(backup_folder(book_file).glob("*.sqlite"), reverse=True)


def place_before(book_file: Path, occasion: str) -> Path:
    """A free name for a copy that is kept for good."""
    return free_place(book_file, f"before-{occasion}")


def free_place(book_file: Path, kind: str) -> Path:
    folder, stem = backup_folder(book_file), f"{clock.now():%Y-%m-%d-%H%M%S}-{kind}"
    with naming(folder):
        make_folder(folder)
        names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
        return next(name for name in names if not exists(name))


def keep_daily_backup(book: Book, may_lag: bool = False) -> None:
    """Brings the backup of the day on which the book last changed up to date.

    With `may_lag`, a recent one will do for a large book, whose copy takes longer than a shot.
    """
    folder = backup_folder(book.path)
    with naming(folder):
        changed = book.path.stat().st_mtime_ns
        target = folder / f"{clock.evening_of(datetime.fromtimestamp(changed / 1e9))}.sqlite"
        if exists(target) and (
            target.stat().st_mtime_ns == changed or (may_lag and _is_large_and_recent(target))
        ):
            return
        make_folder(folder)
        if exists(target) and not _goes_on_from(book, target):
            target.rename(place_before(book.path, "another-book"))
        write_copy(book, target, replace=exists(target))
        os.utime(target, ns=(changed, changed))
        _thin_out(folder)


def days_to_keep(days: Iterable[str]) -> set[str]:
    """The latest days, the last day of each of the latest months, and that of every year."""
    in_order = sorted(days)
    months, years = ({day[:length]: day for day in in_order} for length in (7, 4))
    return {*in_order[-_DAYS_KEPT:], *list(months.values())[-_MONTHS_KEPT:], *years.values()}


def _is_large_and_recent(backup: Path) -> bool:
    stat = backup.stat()
    is_recent = 0 <= time.time() - stat.st_mtime < 60 * MOST_MINUTES_OF_BACKUP_LAG
    return is_recent and stat.st_size > MOST_BYTES_CHECKED_AT_OPENING


def _goes_on_from(book: Book, backup: Path) -> bool:
    """A book that was deleted and begun again must not overwrite the old one's backup."""
    with suppress(BowlBookError), book.failures(), closing(connect(backup, "mode=ro")) as earlier:
        return has_latest_facts_of(book, Book(backup, earlier))
    return False


def _thin_out(folder: Path) -> None:
    daily = {path.stem: path for path in folder.glob(_DAILY_NAME)}
    for day in daily.keys() - days_to_keep(daily):
        daily[day].unlink(missing_ok=True)
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # left by a program that was killed
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _SECONDS_A_DRAFT_MAY_LIVE:
                shutil.rmtree(draft)
