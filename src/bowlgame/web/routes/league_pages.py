"""A season for everybody: standings, fixtures, teams, the weekly sheet and the TV."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.seasons.records import BookSeason
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons import all_seasons
from bowlgame.views import league
from bowlgame.web.feeds import View
from bowlgame.web.refusals import language
from bowlgame.web.render import display_of, download, live_page, page
from bowlgame.web.requests import number
from bowlgame.web.routing import ANYONE, get
from bowlgame.web.site import read, site_of


def _figures(season: int, week: int | None, book: Book) -> dict[str, Any]:
    with book.reading():
        own = BookSeason(book, season)
        standings = own.standings(week)
        links = [link for link in own.links if link.week == max(standings.week, 1)]
        return {"stored": own.stored, "standings": standings, "weeks": own.weeks, "links": links}


async def _season(request: Request) -> dict[str, Any]:
    work = partial(_figures, number(request, "id"), number(request, "week") or None)
    return await site_of(request).runner.read_long(work) | {"league": league}


async def seasons_page(request: Request) -> Response:
    return page(request, "league/list.html", seasons=await read(request, all_seasons))


async def season_page(request: Request) -> Response:
    return page(request, "league/season.html", **await _season(request))


async def team_page(request: Request) -> Response:
    shown = await _season(request)
    team = shown["standings"].season.team_named(request.query_params.get("name", ""))
    return page(request, "league/team.html", team=team, **shown)


async def sheet_page(request: Request) -> Response:
    return page(request, "league/sheet.html", **await _season(request))


async def sheet_workbook(request: Request) -> Response:
    standings = (await _season(request))["standings"]
    content = league.sheet_workbook(standings, language(request))
    return download(f"league-{standings.week}.xlsx", content)


async def tv_page(request: Request) -> Response:
    season = number(request, "id")

    def render(book: Book) -> str:
        return display_of(request).render(
            "live/standings.html", league=league, **_figures(season, None, book)
        )

    return await live_page(
        request, "board.html", View(("season", season), None, render), lanes=(), link=None
    )


ROUTES = [
    get("seasons", seasons_page, ANYONE),
    get("season", season_page, ANYONE),
    get("team", team_page, ANYONE),
    get("weekly_sheet", sheet_page, ANYONE),
    get("weekly_workbook", sheet_workbook, ANYONE),
    get("season_tv", tv_page, ANYONE),
]
