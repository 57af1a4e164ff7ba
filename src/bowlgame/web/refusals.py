"""Errors as HTTP answers."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from bowlgame.bowlexception import (
    BowlBadOption,
    BowlBookError,
    BowlError,
    BowlNotFound,
    BowlStaleRevision,
)
from bowlgame.club.terms import PRICES
from bowlgame.locale import Text
from bowlgame.web.reader import is_from_page, language

_STATUSES = ((BowlNotFound, 404), (BowlStaleRevision, 409), (BowlBookError, 503))


class Refusal(BowlError):
    """A request that is refused before any match or rule is asked."""

    def __init__(self, status: int, code: str, cause: Text, retry_after: int = 0) -> None:
        super().__init__(cause)
        self.status, self.code, self.retry_after = status, code, retry_after


def as_bowl_error(error: Exception) -> BowlError:
    if isinstance(error, BowlError):
        return error
    if isinstance(error, HTTPException) and error.status_code == 405:
        return Refusal(405, "wrong-method", Text("web.wrong-method"))
    if isinstance(error, HTTPException):
        return BowlNotFound(Text("web.not-found"))
    return Refusal(500, "internal", Text("web.internal"))


def status_of(error: BowlError) -> int:
    if isinstance(error, Refusal):
        return error.status
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 422)


def message_of(request: Request, error: BowlError) -> str:
    # Where the book lies on the laptop is nobody's business on the network.
    shown = BowlError(error._parts[-1]) if isinstance(error, BowlBookError) else error
    if isinstance(error, BowlBadOption) and is_from_page(request):
        shown = BowlError()
        shown._parts = list(map(_with_labels, error._parts))
    return shown.explain(language(request))


def _with_labels(cause: Text | str) -> Text | str:
    """A page names an option or a price by its label, as its user has never seen the key."""
    if isinstance(cause, str):
        return cause
    area = "web.price-" if cause.key == "book.bad-price" else "options."
    is_named = cause.key.startswith("errors.option-") or (
        cause.key == "book.bad-price" and cause.values["name"] in PRICES
    )
    labels = {
        key: Text("web.quoted", text=Text(f"{area}{cause.values[key]}"))
        for key in ("name", "bound")
        if is_named and key in cause.values
    }
    return Text(cause.key, **cause.values | labels)


def error_json(request: Request, error: BowlError) -> JSONResponse:
    body = {"code": error.code, "message": message_of(request, error)}
    return JSONResponse(body, status_of(error), headers_of(error))


def headers_of(error: BowlError) -> dict[str, str]:
    if isinstance(error, Refusal) and error.retry_after:
        return {"Retry-After": str(error.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if status_of(error) == 401 else {}


def bad_request(key: str, /, **values: object) -> Refusal:
    return Refusal(422, "bad-request", Text(key, **values))
