"""The public HTTP API, under /api."""

import json
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import LAST_ID, find_item
from bowlgame.book.tables.matches import (
    enter,
    find_matches,
    load_match,
    load_summaries,
    start_match,
)
from bowlgame.bowlexception import BowlMatchError
from bowlgame.locale import Text
from bowlgame.match.lineup import make_lineup, read_lane
from bowlgame.match.log import MatchLog
from bowlgame.match.seat_sheets import sheets_of
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.rules.choose import choose_game, with_house_name
from bowlgame.web.refusals import is_from_page
from bowlgame.web.requests import (
    Shape,
    Stream,
    desk_of,
    number,
    request_id_of,
    scorer_body,
)

_PAGE, _LONGEST_PAGE = 50, 200
_NEW_MATCH: Shape = {
    "game": (str,),
    "players": (list,),
    "options": (dict,),
    "house_name": (str,),
    "description": (str,),
    "scotch": (bool,),
    "teams": (dict,),
    "shared_sheet": (bool,),
    "handicaps": (dict,),
    "lane": (str, int),
    "request_id": (str,),
}
_ENTRY: Shape = {"entry": (str, int), "revision": (int,), "seat": (int,), "request_id": (str,)}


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


async def matches(request: Request) -> Response:
    return await (create_match if request.method == "POST" else list_matches)(request)


async def create_match(request: Request) -> Response:
    body = await scorer_body(request, _NEW_MATCH)
    variant = choose_game(body.get("game"), None, body.get("options", {}))
    variant = with_house_name(variant, body.get("house_name", ""), body.get("description", ""))
    names, lineup = make_lineup(
        variant.rules,
        body.get("players", ()),
        body.get("teams"),
        body.get("shared_sheet", False),
        body.get("handicaps"),
        body.get("scotch", False),
    )
    lane, request_id = read_lane(body.get("lane", FIRST_LANE)), request_id_of(body)
    match = await desk_of(request).write(
        lambda book: start_match(book, variant, names, lineup, lane, request_id), snapshot
    )
    return JSONResponse(match, 201, {"Location": f"/api/matches/{match['id']}"})


async def list_matches(request: Request) -> Response:
    most = min(max(number(request, "limit", _PAGE), 1), _LONGEST_PAGE)
    before = number(request, "before", LAST_ID)
    found = await desk_of(request).read(
        lambda book: load_summaries(book, find_matches(book, most + 1, before))
    )
    page = [match.as_json() | {"revision": match.revision} for match in found[:most]]
    if len(found) <= most:
        return JSONResponse(page)
    link = f'</api/matches?limit={most}&before={found[most - 1].id}>; rel="next"'
    return JSONResponse(page, headers={"Link": link})


async def show_match(request: Request) -> Response:
    match_id = number(request, "id")
    return JSONResponse(await desk_of(request).read(lambda b: snapshot(load_match(b, match_id))))


async def make_entry(request: Request) -> Response:
    body = await scorer_body(request, _ENTRY, "entry", "revision")
    match_id, request_id = number(request, "id"), request_id_of(body)

    def change(book: Book) -> StoredMatch:
        # A program may correct a void match. A scorer who taps on has missed that it is void.
        if is_from_page(request) and find_item(book, match_id).is_void:
            raise BowlMatchError(Text("web.is-void"))
        return enter(book, match_id, body["entry"], body["revision"], request_id, body.get("seat"))

    return JSONResponse(await desk_of(request).write(change, snapshot))


async def match_events(request: Request) -> Response:
    match_id = number(request, "id")
    await desk_of(request).read(lambda book: load_match(book, match_id, with_log=False))
    return Stream(
        request,
        ("match", match_id),
        "json",
        lambda b: json.dumps(snapshot(load_match(b, match_id))),
    )


ROUTES = [
    Route("/api/matches", matches, methods=["GET", "POST"]),
    Route("/api/matches/{id}", show_match),
    Route("/api/matches/{id}/entries", make_entry, methods=["POST"]),
    Route("/api/matches/{id}/events", match_events),
]
