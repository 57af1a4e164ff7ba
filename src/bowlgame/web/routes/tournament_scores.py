"""A tournament's scores: the grid, roll-offs, and a file."""

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.tournaments import setup
from bowlgame.app.tournaments.scores import EnterScores, RollOff, SetAside
from bowlgame.bowlexception import BowlNotFound
from bowlgame.files.tournament import entrant_form
from bowlgame.locale import Text
from bowlgame.tournament.record import Spot
from bowlgame.views import tournament
from bowlgame.views.tournament_pages import grid_of
from bowlgame.web.bodies import Fields, body_of
from bowlgame.web.reader import language
from bowlgame.web.refusals import bad_request
from bowlgame.web.render import done, fragment
from bowlgame.web.requests import number
from bowlgame.web.routes.import_pages import uploaded
from bowlgame.web.routes.tournament_pages import showing, standing_in, tournament_page
from bowlgame.web.routes.tournament_setup import doing
from bowlgame.web.routing import SCORER, get, post
from bowlgame.web.site import change, read_long, url


class ScoresForm(Fields, kw_only=True):
    play: str = ""
    """The spots whose next game begins at the lane, as JSON."""


class RollOffForm(Fields, kw_only=True):
    stage: int
    round: int


def _stage(request: Request) -> int:
    if not (stage := number(request, "stage")):
        raise BowlNotFound(Text("web.not-found"))
    return stage - 1


async def grid_page(request: Request) -> Response:
    standing, stage, round_ = await standing_in(request), _stage(request), number(request, "round")
    if not standing.play.record.event.stages[stage:]:
        raise BowlNotFound(Text("web.not-found"))
    grid = grid_of(standing.play, stage, round_ - 1 if round_ else None, language(request))
    at = min(max(number(request, "page"), 1), len(grid.pages))
    return tournament_page(request, "scores", standing, grid=grid, at=at, forms=entrant_form)


async def enter_scores(request: Request) -> Response:
    form, own = await body_of(request, ScoresForm), number(request, "id")
    try:
        spots = msgspec.json.decode(form.play or "[]", type=list[Spot])
    except (msgspec.DecodeError, UnicodeError):
        raise bad_request("web.not-json") from None
    command = EnterScores(own, _stage(request), form.fields, form.shown, spots)
    if match := await change(request, command):
        return JSONResponse({"then": url(request, "scorer", match)})
    return done(request, "web.saved")


async def roll_off(request: Request) -> Response:
    form, own = await body_of(request, RollOffForm), number(request, "id")
    await change(request, RollOff(own, form.stage, form.round, form.fields, form.shown))
    return done(request, "web.saved")


async def preview(request: Request) -> Response:
    shown = await read_long(request, setup.preview, number(request, "id"), await uploaded(request))
    return fragment(request, "live/results.html", views=tournament, **shown._asdict())


async def store(request: Request) -> Response:
    command = setup.StoreUpload(own := number(request, "id"), await uploaded(request))
    request.state.is_confirmed = True  # the preview has shown what it changes
    entrants, scores, _ = await change(request, command)
    then = url(request, "tournament", own)
    return done(request, "tournament.news", then, entrants=entrants, scores=scores)


ROUTES = [
    get("stage_scores", grid_page, SCORER),
    post("stage_scores", enter_scores, SCORER),
    post("roll_off", roll_off, SCORER),
    post("set_aside", doing(SetAside), SCORER),
    get("tournament_import", showing("import"), SCORER),
    post("preview_results", preview, SCORER),
    post("tournament_import", store, SCORER),
]
