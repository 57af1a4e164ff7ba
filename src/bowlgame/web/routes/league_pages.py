"""A season for everybody: standings, fixtures, teams, the weekly sheet and the TV."""

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.scorebook import Book
from bowlgame.app.seasons.reports import Report, report_of
from bowlgame.app.seasons.tables import SeasonTable, all_seasons, season_table, tv_state
from bowlgame.league.fixture import Slot
from bowlgame.views import duels, league, season_end
from bowlgame.web.feeds import View
from bowlgame.web.reader import language
from bowlgame.web.render import Display, display_of, live_page, page
from bowlgame.web.requests import number
from bowlgame.web.routes.league_week import slot_of
from bowlgame.web.routing import VIEWER, get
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
    table = await _table(request)
    parts = league.weekly_tables(table.standings, language(request))
    workbook = url(request, "weekly_workbook", table.stored.id, week=table.standings.week)
    return _page(request, "league/sheet.html", table, parts=parts, workbook=workbook, kind="sheet")


async def final_page(request: Request) -> Response:
    table = await _table(request)
    parts = season_end.final_tables(table.standings, language(request))
    workbook = url(request, "shared_workbook", "final", id=table.stored.id)
    return _page(request, "league/sheet.html", table, parts=parts, workbook=workbook, kind="final")


async def averages_page(request: Request) -> Response:
    table = await _table(request)
    tables = season_end.averages_tables(table.standings, language(request))
    return _page(request, "league/averages.html", table, tables=tables)


async def report_page(request: Request) -> Response:
    team = request.query_params.get("team")
    report = await read_long(request, report_of, number(request, "id"), slot_of(request), team)
    return page(request, "league/report.html", report=report, duels=duels, teams=_sheets(report))


def _sheets(report: Report) -> list[duels.TeamSheet]:
    at_lane = duels.team_sheets(report.log) if report.log and report.form.lanes else []
    return at_lane or duels.typed_sheets(report.form, report.recap)


def _tv(book: Book, season: int, display: Display) -> str:
    stored, standings, *_ = season_table(book, season)
    if stored.is_single and (teams := _sheets(report_of(book, season, Slot(1)))):
        return display.render("live/duels.html", duels=duels, teams=teams, stored=stored)
    return display.render("live/standings.html", league=league, standings=standings)


async def tv_page(request: Request) -> Response:
    season = number(request, "id")
    render = bound(_tv, season, display_of(request))
    view = View(("season", season), None, render, bound(tv_state, season))
    return await live_page(request, "board.html", view, lanes=(), link=None)


ROUTES = [
    get("seasons", seasons_page, VIEWER),
    get("season", season_page, VIEWER),
    get("team", team_page, VIEWER),
    get("weekly_sheet", sheet_page, VIEWER),
    get("season_end", final_page, VIEWER),
    get("averages", averages_page, VIEWER),
    get("fixture_report", report_page, VIEWER),
    get("season_tv", tv_page, VIEWER),
]
