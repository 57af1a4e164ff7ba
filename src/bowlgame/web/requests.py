"""Reading what a request brings, within limits, and answering with a stream."""

import asyncio
import json
import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import aclosing
from datetime import date
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlBadOption, BowlBookError, BowlNotFound, BowlStaleRevision
from bowlgame.limits import (
    MOST_BODY_BYTES,
    MOST_BODY_SECONDS,
    MOST_DAYS_AHEAD,
    MOST_REQUEST_ID_LENGTH,
    MOST_STREAMS,
    MOST_UPLOAD_BYTES,
    MOST_UPLOAD_SECONDS,
)
from bowlgame.locale import Text, say
from bowlgame.rules.stored import game_of_choice
from bowlgame.rules.variant import Variant
from bowlgame.values.clock import tonight
from bowlgame.values.dates import read_date
from bowlgame.values.numbers import shown
from bowlgame.web.access import require_scorer
from bowlgame.web.back_office import BackOffice
from bowlgame.web.desk import Desk, Topic
from bowlgame.web.refusals import Refusal, language

Shape = Mapping[str, tuple[type, ...]]
"""The keys that a body may have, with their types. `price-*` is any text under such a key."""

_SECONDS_BETWEEN_PINGS = 4
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean", list: "array", dict: "object"}


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def back_office_of(request: Request) -> BackOffice:
    back_office: BackOffice = request.app.state.back_office
    return back_office


def bad_request(key: str, /, **values: object) -> Refusal:
    return Refusal(422, "bad-request", Text(key, **values))


async def scorer_body(request: Request, shape: Shape, *required: str) -> dict[str, Any]:
    """The JSON object of a writing request. A null counts as a missing key."""
    require_scorer(request)
    try:
        body = json.loads(await _limited_body(request, MOST_BODY_BYTES, MOST_BODY_SECONDS))
        if not isinstance(body, dict):
            raise ValueError
    except (ValueError, RecursionError, ClientDisconnect, TimeoutError):
        raise Refusal(400, "bad-request", Text("web.not-json")) from None
    body = {key: value for key, value in body.items() if value is not None}
    families = tuple(key.removesuffix("*") for key in shape if key.endswith("*"))
    shape = {**{key: (str,) for key in body if key.startswith(families)}, **shape}
    for key in (*body, *required):
        if key not in shape:
            raise bad_request("web.unknown-key", name=shown(key), known=list(shape))
        if type(body.get(key)) not in shape[key]:
            raise bad_request("web.wrong-type", name=key, kind=_JSON_TYPES[shape[key][0]])
    return body


async def scorer_upload(request: Request) -> bytes:
    require_scorer(request)
    try:
        return await _limited_body(request, MOST_UPLOAD_BYTES, MOST_UPLOAD_SECONDS)
    except (ClientDisconnect, TimeoutError):
        raise Refusal(400, "bad-request", Text("web.upload-failed")) from None


async def _limited_body(request: Request, most: int, seconds: int) -> bytes:
    too_large = Refusal(413, "limit", Text("web.large-body", most=most))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async with asyncio.timeout(seconds):
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
    return bytes(body)


def request_id_of(body: Mapping[str, Any]) -> str | None:
    request_id: str | None = body.get("request_id")
    is_fit = not request_id or (
        request_id.isprintable() and len(request_id) <= MOST_REQUEST_ID_LENGTH
    )
    if not is_fit:
        raise bad_request("web.bad-request-id", most=MOST_REQUEST_ID_LENGTH)
    return request_id or None


def fields_of(body: Mapping[str, Any], family: str) -> dict[str, str]:
    """Those of `price-*`, by what stands for the star."""
    return {key[len(family) :]: text for key, text in body.items() if key.startswith(family)}


def require_as_shown(body: Mapping[str, Any], now: Mapping[str, object]) -> None:
    """Refuses to overwrite a field that has changed since the page, in `was`, showed it."""
    for name, shown_then in body.get("was", {}).items():
        if name in now and now[name] not in (shown_then, body.get(name)):
            raise BowlStaleRevision(Text("web.changed-meanwhile"))


def date_of(request: Request) -> str:
    """The date in the path or the query, or else tonight."""
    text = request.path_params.get("date") or request.query_params.get("date")
    try:
        return read_date(text).isoformat() if text else tonight()
    except BowlBadOption as error:
        raise BowlNotFound(error._parts[-1]) from None


def not_far_ahead(day: str) -> str:
    """On a page, a year's typo would hide an entry where nobody looks."""
    if (date.fromisoformat(day) - date.fromisoformat(tonight())).days > MOST_DAYS_AHEAD:
        raise BowlBadOption(Text("club.far-ahead", date=day, most=MOST_DAYS_AHEAD))
    return day


def chosen_game(request: Request) -> Variant | None:
    """The game in the query."""
    choice = request.query_params.get("game")
    try:
        return game_of_choice(choice) if choice else None
    except BowlBookError:
        raise BowlNotFound(Text("web.not-found")) from None


def done(request: Request, key: str, then: str | None = None, /, **values: object) -> Response:
    """The answer to a form: what its page says, and where it goes."""
    answer = {"message": say(key, language(request), **values)}
    return JSONResponse(answer | ({"then": then} if then else {}))


def number(request: Request, name: str, default: int = 0) -> int:
    """A number in the path or the query."""
    text = request.path_params.get(name, request.query_params.get(name))
    if text is None:
        return default
    if not re.fullmatch("[0-9]{1,18}", text):
        status = 404 if name in request.path_params else 422
        code = "not-found" if status == 404 else "bad-request"
        raise Refusal(status, code, Text("web.wrong-type", name=name, kind=_JSON_TYPES[int]))
    return int(text)


class Stream(EventSourceResponse):
    """Server-sent events, each a whole state. Pages also get pings, to notice a dead line."""

    def __init__(
        self,
        request: Request,
        topic: Topic,
        view: Hashable,
        render: Callable[[Book], str],
        pings_as_events: bool = False,
    ) -> None:
        self.desk = desk_of(request)
        self.states = self.desk.follow(topic, view, lambda b: ServerSentEvent(render(b)).encode())
        ping = (lambda: ServerSentEvent("-", event="ping")) if pings_as_events else None
        super().__init__(
            self.states, ping=_SECONDS_BETWEEN_PINGS, ping_message_factory=ping, send_timeout=30
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.desk.streams >= MOST_STREAMS:
            raise Refusal(503, "limit", Text("web.many-streams", most=MOST_STREAMS))
        self.desk.streams += 1
        try:
            async with aclosing(self.states):
                await super().__call__(scope, receive, send)
        except TimeoutError:
            pass  # a viewer who stopped reading
        finally:
            self.desk.streams -= 1
