"""The pages as an application, which a server and a phone both run."""

from importlib import import_module
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from bowlgame.bowlexception import BowlError
from bowlgame.web.reader import is_from_page
from bowlgame.web.refusals import as_bowl_error, error_json, message_of, status_of
from bowlgame.web.render import page
from bowlgame.web.site import Site

PAGE_MODULES = (
    "start_pages",
    "match_pages",
    "scoring",
    "evening_pages",
    "club_pages",
    "club_setup",
    "house_games",
    "chance_parts",
    "history_pages",
    "player_page",
    "league_setup",
    "league_teams",
    "league_week",
    "league_pages",
    "treasury",
    "league_cash",
    "tournament_setup",
    "tournament_scores",
    "tournament_pages",
    "backup_pages",
    "import_pages",
)
"""Those in `routes`. A phone loads them in this order, and only as far as it needs."""


def routes_in(module: str) -> list[BaseRoute]:
    return list(import_module(f"bowlgame.web.routes.{module}").ROUTES)


def assemble(site: Site, key: str, **options: Any) -> Starlette:
    handlers = dict.fromkeys((BowlError, HTTPException, Exception), _answer_error)
    app = Starlette(exception_handlers=handlers, **options)
    app.state.site, app.state.key = site, key
    return app


async def _answer_error(request: Request, cause: Exception) -> Response:
    error = as_bowl_error(cause)
    if not is_from_page(request) or "text/html" not in request.headers.get("accept", ""):
        return error_json(request, error)
    return page(request, "error.html", status_of(error), message=message_of(request, error))
