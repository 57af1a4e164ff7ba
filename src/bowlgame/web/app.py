"""The web application: its routes, its guard, and how it answers errors."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from bowlgame.app.runner import Runner
from bowlgame.bowlexception import BowlError
from bowlgame.web.access import A_YEAR, Guard
from bowlgame.web.feeds import Feeds
from bowlgame.web.reader import is_from_page
from bowlgame.web.refusals import as_bowl_error, error_json, message_of, status_of
from bowlgame.web.render import page
from bowlgame.web.routes import (
    api,
    backup_pages,
    chance_parts,
    club_pages,
    club_setup,
    evening_pages,
    history_pages,
    house_games,
    import_pages,
    league_pages,
    league_setup,
    league_week,
    match_pages,
    player_page,
    scoring,
    start_pages,
)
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


def create_app(runner: Runner, key: str, lan_url: str | None = None, root: str = "") -> Starlette:
    """`root` is the path under which the pages live, such as `/kegeln`."""
    site = Site(runner, Feeds(runner), Urls(root), lan_url)
    files = _TypedFiles(packages=[("bowlgame.web", "static")])

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        chores = site.feeds.watch_other_writers(), runner.keep_backups(), runner.keep_sums()
        tasks = [asyncio.create_task(chore) for chore in chores]
        yield
        for task in tasks:
            task.cancel()
        runner.close()

    app = Starlette(
        routes=[
            *api.ROUTES,
            *match_pages.ROUTES,
            *scoring.ROUTES,
            *start_pages.ROUTES,
            *backup_pages.ROUTES,
            *house_games.ROUTES,
            *evening_pages.ROUTES,
            *history_pages.ROUTES,
            *player_page.ROUTES,
            *chance_parts.ROUTES,
            *club_pages.ROUTES,
            *club_setup.ROUTES,
            *league_setup.ROUTES,
            *league_week.ROUTES,
            *league_pages.ROUTES,
            *import_pages.ROUTES,
            Mount("/static", files),
            Mount(PATHS["assets"], files),
        ],
        middleware=[Middleware(Guard, root)],
        exception_handlers=dict.fromkeys((BowlError, HTTPException, Exception), _answer_error),
        lifespan=lifespan,
    )
    app.state.site, app.state.key = site, key
    return app


async def _answer_error(request: Request, cause: Exception) -> Response:
    error = as_bowl_error(cause)
    if not is_from_page(request) or "text/html" not in request.headers.get("accept", ""):
        return error_json(request, error)
    return page(request, "error.html", status_of(error), message=message_of(request, error))
