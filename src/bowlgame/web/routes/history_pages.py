"""Looking back: the history, the players, and the downloads."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bowlgame.app.statistics import Collector, Question
from bowlgame.book.exchange.export import csv_export, xlsx_export
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import history
from bowlgame.book.tables.items import files_of, newest_imports
from bowlgame.book.tables.matches import load_summaries
from bowlgame.views.figures import figure_tables, named_figures, remarks
from bowlgame.web.refusals import language
from bowlgame.web.render import download, page
from bowlgame.web.requests import back_office_of, chosen_game, desk_of, number

_EVENINGS_IN_FULL = 3
_IMPORTS_SHOWN = 300


async def history_page(request: Request) -> Response:
    asked = number(request, "year")

    def load(book: Book) -> dict[str, Any]:
        years = history.years_of_play(book)
        year = asked or next(iter(years), 0)
        days = history.days_of(book, year)
        latest = (day.date for day in days[:_EVENINGS_IN_FULL])
        matches = {
            date: load_summaries(book, history.matches_on(book, date)[::-1]) for date in latest
        }
        undated = history.count_undated(book)
        imports = [(item, files_of(book, item.id)) for item in newest_imports(book, _IMPORTS_SHOWN)]
        shown = {"days": days, "matches": matches, "undated": undated, "imports": imports}
        return {"years": years, "year": year, **shown}

    return page(request, "history.html", **await desk_of(request).read(load))


def _player_figures(question: Question, lang: str, book: Book) -> dict[str, Any]:
    collector = Collector(question)
    collector.add_book(book)
    variant, statistics, others, *_ = collector.answer()
    return {
        "games": [variant, *(other for other, _ in others)],
        "players": named_figures(statistics, lang)[: len(statistics.players)],
        "tables": list(figure_tables(variant, statistics, lang)),
        "remarks": list(remarks(variant, statistics, lang)),
    }


async def players_page(request: Request) -> Response:
    wanted = chosen_game(request)
    work = partial(_player_figures, Question(wanted, is_exact=bool(wanted)), language(request))
    return page(request, "players.html", **await back_office_of(request).read(work))


async def download_csv(request: Request) -> Response:
    text = await back_office_of(request).read(partial(csv_export, lang=language(request)))
    return download("bowlgame.csv", text)


async def download_xlsx(request: Request) -> Response:
    return download("bowlgame.xlsx", await back_office_of(request).read(xlsx_export))


ROUTES = [
    Route("/history", history_page),
    Route("/players", players_page),
    Route("/export.csv", download_csv),
    Route("/export.xlsx", download_xlsx),
]
