"""The server's one way into the book, and the live feeds that follow from its changes."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from bowlgame.book.storage.store import Book, BookBusy
from bowlgame.book.tables.ledger import cache_sums
from bowlgame.book.tables.seasons import has_seasons
from bowlgame.book.tables.terms import has_club
from bowlgame.bowlexception import BowlError
from bowlgame.limits import MOST_SECONDS_WAITING
from bowlgame.match.stored import StoredMatch

Value = TypeVar("Value")
Topic = tuple[str, int | str]
"""("match", id), ("lane", name) or ("evening", date)."""
LEAGUES: Topic = ("league", 0)

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_A_TRY = 0.02


@dataclass
class _Feed:
    """Rendered once per change, however many watch it."""

    render: Callable[[Book], bytes]
    latest: bytes | None = None
    viewers: set[asyncio.Event] = field(default_factory=set)


class Desk:
    """One thread does the work, so that changes go out in their order.

    It never waits for another program's lock: work that meets one steps back and tries again.
    """

    def __init__(self, book: Book) -> None:
        self.book = book
        self.uses = _uses(book)
        """The parts of bowlgame that this book has a use for, which the navigation shows."""
        self.book.wait_at_most(_SECONDS_A_TRY)
        self.streams = 0
        self._thread = ThreadPoolExecutor(1)
        self._feeds: dict[tuple[Topic, Hashable], _Feed] = {}
        self._writers = asyncio.Lock()

    async def read(self, work: Callable[[Book], Value]) -> Value:
        def in_one_view() -> Value:
            with self.book.reading():
                return work(self.book)

        return await self._run(in_one_view, _deadline())

    async def write(
        self, change: Callable[[Book], StoredMatch], answer: Callable[[StoredMatch], Value]
    ) -> Value:
        """Viewers hear of the change once it is on the disk, even if the writer has hung up."""
        loop = asyncio.get_running_loop()

        def change_and_tell() -> Value:
            with self.book.writing():
                match = change(self.book)
            topics: set[Topic] = {
                ("match", match.id),
                ("lane", match.lane),
                ("evening", match.date),
            }
            self._refresh(loop, topics | {LEAGUES} if match.is_over else topics)
            return answer(match)

        return await self._in_turn(change_and_tell)

    async def change(self, work: Callable[[Book], Value]) -> Value:
        """A change that belongs to no one match."""
        loop = asyncio.get_running_loop()

        def change_and_tell() -> Value:
            with self.book.writing():
                outcome = work(self.book)
            cache_sums(self.book)
            self._refresh(loop, None)
            return outcome

        return await self._in_turn(change_and_tell)

    async def follow(
        self, topic: Topic, view: Hashable, render: Callable[[Book], bytes]
    ) -> AsyncGenerator[bytes, None]:
        """The state now, and after each change. A slow viewer skips to the latest.

        It ends when the book is restored, as only a new stream may go back to an earlier state.
        """
        feed = self._feeds.setdefault((topic, view), _Feed(render))
        changed, sent, replacements = asyncio.Event(), None, self.book.replacements
        feed.viewers.add(changed)
        try:
            if feed.latest is None:
                loop = asyncio.get_running_loop()
                await self._run(lambda: self._refresh(loop, {topic}))
            while replacements == self.book.replacements:
                changed.clear()
                if feed.latest is not None and feed.latest != sent:
                    sent = feed.latest
                    yield sent
                else:
                    await changed.wait()
        finally:
            feed.viewers.discard(changed)
            if not feed.viewers:
                del self._feeds[topic, view]

    async def watch_other_writers(self) -> None:
        """A terminal may write to the same book."""
        loop, seen = asyncio.get_running_loop(), None
        while True:
            with contextlib.suppress(BowlError):
                version = await self.read(_version)
                is_behind = any(feed.latest is None for feed in self._feeds.values())
                if version != seen or is_behind:
                    seen = version
                    await self._run(lambda: self._refresh(loop, None))
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self.book.wait_at_most(MOST_SECONDS_WAITING)

    async def _in_turn(self, work: Callable[[], Value]) -> Value:
        """Only the first writer in the queue tries, so that many do not crowd the thread."""
        deadline = _deadline()
        async with self._writers:
            return await self._run(work, deadline)

    async def _run(self, work: Callable[[], Value], deadline: float = 0) -> Value:
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)
            except BookBusy:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(2 * _SECONDS_A_TRY)

    def _refresh(self, loop: asyncio.AbstractEventLoop, topics: set[Topic] | None) -> None:
        if topics is None:
            with contextlib.suppress(BowlError):
                self.uses = _uses(self.book)
        for (topic, _), feed in self._feeds.copy().items():
            if topics is None or topic in topics:
                try:
                    with self.book.reading():
                        feed.latest = feed.render(self.book)
                except BowlError:
                    feed.latest = None  # tried again at the next look
                loop.call_soon_threadsafe(_wake, feed)


def _uses(book: Book) -> set[str]:
    with book.reading():
        return {use for use, has in (("club", has_club), ("league", has_seasons)) if has(book)}


def _deadline() -> float:
    return time.monotonic() + MOST_SECONDS_WAITING


def _version(book: Book) -> tuple[int, int]:
    return book.value("PRAGMA data_version"), book.replacements


def _wake(feed: _Feed) -> None:
    for viewer in feed.viewers:
        viewer.set()
