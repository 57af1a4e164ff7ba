"""The server's application: the pages, the API and the static files, behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from bowlgame.app.runner import Runner
from bowlgame.web.access import A_YEAR
from bowlgame.web.assembly import PAGE_MODULES, assemble, routes_in
from bowlgame.web.feeds import Feeds
from bowlgame.web.guard import Guard, PublicAddress
from bowlgame.web.keys import Keys
from bowlgame.web.site import Site
from bowlgame.web.urls import PATHS, Urls

STATIC_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class _TypedFiles(StaticFiles):
    """Windows' registry may call a script plain text, and then no browser runs it."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if response.status_code == 200 and (kind := STATIC_TYPES.get(PurePath(path).suffix)):
            response.headers["Content-Type"] = kind
            if "stamp" in scope["path_params"]:
                response.headers["Cache-Control"] = f"max-age={A_YEAR}, immutable"
        return response


def create_app(
    runner: Runner,
    key: str,
    lan_url: str | None = None,
    root: str = "",
    public: PublicAddress | None = None,
) -> Starlette:
    """`root` is the path under which the pages live, such as `/kegeln`. `public` brings its own."""
    root, home = (public.root, public.origin) if public else (root, lan_url)
    site = Site(runner, Feeds(runner), Urls(root), home)
    files = _TypedFiles(packages=[("bowlgame.web", "static")])

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        chores = site.feeds.watch_other_writers(), runner.keep_backups(), runner.keep_sums()
        tasks = [asyncio.create_task(chore) for chore in chores]
        yield
        for task in tasks:
            task.cancel()
        runner.close()

    routes = [route for module in ("api", "links", *PAGE_MODULES) for route in routes_in(module)]
    routes += [Mount("/static", files), Mount(PATHS["assets"], files)]
    guard = [Middleware(Guard, root, public)]
    return assemble(
        site,
        Keys(key, runner.book.path, bool(public)),
        routes=routes,
        middleware=guard,
        lifespan=lifespan,
    )
