"""A tournament for everybody: standings, brackets, lanes, the TV, and what prints."""

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.scorebook import Book
from bowlgame.app.tournaments.reports import (
    Standing,
    all_tournaments,
    standing_of,
    tournament_state,
)
from bowlgame.views import tournament, tournament_pages
from bowlgame.web.feeds import View
from bowlgame.web.render import Display, display_of, live_page, page
from bowlgame.web.requests import number
from bowlgame.web.routing import VIEWER, Endpoint, get
from bowlgame.web.site import bound, read, read_long

_VIEWS = {"views": tournament, "drawn": tournament_pages}


async def standing_in(request: Request) -> Standing:
    return await read_long(request, standing_of, number(request, "id"))


def tournament_page(request: Request, name: str, standing: Standing, **more: object) -> Response:
    record = standing.play.record
    values = standing._asdict() | _VIEWS | {"record": record, "event": record.event}
    return page(request, f"tournament/{name}.html", **values, **more)


def showing(name: str, **numbers: int) -> Endpoint:
    """A page that needs only the tournament, and these numbers of the query, with defaults."""

    async def endpoint(request: Request) -> Response:
        asked = {key: number(request, key, default) for key, default in numbers.items()}
        return tournament_page(request, name, await standing_in(request), **asked)

    return endpoint


async def list_page(request: Request) -> Response:
    return page(request, "tournament/list.html", tournaments=await read(request, all_tournaments))


def _tv(book: Book, own: int, display: Display) -> str:
    _, play, purse = standing_of(book, own)
    screens = list(tournament_pages.tv_screens(purse, display.lang))
    ties = [play.about(tie) for tie in play.ties if tie.is_open]
    return display.render("live/tournament.html", event=purse.event, screens=screens, ties=ties)


async def tv_page(request: Request) -> Response:
    own = number(request, "id")
    render = bound(_tv, own, display_of(request))
    view = View(("tournament", own), None, render, bound(tournament_state, own))
    return await live_page(request, "board.html", view, lanes=(), link=None)


ROUTES = [
    get("tournaments", list_page, VIEWER),
    get("tournament", showing("overview", stage=0), VIEWER),
    get("entrants", showing("entrants"), VIEWER),
    get("side_games", showing("side_games"), VIEWER),
    get("tournament_sheet", showing("sheet"), VIEWER),
    get("certificates", showing("certificates", places=3), VIEWER),
    get("tournament_tv", tv_page, VIEWER),
]
