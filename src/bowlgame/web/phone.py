"""The pages without a server. The phone app's worker calls this, and stores what it has written."""

import traceback
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from starlette.routing import Match
from starlette.types import Message, Scope

from bowlgame.app.runner import Runner
from bowlgame.app.scorebook import change_book, set_aside
from bowlgame.app.tonight import tonight_in
from bowlgame.bowlexception import BowlError
from bowlgame.web.assembly import PAGE_MODULES, assemble, routes_in
from bowlgame.web.feeds import Feeds
from bowlgame.web.keys import Keys
from bowlgame.web.site import Site
from bowlgame.web.urls import Urls

_KEY = "whoever holds the phone"


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Phone:
    def __init__(self, book: str, root: str, stamp: str) -> None:
        self._path, self._root, self._stamp = Path(book), root, stamp
        self._opened = ExitStack()

    def open(self, lang: str) -> str:
        """It backs an older book up, and migrates it. Returns why it cannot be opened."""
        try:
            book = self._opened.enter_context(change_book(str(self._path), print))
        except BowlError as error:
            return BowlError(error._parts[-1]).explain(lang)
        self._runner, self._unloaded = Runner(book), list(PAGE_MODULES)
        site = Site(self._runner, Feeds(self._runner), Urls(self._root), None, self._stamp, True)
        self._app = assemble(site, Keys(_KEY))
        return ""

    def close(self) -> None:
        with suppress(BowlError):
            self._opened.close()

    def set_aside(self) -> None:
        set_aside(self._path)

    def load_more(self) -> bool:
        """Returns whether there was any."""
        if not self._unloaded:
            return False
        self._app.router.routes += routes_in(self._unloaded.pop(0))
        return True

    def is_between_matches(self) -> bool:
        with self._runner.book.reading():
            return not tonight_in(self._runner.book).running

    def tidy(self) -> None:
        """For a pause."""
        with suppress(BowlError):
            self._runner.tidy()

    async def answer(
        self, method: str, url: str, headers: Mapping[str, str], body: memoryview
    ) -> Answer:
        address, sent = urlsplit(url), list[Message]()
        given = {**headers, "authorization": f"Bearer {_KEY}"}
        scope: Scope = {
            "type": "http",
            "method": method,
            "server": (address.hostname, 0),
            "root_path": self._root,
            "path": unquote(address.path),
            "query_string": address.query.encode(),
            "headers": [(name.lower().encode(), text.encode()) for name, text in given.items()],
        }
        while not self._has_route(scope) and self.load_more():
            pass

        async def receive() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        async def send(message: Message) -> None:
            sent.append(message)

        try:
            await self._app(scope, receive, send)
        except Exception:  # it has been answered as an internal error
            traceback.print_exc()
        start, *parts = sent
        own = [(name.decode(), text.decode()) for name, text in start["headers"]]
        return Answer(start["status"], own, b"".join(part["body"] for part in parts))

    def _has_route(self, scope: Scope) -> bool:
        return any(route.matches(scope)[0] is Match.FULL for route in self._app.routes)
