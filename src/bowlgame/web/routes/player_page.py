"""One player's page: their trend, bests, costs, opponents and splits, and pasting new games."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bowlgame.app import diagnosis
from bowlgame.app.pasting import keep_pasted, read_pasted
from bowlgame.app.statistics import Collector, Question
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.results import doubled_games
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.model.result import ResultRow
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import game_of_choice
from bowlgame.rules.variant import Variant
from bowlgame.stats.report import Settings
from bowlgame.values.dates import read_date
from bowlgame.views import diagnosis as views
from bowlgame.web.refusals import language
from bowlgame.web.render import page
from bowlgame.web.requests import (
    back_office_of,
    chosen_game,
    done,
    not_far_ahead,
    request_id_of,
    scorer_body,
)


def _figures(
    name: str, wanted: Variant | None, title: str | None, lang: str, book: Book
) -> dict[str, Any]:
    collector = Collector(Question(wanted, is_exact=bool(wanted), keeps_games=True, player=name))
    collector.add_book(book)
    answer = collector.answer()
    variant, own = answer.variant, diagnosis.games_of_player(answer.games, name)
    name = next((game.player for game in own if game.player), name)
    figures = diagnosis.statistics_of(variant, own, Settings()).all
    costs = diagnosis.costs_of(variant, own, diagnosis.field_rate(answer.statistics))
    split = title and views.split_table(
        title, diagnosis.split_by(variant, own, title, Settings()), lang
    )
    return {
        "name": name,
        "variant": variant,
        "games": [variant, *(other for other, _ in answer.others)],
        "figures": figures,
        "trend": views.daily_averages(own),
        "costs": costs and views.costs_table(name, costs, lang),
        "gains": list(views.gains(costs, lang)) if costs else [],
        "bests": views.bests_table(variant, own, figures, lang),
        "opponents": views.opponents_table(
            diagnosis.head_to_head(variant, answer.games, name), lang
        ),
        "titles": diagnosis.titles_in(own),
        "split": split,
    }


async def player_page(request: Request) -> Response:
    query = request.query_params
    work = partial(
        _figures,
        clean_name(query.get("name", "")),
        chosen_game(request),
        query.get("by"),
        language(request),
    )
    offered = [game for game in CATALOGUE.values() if not game.rules.is_table]
    return page(request, "player.html", offered=offered, **await back_office_of(request).read(work))


async def paste(request: Request) -> Response:
    keys = "name", "game", "date", "games"
    body = await scorer_body(request, dict.fromkeys((*keys, "request_id"), (str,)), *keys)
    variant, name = game_of_choice(body["game"]), clean_name(body["name"])
    rows = read_pasted(variant, body["games"], read_date(body["date"]).isoformat())
    not_far_ahead(max(row.date or "" for row in rows))
    work = partial(_keep, name, rows, request_id_of(body))
    doubts = await back_office_of(request).change(work)
    return done(request, "odds.pasted", count=len(rows), doubts=doubts)


def _keep(name: str, rows: list[ResultRow], request_id: str | None, book: Book) -> list[Text]:
    return doubled_games(book, [keep_pasted(book, name, rows, request_id)])[:1]


ROUTES = [Route("/players/one", player_page), Route("/players/one", paste, methods=["POST"])]
