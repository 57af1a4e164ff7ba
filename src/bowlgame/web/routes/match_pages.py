"""The pages of one match: the scorer's, the board, and the sheet to print."""

from typing import Annotated, Any, NamedTuple

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from bowlgame.app.commands import require_as_shown
from bowlgame.app.corrections import VoidItem
from bowlgame.app.matches import (
    has_own_fines,
    lanes_in_use,
    link_of,
    load_match,
    match_on_lane,
    seat_revision,
    stage_link_of,
)
from bowlgame.app.scorebook import Book
from bowlgame.app.seasons.reports import report_of_match
from bowlgame.app.typed_results import ThrowOff, typed_games
from bowlgame.bowlexception import BowlError, BowlGameEnds, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.commands import takes_players
from bowlgame.match.events import Throw
from bowlgame.match.lineup import read_lane
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.odds.forecast import has_choice
from bowlgame.views import board, duels
from bowlgame.views.draft import DraftRequest, draft_of
from bowlgame.views.keypad import diagram_of, key_for_leave, keypad_of
from bowlgame.web.access import door_of, is_scorer
from bowlgame.web.bodies import Form, Shown, body_of, prefixed, with_prefix
from bowlgame.web.feeds import View
from bowlgame.web.qr import qr_svg
from bowlgame.web.reader import language
from bowlgame.web.render import Display, display_of, done, fragment, live_page
from bowlgame.web.requests import number
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import bound, change, home_of, read, site_of, url
from bowlgame.web.urls import Urls

_BOXES_ACROSS = 12
_TYPE_FOR_ONE_SHEET = {"": 26, "small": 39}
"""How many lines each size of type puts on one sheet of paper."""


class ThrowOffForm(Form, kw_only=True):
    counts: Annotated[dict[str, str], prefixed("pins-")]
    was: Shown = msgspec.field(default_factory=dict)


def _shown(match: StoredMatch, lang: str) -> dict[str, Any]:
    """What every view of a match draws from."""
    log = match.log
    rows = board.rows_of(log, lang) if log else []
    reached = board.reached_box(rows)
    first = max(0, min(reached + 2, len(rows[0].boxes) if rows else 0) - _BOXES_ACROSS)
    return {
        "match": match,
        "rows": rows,
        "up": log.next_name() if log else None,
        "table": bool(log) and match.variant.rules.is_table,
        "caption": board.table_caption(log, lang) if log else "",
        "latest": board.latest_entry(log, lang) if log else "",
        "scene": board.scene_of(log) if log else None,
        "teams_playing": duels.team_sheets(log) if log else [],
        "duels": duels,
        "pages": range(0, len(rows[0].boxes) if rows else 0, _BOXES_ACROSS),
        "first_box": first,
        "across": _BOXES_ACROSS,
    }


class EventLink(NamedTuple):
    """The way back from a match to its fixture or its tournament."""

    section: str
    label: str
    for_scorer: str
    for_others: str


def _event_of(book: Book, match: int, url: Urls) -> EventLink | None:
    if link := link_of(book, match):
        week = url("week", link.season, link.week, round=link.round + 1 if link.round else None)
        return EventLink("seasons", "league.to-fixture", week, url("season", link.season))
    if own := stage_link_of(book, match):
        grid = url("stage_scores", own.tournament, own.stage + 1, round=own.round + 1)
        return EventLink(
            "tournaments", "tournament.to-scores", grid, url("tournament", own.tournament)
        )
    return None


def _scorer(book: Book, match_id: int, display: Display) -> str:
    match, lang = load_match(book, match_id), display.lang
    values = _shown(match, lang) | {"record": None, "last_thrower": ""}
    values["link"] = _event_of(book, match_id, display.url)
    values["has_fines"] = has_own_fines(book)
    if log := match.log:
        position = log.position
        throws = (each for each in reversed(position.timeline) if isinstance(each, Throw))
        values["last_thrower"] = next((log.names[throw.player] for throw in throws), "")
        sides = enumerate(position.sides)
        values["teams"] = [s.team for at, s in sides if s.team and takes_players(position, at)]
        values["can_join"] = takes_players(position)
        values["present"] = [log.names[player] for player in position.players_present()]
        if (seat := position.next_seat()) is not None:
            record = position.seats[seat].record
            values |= {
                "record": record,
                "keypad": keypad_of(record, lang),
                "diagram": diagram_of(record),
                "has_choice": has_choice(record),
            }
    is_by_seat = match.log and match.log.position.is_side_by_side
    return display.render("live/seats.html" if is_by_seat else "live/scorer.html", **values)


def _seat_scorer(book: Book, match_id: int, seat: int, display: Display) -> str:
    """One lane's phone. It shows nothing of the others, so their shots never move its keys."""
    match, lang = load_match(book, match_id), display.lang
    log = match.require_log()
    if not log.position.is_side_by_side or seat >= len(log.position.seats):
        raise BowlNotFound(Text("web.not-found"))
    own = log.position.seats[seat]
    is_up = seat in log.position.seats_up()
    return display.render(
        "live/seat.html",
        match=match,
        seat=seat,
        revision=seat_revision(book, match, seat),
        row=board.rows_of(log, lang, seat)[seat],
        name=log.names[own.members[-1]],
        record=own.record,
        is_up=is_up,
        keypad=keypad_of(own.record, lang) if is_up else None,
        latest=board.latest_entry(log, lang, seat),
    )


def _sheet(book: Book, match_id: int, display: Display) -> str:
    match = load_match(book, match_id)
    shown = _shown(match, display.lang)
    lines = (len(shown["rows"]) + 1) * len(shown["pages"])
    size = next((size for size, most in _TYPE_FOR_ONE_SHEET.items() if lines <= most), "tiny")
    typed, link = typed_games(book, match), link_of(book, match_id)
    shown["report"] = report_of_match(book, link) if link and shown["teams_playing"] else None
    return display.render("live/sheet.html", typed=typed, print_size=size, **shown)


def _board(book: Book, lane: str, display: Display) -> str:
    if match := match_on_lane(book, lane):
        return display.render("live/board.html", **_shown(match, display.lang))
    return display.render("live/waiting.html", lane=lane)


async def scorer_page(request: Request) -> Response:
    match, display = number(request, "id"), display_of(request)
    if not is_scorer(request) and "part" not in request.query_params:
        return RedirectResponse(url(request, "match", match), 303)
    seat = number(request, "seat") if "seat" in request.query_params else None
    render = (
        bound(_scorer, match, display)
        if seat is None
        else bound(_seat_scorer, match, seat, display)
    )
    return await live_page(request, "scorer.html", View(("match", match), seat, render))


async def sheet_page(request: Request) -> Response:
    match = await read(request, load_match, number(request, "id"), with_log=False)
    link = await read(request, _event_of, match.id, site_of(request).url)
    view = View(("match", match.id), None, bound(_sheet, match.id, display_of(request)))
    ties = match.throw_off_texts()
    return await live_page(request, "sheet.html", view, match=match, link=link, ties=ties)


async def board_page(request: Request) -> Response:
    lane = read_lane(request.query_params.get("lane", FIRST_LANE))
    values: dict[str, Any] = {"lanes": await read(request, lanes_in_use), "link": None}
    if not (site_of(request).is_alone or door_of(request).keys.is_hosted):  # a TV shows no secret
        link = home_of(request) + url(request, "board", lane=None if lane == FIRST_LANE else lane)
        values |= {"link": link, "qr": qr_svg(link)}
    view = View(("lane", lane), None, bound(_board, lane, display_of(request)))
    return await live_page(request, "board.html", view, lane=lane, **values)


async def fix_part(request: Request) -> Response:
    query, display = request.query_params, display_of(request)
    match_id, seat, turn, at = (number(request, name) for name in ("id", "seat", "turn", "at"))
    asked = DraftRequest(
        at, query.get("shots"), query.get("was"), query.get("pick", ""), "stays" in query
    )

    def render(book: Book) -> str:
        match = load_match(book, match_id)
        draft = draft_of(match.require_log(), seat, turn - 1, asked, display.lang)
        return display.render("live/fix.html", match=match, draft=draft, seat=seat, turn=turn)

    return HTMLResponse(await read(request, render))


async def leave_part(request: Request) -> Response:
    match_id, pins = number(request, "id"), request.query_params.getlist("pin")
    leave = frozenset(pin for pin in range(1, 11) if str(pin) in pins)

    def render(book: Book) -> Response:
        log = load_match(book, match_id).require_log()
        if (seat := log.position.next_seat()) is None:
            raise BowlGameEnds(Text("match.over"))
        try:
            key = key_for_leave(log.position.seats[seat].record, leave, language(request))
        except BowlError:
            key = None
        return fragment(request, "live/leave.html", key=key)

    return await read(request, render)


async def void_match(request: Request) -> Response:
    command = await body_of(request, VoidItem, number=number(request, "id"))
    await change(request, command, lambda book: load_match(book, command.number, with_log=False))
    return done(request, "web.saved")


async def throw_off_match(request: Request) -> Response:
    form, match = await body_of(request, ThrowOffForm), number(request, "id")

    def guard(book: Book) -> None:
        for tie in load_match(book, match, with_log=False).throw_off_texts():
            require_as_shown(form.was, with_prefix("pins-", tie), with_prefix("pins-", form.counts))

    await change(request, ThrowOff(match, form.counts), guard)
    return done(request, "web.saved")


ROUTES = [
    get("board", board_page, VIEWER),
    get("match", sheet_page, VIEWER),
    get("scorer", scorer_page, VIEWER),  # without the key, it leads to the match's sheet
    get("fix", fix_part, VIEWER),
    get("leave", leave_part, VIEWER),
    post("void_match", void_match, SCORER),
    post("throw_off", throw_off_match, SCORER),
]
