"""Chances and advice. Screens fetch them after a shot is shown, so that no tap waits for them."""

import asyncio

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from bowlgame.app.forecasting import basis_of, models_of
from bowlgame.app.matches import ShowChances, load_match
from bowlgame.app.scorebook import Book
from bowlgame.odds.forecast import advice
from bowlgame.odds.graph import graph_within_budget
from bowlgame.views.chances import FEWEST_GAMES, ChancesView, advice_lines, chances_view
from bowlgame.views.charts import swing_chart
from bowlgame.views.names import short_names
from bowlgame.web.bodies import (
    body_of,
)
from bowlgame.web.reader import language
from bowlgame.web.render import done, fragment
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import bound, change, read, site_of

_MOST_KEPT, _LETTERS_OF_A_NAME = 200, 16
_QUEUE = "chances"


def _chances(book: Book, match_id: int, lang: str) -> ChancesView:
    match = load_match(book, match_id)
    return chances_view(match.require_log(), *models_of(book, match), lang)


async def chances_part(request: Request) -> Response:
    """All screens that ask about one state share one answer."""
    site, lang = site_of(request), language(request)
    match = await read(request, load_match, number(request, "id"), with_log=False)
    if not match.shows_chances:
        return HTMLResponse("")
    key = await read(request, basis_of, match), match.revision, lang
    if key not in site.chances:
        if len(site.chances) >= _MOST_KEPT:
            site.chances.clear()
        work = site.runner.read_long(bound(_chances, match.id, lang), _QUEUE)
        site.chances[key] = asyncio.ensure_future(work)
    try:
        view = await asyncio.shield(site.chances[key])
    except Exception:
        site.chances.pop(key, None)
        raise
    names = short_names([side.name for side in view.sides], _LETTERS_OF_A_NAME)
    swings = [(name, side.swing) for name, side in zip(names, view.sides, strict=True)]
    chart = swing_chart(swings, lang) if view.sides[0].swing else None
    return fragment(request, "live/chances.html", view=view, names=names, chart=chart)


def _advice(book: Book, match_id: int, lang: str) -> tuple[list[str], bool]:
    """The lines, and whether they rest on enough of the player's own games."""
    match = load_match(book, match_id)
    position = match.require_log().position
    if (index := position.next_seat()) is None or position.rules.is_table:
        return [], True
    seat, (models, field) = position.seats[index], models_of(book, match)
    model = models[position.next_player(seat)]
    best = advice(seat.record, model) if graph_within_budget(position.rules) else {}
    is_known = model is not field and model.games >= FEWEST_GAMES
    return list(advice_lines(seat.record, best, lang)), is_known


async def advice_part(request: Request) -> Response:
    work = bound(_advice, number(request, "id"), language(request))
    lines, is_known = await site_of(request).runner.read_long(work, _QUEUE)
    return fragment(request, "live/advice.html", lines=lines, is_known=is_known)


async def switch_chances(request: Request) -> Response:
    await change(request, await body_of(request, ShowChances, match=number(request, "id")))
    return done(request, "web.saved")


ROUTES = [
    get("chances", chances_part, VIEWER),
    post("chances", switch_chances, SCORER),
    get("advice", advice_part, VIEWER),
]
