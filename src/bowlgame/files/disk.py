"""Writing a new file, whole or not at all."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bowlgame.bowlexception import BowlBookError
from bowlgame.locale import Text, os_cause

DRAFT_PREFIX = ".bowlgame-draft-"


def exists(path: Path) -> bool:
    """From Python 3.14, `Path.exists` says no to a file that it is forbidden to look at."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


@contextlib.contextmanager
def naming(path: object) -> Iterator[None]:
    """Turns the system's refusal of a file into an error that names it."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise BowlBookError(os_cause(error))._in_file(path) from None


@contextlib.contextmanager
def new_file(target: Path, replace: bool = False) -> Iterator[Path]:
    """A draft that becomes the target once it is whole, and is on the disk on return."""
    with naming(target):
        if exists(target) and not replace:
            raise BowlBookError(Text("book.exists"))._in_file(target)
        home = target.absolute().parent
        # Not by `tempfile`: on Windows, a file would take that folder's privacy along.
        (folder := home / f"{DRAFT_PREFIX}{os.urandom(8).hex()}").mkdir()
        try:
            yield (draft := folder / "draft")
            _sync(draft, os.O_RDWR)
            draft.replace(target)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        sync_folder(home)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.absolute().parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.absolute().parent)


def sync_folder(folder: Path) -> None:
    """A file's name is on the disk only once its folder is."""
    with contextlib.suppress(OSError):  # Windows and some network drives cannot do it
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            import fcntl

            with contextlib.suppress(OSError):  # not every file system has it
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)
