"""Setting a match up, starting it or its rematch, and the scorer's taps."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.house_games import house_game
from bowlgame.app.matches import Enter, StartMatch, candidates, load_match
from bowlgame.app.scorebook import Book
from bowlgame.bowlexception import BowlError
from bowlgame.match.lineup import make_lineup, read_lane
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.rules.choose import choose_game
from bowlgame.rules.variant import Variant
from bowlgame.views.lineup import next_lineup, with_attendance
from bowlgame.web.access import A_YEAR
from bowlgame.web.bodies import Form, body_of
from bowlgame.web.refusals import bad_request
from bowlgame.web.render import page
from bowlgame.web.requests import number
from bowlgame.web.routes.house_games import OptionsForm, game_in_address
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import change_match, read, url


class NewMatch(Form):
    game: str | None = None
    options: dict[str, object] = msgspec.field(default_factory=dict)
    house_name: str = ""
    description: str = ""
    players: list[object] = msgspec.field(default_factory=list)
    teams: dict[str, object] | None = None
    shared_sheet: bool = False
    scotch: bool = False
    handicaps: dict[str, object] | None = None
    lane: str | int = FIRST_LANE

    def command(self, variant: Variant, lane: str, request_id: str | None) -> StartMatch:
        names, lineup = make_lineup(
            variant.rules, self.players, self.teams, self.shared_sheet, self.handicaps, self.scotch
        )
        return StartMatch(variant, names, lineup, lane, None, request_id)


class SetupForm(OptionsForm, kw_only=True):
    lineup: str
    """JSON, with the keys that the API takes."""
    lane: str = FIRST_LANE


class _Started(NamedTuple):
    id: int
    rematch_id: str
    """The same on every phone, so that two of them start one rematch."""
    is_done_with: bool


def _started(match: StoredMatch) -> _Started:
    return _Started(match.id, f"rematch {match.id} {match.started}", match.is_over or match.is_void)


async def setup_page(request: Request) -> Response:
    variant = await game_in_address(request)
    try:
        lane = read_lane(unquote(request.cookies.get("lane", FIRST_LANE)))
    except BowlError:
        lane = FIRST_LANE
    before, marks, known = await read(request, candidates, lane)
    rules, lineup = variant.rules, with_attendance(before, marks) or {"players": []}
    has_teams = not (rules.is_table and rules.one_against_all)
    earlier = lineup if has_teams and lineup.get("teams") else None
    return page(
        request,
        "setup.html",
        variant=variant,
        known=known,
        lane=lane,
        lineup=_as_offered(lineup, variant),
        earlier=earlier,
        has_teams=has_teams,
        needs_teams=has_teams and rules.is_table and rules.two_sides_only,
    )


def _as_offered(lineup: Mapping[str, Any], variant: Variant) -> dict[str, Any]:
    """The teams of the match before hold only if they are asked for."""
    handicaps = {} if variant.rules.is_table else lineup.get("handicaps", {})
    return {"players": lineup["players"], "handicaps": handicaps}


async def start_match(request: Request) -> Response:
    form, chosen = await body_of(request, SetupForm), await game_in_address(request)
    variant = form.variant_of(chosen)
    try:
        body = msgspec.json.decode(form.lineup, type=NewMatch)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise bad_request("web.not-json") from None
    # A change for one match makes it the plain game again.
    variant = chosen if variant.options == chosen.options else variant
    command = body.command(variant, form.lane, request.state.request_id)
    response = _to_scorer(request, await change_match(request, command, _started))
    response.set_cookie("lane", quote(form.lane), A_YEAR)
    return response


def _rematch(book: Book, match_id: int) -> tuple[StartMatch, _Started]:
    match = load_match(book, match_id)
    old = match.variant
    variant = choose_game(old.id, None, old.options)  # under today's rules
    named = variant._replace(house_name=old.house_name, house_text=old.house_text)
    if (kept := house_game(book, old.house_name)) and kept.id == old.id:  # it may have been edited
        named = kept
    command = NewMatch(**next_lineup(match.require_log())).command(named, match.lane, None)
    return command, _started(match)


async def start_rematch(request: Request) -> Response:
    await body_of(request, Form)
    command, started = await read(request, _rematch, number(request, "id"))
    while True:  # a rematch that was started before may be over too
        command = msgspec.structs.replace(command, request_id=started.rematch_id)
        started = await change_match(request, command, _started)
        if not started.is_done_with:
            return _to_scorer(request, started)


def _to_scorer(request: Request, match: _Started) -> Response:
    return JSONResponse({"then": url(request, "scorer", match.id)})


async def tap(request: Request) -> Response:
    """The answer has the revision for a tap that was made before this one was saved."""
    known = {"match": number(request, "id"), "refuses_void": True, "request_id": None}
    asked = await body_of(request, Enter, **known)
    entry = str(asked.entry)
    entry = re.sub(r"(?i)^\s*fix\b", "fix!", entry) if request.state.is_confirmed else entry
    command = msgspec.structs.replace(asked, entry=entry, request_id=request.state.request_id)
    revision = await change_match(request, command, lambda match: match.revision, "results")
    return JSONResponse({"revision": asked.revision + 1 if asked.seat is None else revision})


ROUTES = [
    get("new_match", setup_page, VIEWER),  # without the key, it shows the rules
    post("new_match", start_match, SCORER),
    post("rematch", start_rematch, SCORER),
    post("scorer", tap, SCORER),
]
