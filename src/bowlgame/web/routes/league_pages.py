"""A season for everybody: standings, fixtures, teams, the weekly sheet and the TV."""

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.scorebook import Book
from bowlgame.app.seasons.tables import SeasonTable, all_seasons, season_state, season_table
from bowlgame.views import league
from bowlgame.web.feeds import View
from bowlgame.web.reader import language
from bowlgame.web.render import Display, display_of, download, live_page, page
from bowlgame.web.requests import number
from bowlgame.web.routing import ANYONE, get
from bowlgame.web.site import bound, read, read_long, url


async def _table(request: Request) -> SeasonTable:
    return await read_long(
        request, season_table, number(request, "id"), number(request, "week") or None
    )


def _page(request: Request, template: str, table: SeasonTable, **more: object) -> Response:
    return page(request, template, league=league, **table._asdict(), **more)


async def seasons_page(request: Request) -> Response:
    return page(request, "league/list.html", seasons=await read(request, all_seasons))


async def season_page(request: Request) -> Response:
    table = await _table(request)
    teams = (row.team for row in table.standings.table)
    links = {team: url(request, "team", table.stored.id, name=team) for team in teams}
    return _page(request, "league/season.html", table, links=links)


async def team_page(request: Request) -> Response:
    table = await _table(request)
    team = table.standings.season.team_named(request.query_params.get("name", ""))
    return _page(request, "league/team.html", table, team=team)


async def sheet_page(request: Request) -> Response:
    return _page(request, "league/sheet.html", await _table(request))


async def sheet_workbook(request: Request) -> Response:
    week, content = await read_long(
        request,
        _workbook,
        number(request, "id"),
        number(request, "week") or None,
        language(request),
    )
    return download(f"league-{week}.xlsx", content)


def _workbook(book: Book, season: int, week: int | None, lang: str) -> tuple[int, bytes]:
    standings = season_table(book, season, week).standings
    return standings.week, league.sheet_workbook(standings, lang)


def _tv(book: Book, season: int, display: Display) -> str:
    standings = season_table(book, season).standings
    return display.render("live/standings.html", league=league, standings=standings)


async def tv_page(request: Request) -> Response:
    season = number(request, "id")
    render = bound(_tv, season, display_of(request))
    view = View(("season", season), None, render, bound(season_state, season))
    return await live_page(request, "board.html", view, lanes=(), link=None)


ROUTES = [
    get("seasons", seasons_page, ANYONE),
    get("season", season_page, ANYONE),
    get("team", team_page, ANYONE),
    get("weekly_sheet", sheet_page, ANYONE),
    get("weekly_workbook", sheet_workbook, ANYONE),
    get("season_tv", tv_page, ANYONE),
]
