"""Chances and advice. Screens fetch them after a shot is shown, so that no tap waits for them."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from bowlgame.app.forecasting import models_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import load_match, show_chances
from bowlgame.match.stored import StoredMatch
from bowlgame.odds.forecast import advice
from bowlgame.odds.graph import graph_within_budget
from bowlgame.views.chances import FEWEST_GAMES, ChancesView, advice_lines, chances_view
from bowlgame.web.refusals import language
from bowlgame.web.render import fragment
from bowlgame.web.requests import desk_of, done, number, scorer_body

_MOST_KEPT = 200


def _chances(match_id: int, lang: str, book: Book) -> ChancesView:
    match = load_match(book, match_id)
    return chances_view(match.require_log(), *models_of(book, match), lang)


async def chances_part(request: Request) -> Response:
    """All screens that ask about one state share one answer."""
    match_id, lang, state = number(request, "id"), language(request), request.app.state
    match = await desk_of(request).read(lambda book: load_match(book, match_id, with_log=False))
    if not match.shows_chances:
        return HTMLResponse("")
    key = match.id, match.started, match.revision, lang, *match.names
    if key not in state.chances:
        if len(state.chances) >= _MOST_KEPT:
            state.chances.clear()
        state.chances[key] = asyncio.ensure_future(
            state.forecaster.read(partial(_chances, match_id, lang))
        )
    try:
        view = await asyncio.shield(state.chances[key])
    except Exception:
        state.chances.pop(key, None)
        raise
    return HTMLResponse(fragment("live/chances.html", lang, view=view))


def _advice(match_id: int, lang: str, book: Book) -> tuple[list[str], bool]:
    match = load_match(book, match_id)
    position = match.require_log().position
    if (index := position.next_seat()) is None or position.rules.is_table:
        return [], True
    seat, (models, field) = position.seats[index], models_of(book, match)
    model = models[position.next_player(seat)]
    best = advice(seat.record, model) if graph_within_budget(position.rules) else {}
    return list(
        advice_lines(seat.record, best, lang)
    ), model is not field and model.games >= FEWEST_GAMES


async def advice_part(request: Request) -> Response:
    lang = language(request)
    lines, is_known = await request.app.state.forecaster.read(
        partial(_advice, number(request, "id"), lang)
    )
    return HTMLResponse(fragment("live/advice.html", lang, lines=lines, is_known=is_known))


async def switch_chances(request: Request) -> Response:
    body, match_id = await scorer_body(request, {"on": (bool,)}, "on"), number(request, "id")
    await desk_of(request).write(
        lambda book: show_chances(book, match_id, body["on"]), StoredMatch.as_json
    )
    return done(request, "web.saved")


ROUTES = [
    Route("/matches/{id}/chances", chances_part),
    Route("/matches/{id}/chances", switch_chances, methods=["POST"]),
    Route("/matches/{id}/advice", advice_part),
]
