"""Where work on the book runs. The use cases never know, so they also run in a browser."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bowlgame.book.storage.backup import keep_daily_backup
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import cache_sums, lacks_sums
from bowlgame.bowlexception import BowlError
from bowlgame.files.formats.workbook import without_child_process

Value = TypeVar("Value")
Work = Callable[[Book], Value]

_SECONDS_OF_A_PAUSE = 60
_SECONDS_BETWEEN_SUMS = 2


class Runner:
    """It runs everything at once, with no thread or process. `ThreadedRunner` is its twin."""

    def __init__(self, book: Book) -> None:
        self.book = book

    async def read(self, work: Work[Value]) -> Value:
        """Quick work, which gets one consistent view."""
        with self.book.reading():
            return work(self.book)

    async def write(self, work: Work[Value]) -> Value:
        """Quick work, in the order in which it came."""
        return work(self.book)

    async def read_long(self, work: Work[Value], queue: str = "pages") -> Value:
        """Work that no tap may wait for. Each queue does one piece at a time.

        The work and its result may be pickled, so it is a module's function, or a partial one.
        """
        with without_child_process():
            return work(self.book)

    async def write_long(self, work: Work[Value]) -> Value:
        return await self.read_long(work)

    async def keep_sums(self) -> None:
        """Without the sums of past years, the cash pages would be slow."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_SUMS)
            with suppress(BowlError):
                if await self.read(lacks_sums):
                    await self.write_long(cache_sums)

    async def keep_backups(self) -> None:
        """In each pause of the play, as a server is often not stopped but switched off."""
        seen = saved = None
        while True:
            await asyncio.sleep(_SECONDS_OF_A_PAUSE)
            with suppress(BowlError, OSError):
                earlier, seen = seen, self.book.path.stat().st_mtime_ns
                if earlier == seen != saved:
                    saved = seen  # a failure is told when the server stops
                    await self.read_long(keep_daily_backup)

    def tidy(self) -> None:
        """Both of the above at once, for a phone, which has no use for loops that never end."""
        cache_sums(self.book)
        keep_daily_backup(self.book, may_lag=self.book.is_mid_match)

    def close(self) -> None:
        """The book stays open."""
