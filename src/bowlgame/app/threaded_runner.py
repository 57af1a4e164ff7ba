"""The server's runner: one thread for quick work, and other processes for long work."""

import asyncio
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import anyio.to_process

from bowlgame.app.runner import Runner, Value, Work
from bowlgame.book.storage.opening import open_book, share_book
from bowlgame.book.storage.store import Book, BookBusy
from bowlgame.bowlexception import BowlBookError
from bowlgame.limits import MOST_SECONDS_WAITING
from bowlgame.locale import Text

_SECONDS_A_TRY = 0.02
_NICENESS = 5
"""Enough to let a tap go first. With much more, any other program would starve long work."""


class ThreadedRunner(Runner):
    """The thread never waits for a lock: work that meets one steps back and tries again.

    Long work gets a process, as a second thread would take the interpreter from the taps.
    """

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        book.wait_at_most(_SECONDS_A_TRY)
        self._thread = ThreadPoolExecutor(1)
        self._writers = asyncio.Lock()
        self._queues = defaultdict[str, anyio.CapacityLimiter](lambda: anyio.CapacityLimiter(1))

    async def read(self, work: Work[Value]) -> Value:
        def in_one_view() -> Value:
            with self.book.reading():
                return work(self.book)

        return await self._in_thread(in_one_view, time.monotonic())

    async def write(self, work: Work[Value]) -> Value:
        """Only the first writer in the queue tries, so that many do not crowd the thread."""
        since = time.monotonic()
        async with self._writers:
            return await self._in_thread(lambda: work(self.book), since)

    async def read_long(self, work: Work[Value], queue: str = "pages") -> Value:
        return await self._in_process(_reading, work, queue)

    async def write_long(self, work: Work[Value]) -> Value:
        return await self._in_process(_writing, work, "changes")

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self.book.wait_at_most(MOST_SECONDS_WAITING)

    async def _in_thread(self, work: Callable[[], Value], since: float) -> Value:
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)
            except BookBusy:
                if time.monotonic() > since + MOST_SECONDS_WAITING:
                    raise
            await asyncio.sleep(2 * _SECONDS_A_TRY)

    async def _in_process(
        self, run: Callable[[Path, Work[Value]], Value], work: Work[Value], queue: str
    ) -> Value:
        try:
            return await anyio.to_process.run_sync(
                run, self.book.path, work, cancellable=run is _reading, limiter=self._queues[queue]
            )
        except anyio.BrokenWorkerProcess:
            raise BowlBookError(Text("web.internal")) from None


def _give_way() -> None:
    """Where the cores are few, taps go first."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)


def _reading(file: Path, work: Work[Value]) -> Value:
    _give_way()
    with open_book(file) as book:
        return work(book)


def _writing(file: Path, work: Work[Value]) -> Value:
    _give_way()
    with share_book(file) as book:
        return work(book)
