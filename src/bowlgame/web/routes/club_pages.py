"""The pages after the matches: evening, history and players."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bowlgame.book import evenings, history
from bowlgame.book.clock import tonight
from bowlgame.book.export import csv_export
from bowlgame.book.items import files_of, newest_imports
from bowlgame.book.matches import load_summaries
from bowlgame.book.results import imported_on
from bowlgame.book.store import Book
from bowlgame.book.variants import house_rules
from bowlgame.bowlexception import BowlNotFound
from bowlgame.club.fines import PRICES, read_prices
from bowlgame.library.gathering import Gatherer, Question
from bowlgame.locale import Text
from bowlgame.values.dates import readings
from bowlgame.views.evening import bill_lines, evening_table, prices_json
from bowlgame.views.figures import figure_tables, named_figures, remarks
from bowlgame.web.refusals import language
from bowlgame.web.render import fragment, live_page, page
from bowlgame.web.requests import back_office_of, chosen_game, desk_of, number, scorer_body

_EVENINGS_IN_FULL = 3
_MOST_IMPORTED_SHOWN = 500
_IMPORTS_SHOWN = 300


def _date(request: Request) -> str:
    text = request.path_params.get("date") or request.query_params.get("date") or None
    if text is None:
        return tonight()
    if day := readings(text).get(None):
        return day.isoformat()
    raise BowlNotFound(Text("web.not-found"))


def _dues(date: str, lang: str, book: Book) -> str:
    evening = evenings.load_evening(book, date)
    matches = load_summaries(book, history.matches_on(book, date))
    bills = [(guest, bill_lines(guest, evening.prices, lang)) for guest in evening.guests]
    imported = [
        (game, game.played().variant) for game in imported_on(book, date, _MOST_IMPORTED_SHOWN)
    ]
    return fragment(
        "live/dues.html",
        lang,
        evening=evening,
        bills=bills,
        imported=imported,
        table=evening_table(evening, lang),
        matches=matches,
    )


async def evening_page(request: Request) -> Response:
    date = _date(request)

    def load(book: Book) -> dict[str, Any]:
        return {
            "date": date,
            "prices": evenings.prices_on(book, date),
            "earlier": history.day_before(book, date),
            "later": history.day_after(book, date),
        }

    values = await desk_of(request).read(load)
    return await live_page(request, "evening.html", ("evening", date), _dues, **values)


async def change_prices(request: Request) -> Response:
    body = await scorer_body(request, dict.fromkeys(PRICES, (str,)))
    date, prices = _date(request), read_prices(body)
    await desk_of(request).change(lambda book: evenings.set_prices(book, date, prices))
    return JSONResponse(prices_json(prices))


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
    gatherer = Gatherer(question)
    gatherer.add_book(book)
    variant, statistics, others, _ = gatherer.answer()
    with book.reading():
        named = {house.kind: house for house in house_rules(book)}
    variants = [named.get(each.kind, each) for each in (variant, *(other for other, _ in others))]
    return {
        "games": variants,
        "players": named_figures(statistics, lang)[: len(statistics.players)],
        "tables": list(figure_tables(variant, statistics, lang)),
        "remarks": list(remarks(variant, statistics, lang)),
    }


async def players_page(request: Request) -> Response:
    wanted = chosen_game(request)
    work = partial(_player_figures, Question(wanted, is_exact=bool(wanted)), language(request))
    return page(request, "players.html", **await back_office_of(request).read(work))


async def download(request: Request) -> Response:
    text = await back_office_of(request).read(partial(csv_export, lang=language(request)))
    headers = {"Content-Disposition": 'attachment; filename="bowlgame.csv"'}
    return Response(text, headers=headers, media_type="text/csv")


ROUTES = [
    Route("/evening", evening_page),
    Route("/evening/{date}", evening_page),
    Route("/evening/{date}/prices", change_prices, methods=["POST"]),
    Route("/history", history_page),
    Route("/players", players_page),
    Route("/export.csv", download),
]
