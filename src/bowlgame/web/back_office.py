"""Work on the whole book. It has a process of its own, as a thread would slow every tap down."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import anyio.to_process

from bowlgame.book.storage.backup import keep_daily_backup
from bowlgame.book.storage.opening import change_book, open_book
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlError

Value = TypeVar("Value")

_SECONDS_OF_A_PAUSE = 60
_NICENESS = 5
"""Enough to let a tap go first. With much more, any other program would starve this work."""


class BackOffice:
    def __init__(self, book_file: Path) -> None:
        self._book_file = book_file
        self._one_at_a_time = anyio.CapacityLimiter(1)

    async def read(self, work: Callable[[Book], Value]) -> Value:
        """The work and its result are pickled, so it is a module's function, or a partial one."""
        return await anyio.to_process.run_sync(
            _with_book, self._book_file, work, cancellable=True, limiter=self._one_at_a_time
        )

    async def change(self, work: Callable[[Book], Value]) -> Value:
        """The desk learns of it as it does of a terminal's change."""
        return await anyio.to_process.run_sync(
            _changing, self._book_file, work, limiter=self._one_at_a_time
        )

    async def keep_backups(self) -> None:
        """In each pause of the play, as a server is often not stopped but switched off."""
        seen = saved = None
        while True:
            await asyncio.sleep(_SECONDS_OF_A_PAUSE)
            with contextlib.suppress(BowlError, OSError, anyio.BrokenWorkerProcess):
                earlier, seen = seen, self._book_file.stat().st_mtime_ns
                if earlier == seen != saved:
                    saved = seen  # a failure is told when the server stops
                    await self.read(keep_daily_backup)


def _give_way() -> None:
    """Where the cores are few, taps go first."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)


def _with_book(file: Path, work: Callable[[Book], Value]) -> Value:
    _give_way()
    with open_book(file) as book:
        return work(book)


def _changing(file: Path, work: Callable[[Book], Value]) -> Value:
    with change_book(str(file), warn=lambda failed_backup: None) as book:
        return work(book)
