"""The pages around the matches: start, set-up, evening, history and players."""

from functools import partial
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from bowlgame.book import evenings
from bowlgame.book.clock import tonight
from bowlgame.book.export import csv_export
from bowlgame.book.items import LAST_ID
from bowlgame.book.matches import FIRST_LANE, find_matches, load_summaries
from bowlgame.book.players import regulars
from bowlgame.book.store import Book
from bowlgame.book.variants import house_rules, stored_options, stored_variant
from bowlgame.bowlexception import BowlBookError, BowlNotFound
from bowlgame.club.fines import PRICES, read_prices
from bowlgame.library.gathering import Gatherer, Question
from bowlgame.limits import MOST_NAME_LENGTH, MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.rules.catalogue import CATALOGUE, find_game
from bowlgame.text import printable
from bowlgame.values.dates import readings
from bowlgame.views.describe import option_help
from bowlgame.views.evening import evening_table, prices_json
from bowlgame.views.figures import figure_tables, named_figures, remarks
from bowlgame.web.access import admit_scorer, is_key, require_scorer
from bowlgame.web.refusals import Refusal, language
from bowlgame.web.render import fragment, live_page, page
from bowlgame.web.requests import back_office_of, desk_of, number, scorer_body

_MATCHES_A_PAGE = 40


async def start_page(request: Request) -> Response:
    if "key" in request.query_params:
        if not is_key(request, request.query_params["key"]):
            raise Refusal(401, "no-key", Text("web.wrong-key"))
        response = RedirectResponse("/", 303)  # so that the key leaves the address bar
        admit_scorer(request, response)
        return response

    def load(book: Book) -> dict[str, Any]:
        running = load_summaries(book, find_matches(book, _MATCHES_A_PAGE, only_open=True))
        latest = [match for match in load_summaries(book, find_matches(book, 1)) if match.is_over]
        return {"running": running, "latest": latest, "house": house_rules(book)}

    shelves: dict[str, list[Any]] = {"web.kegeln": [], "web.table-games": [], "web.bowling": []}
    for game in CATALOGUE.values():
        is_table = game.rules.is_table
        shelf = "web.bowling" if game.rules.bowling_marks else "web.kegeln"
        shelves["web.table-games" if is_table else shelf].append(game)
    return page(request, "start.html", shelves=shelves, **await desk_of(request).read(load))


async def setup_page(request: Request) -> Response:
    require_scorer(request)
    game, house = find_game(request.path_params["game"]), request.query_params.get("house")

    def load(book: Book) -> dict[str, Any]:
        variant = next((v for v in house_rules(book) if v.house_name == house), game)
        lane = printable(unquote(request.cookies.get("lane", FIRST_LANE)))
        before = load_summaries(book, find_matches(book, 1, lane=lane))
        stayed = [
            match.names[member]
            for match in before
            if match.date == tonight()
            for member in sorted(m for r in match.results if not r.has_left for m in r.members)
        ]
        known = regulars(book, MOST_PLAYERS)
        return {"variant": variant, "known": known, "lineup": stayed, "lane": lane}

    values = await desk_of(request).read(load)
    rules = values["variant"].rules
    return page(
        request,
        "setup.html",
        options=option_help(values["variant"], language(request)),
        table=rules if rules.is_table else None,
        longest_name=MOST_NAME_LENGTH,
        **values,
    )


def _date(request: Request) -> str:
    text = request.path_params.get("date")
    if text is None:
        return tonight()
    if day := readings(text).get(None):
        return day.isoformat()
    raise BowlNotFound(Text("web.not-found"))


def _dues(date: str, lang: str, book: Book) -> str:
    evening = evenings.load_evening(book, date)
    matches = load_summaries(book, evening.matches)
    return fragment(
        "live/dues.html", lang, evening=evening, table=evening_table(evening, lang), matches=matches
    )


async def evening_page(request: Request) -> Response:
    date = _date(request)

    def load(book: Book) -> dict[str, Any]:
        dates = evenings.evening_dates(book)
        return {
            "date": date,
            "prices": evenings.prices_on(book, date),
            "earlier": max((other for other in dates if other < date), default=None),
            "later": min((other for other in dates if other > date), default=None),
        }

    values = await desk_of(request).read(load)
    return await live_page(request, "evening.html", ("evening", date), _dues, **values)


async def change_prices(request: Request) -> Response:
    body = await scorer_body(request, dict.fromkeys(PRICES, (str,)))
    date, prices = _date(request), read_prices(body)
    await desk_of(request).change(lambda book: evenings.set_prices(book, date, prices))
    return JSONResponse(prices_json(prices))


async def history_page(request: Request) -> Response:
    before = number(request, "before", LAST_ID)
    found = await desk_of(request).read(
        lambda book: load_summaries(book, find_matches(book, _MATCHES_A_PAGE + 1, before))
    )
    shown = found[:_MATCHES_A_PAGE]
    by_evening = [(date, list(matches)) for date, matches in groupby(shown, lambda m: m.date)]
    older = shown[-1].id if len(found) > len(shown) else None
    return page(request, "history.html", evenings=by_evening, older=older)


def _player_figures(question: Question, lang: str, book: Book) -> dict[str, Any]:
    gatherer = Gatherer(question)
    gatherer.add_book(book)
    variant, statistics, others, _ = gatherer.answer()
    with book.reading():
        named = {house.kind: house for house in house_rules(book)}
    variants = [named.get(each.kind, each) for each in (variant, *(other for other, _ in others))]
    return {
        "games": [(f"{each.id} {stored_options(each)}", each) for each in variants],
        "players": named_figures(statistics, lang)[: len(statistics.players)],
        "tables": list(figure_tables(variant, statistics, lang)),
        "remarks": list(remarks(variant, statistics, lang)),
    }


async def players_page(request: Request) -> Response:
    lang, choice = language(request), request.query_params.get("game")
    game, _, options = (choice or "").partition(" ")
    try:
        wanted = stored_variant(game, options or "{}") if choice else None
    except BowlBookError:
        raise BowlNotFound(Text("web.not-found")) from None

    work = partial(_player_figures, Question(wanted, is_exact=bool(choice)), lang)
    return page(request, "players.html", **await back_office_of(request).read(work))


async def download(request: Request) -> Response:
    text = await back_office_of(request).read(partial(csv_export, lang=language(request)))
    headers = {"Content-Disposition": 'attachment; filename="bowlgame.csv"'}
    return Response(text, headers=headers, media_type="text/csv")


ROUTES = [
    Route("/", start_page),
    Route("/new/{game}", setup_page),
    Route("/evening", evening_page),
    Route("/evening/{date}", evening_page),
    Route("/evening/{date}/prices", change_prices, methods=["POST"]),
    Route("/history", history_page),
    Route("/players", players_page),
    Route("/export.csv", download),
]
