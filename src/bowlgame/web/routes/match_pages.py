"""The pages of one match: the scorer's, the board, and the sheet to print."""

from functools import lru_cache, partial
from typing import Any
from urllib.parse import urlencode

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import set_void
from bowlgame.book.tables.matches import lanes_in_use, load_match, match_on, seat_revision
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons import link_of
from bowlgame.book.tables.terms import has_own_fines
from bowlgame.book.tables.typed_matches import throw_off
from bowlgame.bowlexception import BowlError, BowlGameEnds, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.commands import takes_players
from bowlgame.match.events import Throw
from bowlgame.match.lineup import read_lane
from bowlgame.match.log import MatchLog
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.odds.forecast import has_choice
from bowlgame.views import board, duels
from bowlgame.views.draft import DraftRequest, draft_of
from bowlgame.views.keypad import diagram_of, key_for_leave, keypad_of
from bowlgame.views.lineup import next_lineup, ties_shown
from bowlgame.web.access import is_scorer
from bowlgame.web.refusals import language
from bowlgame.web.render import fragment, live_page
from bowlgame.web.requests import desk_of, done, fields_of, number, require_as_shown, scorer_body

_BOXES_ACROSS = 12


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
        "first_box": first,
        "across": _BOXES_ACROSS,
    }


def _scorer(match_id: int, lang: str, book: Book) -> str:
    match = load_match(book, match_id)
    values = _shown(match, lang) | {"record": None, "last_thrower": ""}
    values["link"] = link_of(book, match_id)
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
        else:
            values["rematch"] = _rematch(match, log)
    is_by_seat = match.log and match.log.position.is_side_by_side
    return fragment("live/seats.html" if is_by_seat else "live/scorer.html", lang, **values)


def _seat_scorer(seat: int, match_id: int, lang: str, book: Book) -> str:
    """One lane's phone. It shows nothing of the others, so their shots never move its keys."""
    match = load_match(book, match_id)
    log = match.require_log()
    if not log.position.is_side_by_side or seat >= len(log.position.seats):
        raise BowlNotFound(Text("web.not-found"))
    own = log.position.seats[seat]
    is_up = seat in log.position.seats_up()
    return fragment(
        "live/seat.html",
        lang,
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


def _rematch(match: StoredMatch, log: MatchLog) -> dict[str, Any]:
    """The body of the request. Its id is fixed, so that two phones start one rematch."""
    return next_lineup(log) | {
        "game": match.variant.id,
        "options": match.variant.options,
        "house_name": match.variant.house_name,
        "description": match.variant.house_text,
        "lane": match.lane,
        "request_id": f"rematch {match.id} {match.started}",
    }


def _sheet(match_id: int, lang: str, book: Book) -> str:
    match = load_match(book, match_id)
    typed = (
        [game for game in stored_games(book, match_id) if game.row.entries] if match.typed else []
    )
    return fragment("live/sheet.html", lang, typed=typed, **_shown(match, lang))


def _board(lane: str, lang: str, book: Book) -> str:
    match = match_on(book, lane)
    if match is None:
        return fragment("live/waiting.html", lang, lane=lane)
    return fragment("live/board.html", lang, **_shown(load_match(book, match), lang))


async def scorer_page(request: Request) -> Response:
    match_id = number(request, "id")
    if not is_scorer(request) and "part" not in request.query_params:
        return RedirectResponse(f"/matches/{match_id}", 303)
    seat = number(request, "seat") if "seat" in request.query_params else None
    render = _scorer if seat is None else partial(_seat_scorer, seat)
    return await live_page(request, "scorer.html", ("match", match_id), render, seat)


async def sheet_page(request: Request) -> Response:
    match_id = number(request, "id")
    match, link = await desk_of(request).read(
        lambda book: (load_match(book, match_id, with_log=False), link_of(book, match_id))
    )
    values = {"match": match, "link": link, "ties": ties_shown(match)}
    return await live_page(request, "sheet.html", ("match", match_id), _sheet, **values)


async def board_page(request: Request) -> Response:
    lane = read_lane(request.query_params.get("lane", FIRST_LANE))
    lanes = dict.fromkeys(map(read_lane, await desk_of(request).read(lanes_in_use)))
    home = request.app.state.lan_url or f"http://{request.headers['host']}"
    link = f"{home}/board" + f"?{urlencode({'lane': lane})}" * (lane != FIRST_LANE)
    values = {"lane": lane, "lanes": lanes, "link": link, "qr": _qr_code(link)}
    return await live_page(request, "board.html", ("lane", lane), _board, **values)


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))


async def fix_part(request: Request) -> Response:
    query, lang = request.query_params, language(request)
    match_id, seat, turn, at = (number(request, name) for name in ("id", "seat", "turn", "at"))
    wish = DraftRequest(
        at, query.get("shots"), query.get("was"), query.get("pick", ""), "stays" in query
    )

    def render(book: Book) -> str:
        match = load_match(book, match_id)
        log = match.require_log()
        draft = draft_of(log, seat, turn - 1, wish, lang)
        return fragment("live/fix.html", lang, match=match, draft=draft, seat=seat, turn=turn)

    return HTMLResponse(await desk_of(request).read(render))


async def leave_part(request: Request) -> Response:
    match_id, lang = number(request, "id"), language(request)
    pins = request.query_params.getlist("pin")
    leave = frozenset(pin for pin in range(1, 11) if str(pin) in pins)

    def render(book: Book) -> str:
        log = load_match(book, match_id).require_log()
        if (seat := log.position.next_seat()) is None:
            raise BowlGameEnds(Text("match.over"))
        try:
            key = key_for_leave(log.position.seats[seat].record, leave, lang)
        except BowlError:
            key = None
        return fragment("live/leave.html", lang, key=key)

    return HTMLResponse(await desk_of(request).read(render))


async def void_match(request: Request) -> Response:
    body = await scorer_body(request, {"void": (bool,)}, "void")
    match_id = number(request, "id")

    def change(book: Book) -> StoredMatch:
        set_void(book, match_id, body["void"])
        return load_match(book, match_id)

    return JSONResponse(await desk_of(request).write(change, StoredMatch.as_json))


async def throw_off_match(request: Request) -> Response:
    body = await scorer_body(request, {"pins-*": (str,), "was": (dict,)})
    match_id = number(request, "id")

    def change(book: Book) -> StoredMatch:
        match = load_match(book, match_id, with_log=False)
        require_as_shown(
            body, {f"pins-{n}": c for tie in ties_shown(match) for n, c in tie.items()}
        )
        return throw_off(book, match_id, fields_of(body, "pins-"))

    await desk_of(request).write(change, StoredMatch.as_json)
    return done(request, "web.saved")


ROUTES = [
    Route("/matches/{id}/throw-off", throw_off_match, methods=["POST"]),
    Route("/board", board_page),
    Route("/matches/{id}", sheet_page),
    Route("/matches/{id}/score", scorer_page),
    Route("/matches/{id}/fix", fix_part),
    Route("/matches/{id}/leave", leave_part),
    Route("/matches/{id}/void", void_match, methods=["POST"]),
]
