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
from bowlgame.views.tables import as_workbook
from bowlgame.web.feeds import View
from bowlgame.web.reader import language
from bowlgame.web.render import Display, display_of, download, live_page, page
from bowlgame.web.requests import number
from bowlgame.web.routing import ANYONE, Endpoint, get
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


async def workbook(request: Request) -> Response:
    content = await read_long(request, _workbook, number(request, "id"), language(request))
    return download("results.xlsx", content)


def _workbook(book: Book, own: int, lang: str) -> bytes:
    purse = standing_of(book, own).purse
    return as_workbook(
        tournament.title_of(purse.event, lang), tournament.report_tables(purse, lang)
    )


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
    get("tournaments", list_page, ANYONE),
    get("tournament", showing("overview", stage=0), ANYONE),
    get("entrants", showing("entrants"), ANYONE),
    get("side_games", showing("side_games"), ANYONE),
    get("tournament_sheet", showing("sheet"), ANYONE),
    get("tournament_workbook", workbook, ANYONE),
    get("certificates", showing("certificates", places=3), ANYONE),
    get("tournament_tv", tv_page, ANYONE),
]
