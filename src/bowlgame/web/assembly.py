"""The pages as an application, which a server and a phone both run."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from bowlgame.bowlexception import BowlError
from bowlgame.locale import Text
from bowlgame.web.access import Door, require_role, role_of
from bowlgame.web.keys import Keys, Role
from bowlgame.web.reader import is_from_page
from bowlgame.web.refusals import (
    Refusal,
    as_bowl_error,
    error_json,
    headers_of,
    message_of,
    status_of,
)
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
    "sharing",
    "backup_pages",
    "import_pages",
)
"""Those in `routes`. A phone loads them in this order, and only as far as it needs."""


def routes_in(module: str) -> list[BaseRoute]:
    return list(import_module(f"bowlgame.web.routes.{module}").ROUTES)


def assemble(site: Site, keys: Keys, **options: Any) -> Starlette:
    handlers = dict.fromkeys((BowlError, HTTPException, Exception), _answer_error)
    app = Starlette(exception_handlers=handlers, **options)
    app.state.site, app.state.door = site, Door(keys)
    return app


async def _answer_error(request: Request, cause: Exception) -> Response:
    error = as_bowl_error(cause)
    if isinstance(cause, HTTPException):  # no route has looked at its key
        with suppress(Refusal):
            require_role(request, Role.NOBODY)
    if status_of(error) in (404, 405) and not role_of(request):  # a stranger learns of no address
        error = Refusal(401, "no-key", Text("links.needs-link"))
    if not is_from_page(request) or "text/html" not in request.headers.get("accept", ""):
        return error_json(request, error)
    template, message = (
        "error.html" if role_of(request) else "enter.html",
        message_of(request, error),
    )
    response = page(request, template, status_of(error), message=message)
    response.headers.update(headers_of(error))
    return response
