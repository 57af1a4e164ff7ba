"""One player's page: their trend, bests, costs, opponents and splits, and pasting new games."""

from datetime import date
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.diagnosis import profile_of, split_by, titles_in
from bowlgame.app.pasting import PasteGames, read_pasted
from bowlgame.app.scorebook import Book
from bowlgame.match.lineup import clean_name
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import game_of_choice
from bowlgame.rules.variant import Variant
from bowlgame.stats.report import Settings
from bowlgame.views import diagnosis as views
from bowlgame.web.bodies import (
    Form,
    body_of,
)
from bowlgame.web.reader import language, order_of_dates
from bowlgame.web.render import done, page
from bowlgame.web.requests import chosen_game, not_far_ahead
from bowlgame.web.routing import ANYONE, SCORER, get, post
from bowlgame.web.site import change, read_long


class PasteForm(Form):
    name: str
    game: str
    date: date
    games: str


def _shown(
    book: Book, name: str, game: Variant | None, title: str | None, lang: str
) -> dict[str, Any]:
    """As tables, which are quicker to hand over than the games behind them."""
    name, variant, games, own, figures, costs, opponents = profile_of(book, name, game)
    return {
        "name": name,
        "variant": variant,
        "games": games,
        "figures": figures,
        "trend": views.daily_averages(own),
        "costs": costs and views.costs_table(name, costs, lang),
        "gains": list(views.gains(costs, lang)) if costs else [],
        "bests": views.bests_table(variant, own, figures, lang),
        "opponents": views.opponents_table(opponents, lang),
        "titles": titles_in(own),
        "split": title
        and views.split_table(title, split_by(variant, own, title, Settings()), lang),
    }


async def player_page(request: Request) -> Response:
    query, lang = request.query_params, language(request)
    name, game = clean_name(query.get("name", "")), chosen_game(request)
    shown = await read_long(request, _shown, name, game, query.get("by"), lang)
    offered = [game for game in CATALOGUE.values() if not game.rules.is_table]
    return page(request, "player.html", offered=offered, **shown)


async def paste(request: Request) -> Response:
    form = await body_of(request, PasteForm)
    rows = read_pasted(
        game_of_choice(form.game), form.games, str(form.date), order_of_dates(request)
    )
    not_far_ahead(date.fromisoformat(max(row.date or "" for row in rows)))
    await change(request, PasteGames(form.name, rows))
    return done(request, "odds.pasted", count=len(rows))


ROUTES = [get("player", player_page, ANYONE), post("player", paste, SCORER)]
