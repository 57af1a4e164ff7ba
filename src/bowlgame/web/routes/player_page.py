"""One player's page: their trend, bests, costs, opponents and splits, and pasting new games."""

import datetime
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app.corrections import NoteGame
from bowlgame.app.diagnosis import profile_of, split_by, titles_in
from bowlgame.app.pasting import PasteGames, read_pasted
from bowlgame.app.scorebook import Book
from bowlgame.app.seasons.tables import league_averages
from bowlgame.match.lineup import clean_name
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import game_of_choice
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import PlayedGame
from bowlgame.stats.report import Settings
from bowlgame.views import diagnosis as views
from bowlgame.views.charts import trend_chart
from bowlgame.views.figures import key_figures
from bowlgame.views.tables import titled
from bowlgame.web.bodies import (
    Form,
    body_of,
)
from bowlgame.web.reader import language, order_of_dates
from bowlgame.web.render import done, page
from bowlgame.web.requests import chosen_game, not_far_ahead, number
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import change, read_long

_GAMES_A_PAGE = 20


class _Listed(NamedTuple):
    key: tuple[int, int] | None
    date: str | None
    total: int
    note: str
    is_of_match: bool


def _listed(game: PlayedGame) -> _Listed:
    is_of_match = game.key is not None and game.source == (game.key[0], "")  # it has no file
    return _Listed(game.key, game.date, game.total, game.note, is_of_match)


class PasteForm(Form):
    name: str
    game: str
    date: datetime.date
    games: str


def _shown(
    book: Book, name: str, game: Variant | None, title: str | None, first: int, lang: str
) -> dict[str, Any]:
    """As tables, which are quicker to hand over than the games behind them."""
    name, variant, games, own, figures, costs, opponents = profile_of(book, name, game)
    return {
        "name": name,
        "variant": variant,
        "games": games,
        "figures": key_figures(variant, figures, lang) if own else [],
        "trend": trend_chart(views.daily_averages(own), lang),
        "played": [_listed(game) for game in own[::-1][first:][:_GAMES_A_PAGE]],
        "further": first + _GAMES_A_PAGE if own[first + _GAMES_A_PAGE :] else None,
        "leagues": titled("odds.leagues", lang, league_averages(book, name)),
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
    first = number(request, "from")
    shown = await read_long(request, _shown, name, game, query.get("by"), first, lang)
    offered = [game for game in CATALOGUE.values() if not game.rules.is_table]
    return page(request, "player.html", offered=offered, **shown)


async def paste(request: Request) -> Response:
    form = await body_of(request, PasteForm)
    rows = read_pasted(
        game_of_choice(form.game), form.games, str(form.date), order_of_dates(request)
    )
    not_far_ahead(datetime.date.fromisoformat(max(row.date or "" for row in rows)))
    await change(request, PasteGames(form.name, rows))
    return done(request, "odds.pasted", count=len(rows))


async def note_game(request: Request) -> Response:
    await change(request, await body_of(request, NoteGame))
    return done(request, "web.saved")


ROUTES = [
    get("player", player_page, VIEWER),
    post("player", paste, SCORER),
    post("game_note", note_game, SCORER),
]
