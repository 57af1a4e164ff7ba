"""What all routes share, and their two ways into the book: to read, and to change."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from typing import Any, Concatenate, ParamSpec
from zlib import crc32

from starlette.requests import Request

from bowlgame.app.commands import Answer, Asks, Command, Guard, perform
from bowlgame.app.runner import Runner, Value
from bowlgame.app.scorebook import Book
from bowlgame.match.stored import StoredMatch
from bowlgame.web.access import heavy_work, is_throttled
from bowlgame.web.feeds import Feeds, Topic
from bowlgame.web.urls import Urls

Arguments = ParamSpec("Arguments")
Query = Callable[Concatenate[Book, Arguments], Value]


def _stamp_of_assets() -> str:
    assets = sorted(files("bowlgame.web").joinpath("static").iterdir(), key=lambda each: each.name)
    return f"{crc32(b''.join(each.read_bytes() for each in assets if each.is_file())):08x}"


@dataclass
class Site:
    runner: Runner
    feeds: Feeds
    url: Urls
    home: str | None
    """The scheme and host by which others reach it, if that is known."""
    stamp: str = field(default_factory=_stamp_of_assets)
    """Browsers keep scripts and styles for as long as it stays the same."""
    is_alone: bool = False
    """Whether it runs on its reader's device, with no server and nobody else."""
    chances: dict[Hashable, "asyncio.Future[Any]"] = field(default_factory=dict)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def home_of(request: Request) -> str:
    return site_of(request).home or f"http://{request.headers['host']}"


def url(request: Request, name: str, /, *parameters: object, **query: object) -> str:
    return site_of(request).url(name, *parameters, **query)


async def read(
    request: Request,
    query: Query[Arguments, Value],
    /,
    *args: Arguments.args,
    **more: Arguments.kwargs,
) -> Value:
    return await site_of(request).runner.read(lambda book: query(book, *args, **more))


async def read_long(
    request: Request,
    query: Query[Arguments, Value],
    /,
    *args: Arguments.args,
    **more: Arguments.kwargs,
) -> Value:
    """For what no tap may wait for. The query is a module's function."""
    queue = "visitors" if is_throttled(request) else "pages"  # the scorer never waits behind them
    with heavy_work(request):
        return await site_of(request).runner.read_long(bound(query, *args, **more), queue)


def bound(
    query: Query[Arguments, Value], /, *args: Arguments.args, **more: Arguments.kwargs
) -> Callable[[Book], Value]:
    """The query with all its arguments but the book, in a form that can be pickled."""
    return partial(_asked, query, args, more)


async def change(request: Request, command: Command[Answer], guard: Guard | None = None) -> Answer:
    site = site_of(request)
    work = bound(perform, command, request.state.request_id, guard, _asks(request, "all"))
    if not command.is_long:
        return await site.feeds.write(lambda book: (work(book), None))
    answer = await site.runner.write_long(work)
    await site.feeds.refresh()
    return answer


async def change_match(
    request: Request,
    command: Command[StoredMatch],
    show: Callable[[StoredMatch], Value],
    asks: Asks = "nothing",
) -> Value:
    """Only the views of that match are rendered again. It is shown before it can move on."""

    def work(book: Book) -> tuple[Value, set[Topic]]:
        match = perform(book, command, asks=_asks(request, asks))
        return show(match), {("match", match.id), ("lane", match.lane), ("evening", match.date)}

    return await site_of(request).feeds.write(work)


def _asks(request: Request, asks: Asks) -> Asks:
    return "nothing" if request.state.is_confirmed else asks


def _asked(
    query: Callable[..., Value], args: tuple[Any, ...], more: dict[str, Any], book: Book
) -> Value:
    return query(book, *args, **more)
