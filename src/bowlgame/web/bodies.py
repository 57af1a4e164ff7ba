"""A request's body as a typed value, within limits, and with errors in the reader's language."""

import asyncio
import json
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from starlette.requests import ClientDisconnect, Request

from bowlgame.limits import (
    MOST_BODY_BYTES,
    MOST_BODY_SECONDS,
    MOST_REQUEST_ID_LENGTH,
    MOST_UPLOAD_BYTES,
    MOST_UPLOAD_SECONDS,
)
from bowlgame.locale import Text
from bowlgame.values.dates import Order, read_date
from bowlgame.values.numbers import shown
from bowlgame.web.reader import order_of_dates
from bowlgame.web.refusals import Refusal, bad_request

Body = TypeVar("Body", bound=msgspec.Struct)
Shown = dict[str, object]
"""What the changed fields held when their page was loaded. A form sends it as `was`."""


class Form(msgspec.Struct, kw_only=True):
    """A body that is no command as it stands."""


def prefixed(prefix: str) -> msgspec.Meta:
    """Marks a dictionary that takes all keys with this prefix, such as `price-dues`."""
    return msgspec.Meta(extra={"prefix": prefix})


class Fields(Form, kw_only=True):
    """The texts of a form whose fields all begin with `set-`."""

    fields: Annotated[dict[str, str], prefixed("set-")]
    was: Shown = msgspec.field(default_factory=dict)

    @property
    def shown(self) -> Shown:
        return {name.removeprefix("set-"): value for name, value in self.was.items()}


async def body_of(request: Request, kind: type[Body], /, **known: object) -> Body:
    """From a JSON object, and the fields that the address gives. A null counts as a missing key.

    Any body may have a `request_id`, by which a repeated request counts once, and `confirmed`,
    which answers the question that its command has asked.
    """
    given = await _json_object(request)
    request.state.request_id = _request_id(given.pop("request_id", ""))
    request.state.is_confirmed = given.pop("confirmed", False) is True
    fields = [field for field in msgspec.structs.fields(kind) if field.name not in known]
    values, keys, order = dict(known), [], order_of_dates(request)
    for field in fields:
        if prefix := _prefix_of(field.type):
            keys.append(f"{prefix}*")
            item_type = get_args(get_args(field.type)[0])[1]
            values[field.name] = {
                key.removeprefix(prefix): _typed(key, given.pop(key), item_type)
                for key in list(given)
                if key.startswith(prefix)
            }
        else:
            keys.append(field.name)
    for key in (key for key in given if key not in keys or key.endswith("*")):
        raise bad_request("web.unknown-key", name=shown(key), known=[*keys, "request_id"])
    for field in fields:
        if field.name in given or (field.required and field.name not in values):
            values[field.name] = _typed(field.name, given.get(field.name), field.type, order)
    return kind(**values)


async def upload_of(request: Request, most: int = MOST_UPLOAD_BYTES) -> bytes:
    request.state.request_id, request.state.is_confirmed = None, False
    try:
        return await _limited_body(request, most, MOST_UPLOAD_SECONDS)
    except (ClientDisconnect, TimeoutError):
        raise Refusal(400, "bad-request", Text("web.upload-failed")) from None


def with_prefix(prefix: str, fields: Mapping[str, object]) -> dict[str, object]:
    return {prefix + name: value for name, value in fields.items()}


async def _json_object(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(await _limited_body(request, MOST_BODY_BYTES, MOST_BODY_SECONDS))
        if not isinstance(body, dict):
            raise ValueError
    except (ValueError, RecursionError, ClientDisconnect, TimeoutError):
        raise Refusal(400, "bad-request", Text("web.not-json")) from None
    return {key: value for key, value in body.items() if value is not None}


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


def _request_id(given: object) -> str | None:
    text: str = _typed("request_id", given, str)
    if not text.isprintable() or len(text) > MOST_REQUEST_ID_LENGTH:
        raise bad_request("web.bad-request-id", most=MOST_REQUEST_ID_LENGTH)
    return text or None


def _prefix_of(kind: Any) -> str | None:
    extra = get_args(kind)[1].extra if get_origin(kind) is Annotated else None
    return extra.get("prefix") if extra else None


def _typed(name: str, value: object, kind: Any, order: Order | None = None) -> Any:
    """A date is read as people write it."""
    if date in (kind, *get_args(kind)) and isinstance(value, str):
        return read_date(value, order)
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError):
        schema = msgspec.json.schema(kind)
        if "enum" in schema:
            raise bad_request("web.unknown-key", name=shown(value), known=schema["enum"]) from None
        wanted = schema.get("anyOf", [schema])[0]["type"]
        raise bad_request("web.wrong-type", name=name, kind=wanted) from None
