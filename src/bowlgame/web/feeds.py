"""Live feeds: each view is rendered once after a change, however many watch it."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bowlgame.app.runner import Runner, Value, Work
from bowlgame.app.scorebook import Book, about_book, version_of
from bowlgame.bowlexception import BowlError

Topic = tuple[str, int | str]
"""("match", id), ("lane", name), ("evening", date), ("season", id) or ("tournament", id)."""

_SECONDS_BETWEEN_LOOKS = 0.5


class View(NamedTuple):
    topic: Topic
    name: Hashable
    """What tells it from the other views of its topic."""
    render: Work[str]
    state: Work[object] | None = None
    """For a view that takes long: something quick that changes whenever the view does."""


@dataclass
class _Feed:
    view: View
    encode: Callable[[str], bytes]
    latest: bytes | None = None
    viewers: set[asyncio.Event] = field(default_factory=set)
    state: object = None
    rendering: "asyncio.Task[None] | None" = None

    def wake(self) -> None:
        for viewer in self.viewers:
            viewer.set()


class Feeds:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.about = about_book(runner.book)
        self.streams = 0
        self._feeds: dict[tuple[Topic, Hashable], _Feed] = {}

    async def write(self, work: Work[tuple[Value, set[Topic] | None]]) -> Value:
        """The work also returns the topics that it has changed, or None for all.

        Viewers hear of the change once it is on the disk, even if the writer has hung up.
        """
        loop = asyncio.get_running_loop()

        def write_and_tell(book: Book) -> Value:
            answer, topics = work(book)
            self._refresh(loop, topics, book)
            return answer

        return await self.runner.write(write_and_tell)

    async def refresh(self, topics: set[Topic] | None = None) -> None:
        with suppress(BowlError):
            await self.runner.read(partial(self._refresh, asyncio.get_running_loop(), topics))

    async def follow(
        self, view: View, encode: Callable[[str], bytes], is_allowed: Callable[[], bool]
    ) -> AsyncGenerator[bytes, None]:
        """The state now, and after each change. A slow viewer skips to the latest.

        It ends when the book is restored, as only a new stream may go back to an earlier state.
        """
        key, book = (view.topic, view.name), self.runner.book
        feed = self._feeds.setdefault(key, _Feed(view, encode))
        changed, sent, replacements = asyncio.Event(), None, book.replacements
        feed.viewers.add(changed)
        try:
            if feed.latest is None:
                await self.refresh({view.topic})
            while replacements == book.replacements and is_allowed():
                changed.clear()
                if feed.latest is not None and feed.latest != sent:
                    sent = feed.latest
                    yield sent
                else:
                    await changed.wait()
        finally:
            feed.viewers.discard(changed)
            if not feed.viewers:
                del self._feeds[key]

    def wake_all(self) -> None:
        """So that each viewer is asked anew whether they may watch."""
        for feed in self._feeds.values():
            feed.wake()

    async def watch_other_writers(self) -> None:
        """A terminal may write to the same book."""
        seen = None
        while True:
            with suppress(BowlError):
                version = await self.runner.read(version_of)
                if version != seen or any(feed.latest is None for feed in self._feeds.values()):
                    seen = version
                    await self.refresh()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def _refresh(
        self, loop: asyncio.AbstractEventLoop, topics: set[Topic] | None, book: Book
    ) -> None:
        if topics is None:
            with suppress(BowlError):
                self.about = about_book(book)
        for (topic, _), feed in self._feeds.copy().items():
            if topics is not None and topic not in topics and not feed.view.state:
                continue
            try:
                with book.reading():
                    if feed.view.state:
                        loop.call_soon_threadsafe(self._follow_state, feed, feed.view.state(book))
                    else:
                        feed.latest = feed.encode(feed.view.render(book))
            except BowlError:
                feed.latest = None  # tried again at the next look
            loop.call_soon_threadsafe(feed.wake)

    def _follow_state(self, feed: _Feed, state: object) -> None:
        is_due, feed.state = state != feed.state or feed.latest is None, state
        if is_due and (feed.rendering is None or feed.rendering.done()):
            feed.rendering = asyncio.create_task(self._render_long(feed))

    async def _render_long(self, feed: _Feed) -> None:
        rendered = None
        while rendered != feed.state:
            rendered = feed.state
            try:
                feed.latest = feed.encode(await self.runner.read_long(feed.view.render))
            except BowlError:
                feed.latest = None
            feed.wake()
