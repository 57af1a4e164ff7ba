"""The public HTTP API, under /api."""

import json
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bowlgame.app.matches import Enter, latest_matches, load_match
from bowlgame.match.log import MatchLog
from bowlgame.match.seat_sheets import sheets_of
from bowlgame.match.stored import StoredMatch
from bowlgame.rules.choose import choose_game, with_house_name
from bowlgame.web.bodies import (
    body_of,
)
from bowlgame.web.feeds import View
from bowlgame.web.requests import number
from bowlgame.web.routes.scoring import NewMatch
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import change_match, read, url
from bowlgame.web.stream import Stream

_PAGE, _LONGEST_PAGE = 50, 200


def snapshot(match: StoredMatch) -> dict[str, Any]:
    log = match.log
    return match.as_json() | {
        "revision": match.revision,
        "turn": log.next_name() if log else None,
        "choices": log.choices() if log else [],
        "sheets": _sheets(log) if log else [],
    }


def _sheets(log: MatchLog) -> list[dict[str, Any]]:
    return [
        {"name": log.seat_name(seat), **vars(sheet), "frames": list(map(vars, sheet.frames))}
        for seat, sheet in enumerate(sheets_of(log))
    ]


async def create_match(request: Request) -> Response:
    body = await body_of(request, NewMatch)
    game = choose_game(body.game, None, body.options)
    variant = with_house_name(game, body.house_name, body.description)
    command = body.command(variant, str(body.lane), request.state.request_id)
    match = await change_match(request, command, snapshot)
    return JSONResponse(match, 201, {"Location": url(request, "api_match", match["id"])})


async def list_matches(request: Request) -> Response:
    most = min(max(number(request, "limit", _PAGE), 1), _LONGEST_PAGE)
    before = number(request, "before") if "before" in request.query_params else None
    found = await read(request, latest_matches, most + 1, before)
    listed = [match.as_json() | {"revision": match.revision} for match in found[:most]]
    if len(found) <= most:
        return JSONResponse(listed)
    following = url(request, "api_matches", limit=most, before=found[most - 1].id)
    return JSONResponse(listed, headers={"Link": f'<{following}>; rel="next"'})


async def show_match(request: Request) -> Response:
    match = number(request, "id")
    return JSONResponse(await read(request, lambda book: snapshot(load_match(book, match))))


async def make_entry(request: Request) -> Response:
    known = {"match": number(request, "id"), "refuses_void": False}
    command = await body_of(request, Enter, **known, request_id=None)
    command = msgspec.structs.replace(command, request_id=request.state.request_id)
    return JSONResponse(await change_match(request, command, snapshot))


async def match_events(request: Request) -> Response:
    match = (await read(request, load_match, number(request, "id"), with_log=False)).id
    view = View(
        ("match", match), "json", lambda book: json.dumps(snapshot(load_match(book, match)))
    )
    return Stream(request, view)


ROUTES = [
    get("api_matches", list_matches, VIEWER),
    post("api_matches", create_match, SCORER),
    get("api_match", show_match, VIEWER),
    post("api_entries", make_entry, SCORER),
    get("api_events", match_events, VIEWER),
]
