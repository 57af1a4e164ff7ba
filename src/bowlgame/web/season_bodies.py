"""The untyped bodies of the season's forms, whose fields the book still stores as they come."""

from collections.abc import Callable, Mapping
from typing import Any

from starlette.requests import Request

from bowlgame.app.commands import Answer
from bowlgame.app.scorebook import Book
from bowlgame.bowlexception import BowlStaleRevision
from bowlgame.locale import Text
from bowlgame.values.numbers import shown
from bowlgame.web.bodies import _json_object
from bowlgame.web.refusals import bad_request
from bowlgame.web.site import site_of

Shape = Mapping[str, tuple[type, ...]]
"""The keys that a body may have, with their types. `price-*` is any text under such a key."""


_JSON_TYPES = {str: "string", int: "integer", bool: "boolean", list: "array", dict: "object"}


async def scorer_body(request: Request, shape: Shape, *required: str) -> dict[str, Any]:
    """The JSON object of a writing request. A null counts as a missing key."""
    body = await _json_object(request)
    shape = {**shape, "request_id": (str,)}
    families = tuple(key.removesuffix("*") for key in shape if key.endswith("*"))
    shape = {**{key: (str,) for key in body if key.startswith(families)}, **shape}
    for key in (*body, *required):
        if key not in shape:
            raise bad_request("web.unknown-key", name=shown(key), known=list(shape))
        if type(body.get(key)) not in shape[key]:
            raise bad_request("web.wrong-type", name=key, kind=_JSON_TYPES[shape[key][0]])
    return body


def fields_of(body: Mapping[str, Any], family: str) -> dict[str, str]:
    """Those of `price-*`, by what stands for the star."""
    return {key[len(family) :]: text for key, text in body.items() if key.startswith(family)}


def require_as_shown(body: Mapping[str, Any], now: Mapping[str, object]) -> None:
    """Refuses to overwrite a field that has changed since the page, in `was`, showed it."""
    for name, shown_then in body.get("was", {}).items():
        if name in now and now[name] not in (shown_then, body.get(name)):
            raise BowlStaleRevision(Text("web.changed-meanwhile"))


async def change_season_with(request: Request, work: Callable[[Book], Answer]) -> Answer:
    def whole(book: Book) -> tuple[Answer, None]:
        with book.writing():
            return work(book), None

    return await site_of(request).feeds.write(whole)
