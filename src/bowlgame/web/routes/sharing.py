"""Sharing a report: its page, and its files."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.diagnosis import profile_of
from bowlgame.app.evenings import overview
from bowlgame.app.matches import load_match
from bowlgame.app.reports import year_report
from bowlgame.app.scorebook import Book
from bowlgame.app.seasons.tables import season_table
from bowlgame.app.tournaments.reports import standing_of
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.rules.variant import Variant
from bowlgame.views.report import Report
from bowlgame.views.reports.club import evening_report, table_report
from bowlgame.views.reports.match import match_report
from bowlgame.views.reports.player import player_report
from bowlgame.views.reports.season import final_report, week_report
from bowlgame.views.reports.tournament import tournament_report
from bowlgame.web.reader import language, plain_language
from bowlgame.web.render import download, page
from bowlgame.web.requests import chosen_game, date_of, number
from bowlgame.web.routes.club_pages import year_of
from bowlgame.web.routing import VIEWER, get
from bowlgame.web.site import read_long, url

Source = Callable[[Book, str], Report]
"""It takes the language too."""


def _evening(day: str, book: Book, lang: str) -> Report:
    with book.reading():
        return evening_report(overview(book, day), lang)


def _year(year: int, book: Book, lang: str) -> Report:
    return table_report(year_report(book, year), lang)


def _season(season: int, week: int | None, is_final: bool, book: Book, lang: str) -> Report:
    standings = season_table(book, season, week).standings
    return (final_report if is_final else week_report)(standings, lang)


def _match(match: int, book: Book, lang: str) -> Report:
    return match_report(load_match(book, match), lang)


def _tournament(own: int, book: Book, lang: str) -> Report:
    return tournament_report(standing_of(book, own).purse, lang)


def _player(name: str, game: Variant | None, book: Book, lang: str) -> Report:
    return player_report(profile_of(book, name, game), lang)


def _source(request: Request, kind: str) -> tuple[Source, str]:
    """With the address of the page that it is shared from."""
    own = number(request, "id")
    match kind:
        case "evening":
            return partial(_evening, day := str(date_of(request))), url(request, "evening", day)
        case "year":
            return partial(_year, year := year_of(request)), url(request, "club", year=year)
        case "season" | "final":
            week = number(request, "week") or None
            return partial(_season, own, week, kind == "final"), url(
                request, "season", own, week=week
            )
        case "match":
            return partial(_match, own), url(request, "match", own)
        case "tournament":
            return partial(_tournament, own), url(request, "tournament", own)
        case "player":
            name = clean_name(request.query_params.get("name", ""))
            return partial(_player, name, chosen_game(request)), url(request, "player", name=name)
    raise BowlNotFound(Text("web.not-found"))


def _report(book: Book, source: Source, lang: str) -> Report:
    return source(book, lang)._replace(archive={})


def _file(book: Book, source: Source, suffix: str, lang: str) -> tuple[str, str | bytes]:
    report = source(book, lang)
    return f"{report.file_name}.{suffix}", report.page(
        lang
    ) if suffix == "html" else report.workbook(lang)


async def share_page(request: Request) -> Response:
    source, back = _source(request, kind := request.path_params["kind"])
    report = await read_long(request, _report, source, language(request))
    return page(request, "share.html", report=report, kind=kind, back=back)


async def _download(request: Request, kind: str, suffix: str) -> Response:
    """In the plain language, so that it is the file that a command writes."""
    source, _ = _source(request, kind)
    return download(*await read_long(request, _file, source, suffix, plain_language(request)))


async def shared_page(request: Request) -> Response:
    return await _download(request, request.path_params["kind"], "html")


async def shared_workbook(request: Request) -> Response:
    return await _download(request, request.path_params.get("kind", "season"), "xlsx")


ROUTES = [
    get("share", share_page, VIEWER),
    get("shared_page", shared_page, VIEWER),
    get("shared_workbook", shared_workbook, VIEWER),
    get("weekly_workbook", shared_workbook, VIEWER),
]
