"""Who a visitor is. On a club's own network anybody may watch; hosted, that needs a link."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.limits import (
    MOST_SECONDS_OF_WORK,
    MOST_WRONG_KEYS,
    SECONDS_OF_A_THROTTLE,
)
from bowlgame.locale import Text
from bowlgame.web.keys import Keys, Role, Visitor
from bowlgame.web.refusals import Refusal
from bowlgame.web.throttle import Throttle

A_YEAR = 365 * 24 * 3600
_TENTHS = 10
"""Work is counted in tenths of a second, and a page costs at least one."""


class Door:
    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.wrong_keys = Throttle(MOST_WRONG_KEYS, SECONDS_OF_A_THROTTLE)
        self.work = Throttle(MOST_SECONDS_OF_WORK * _TENTHS, SECONDS_OF_A_THROTTLE)


def door_of(request: Request) -> Door:
    door: Door = request.app.state.door
    return door


def visitors_of(request: Request) -> list[Visitor]:
    """All that the request has a key or a link for, as those stand now."""
    keys = door_of(request).keys
    cookies = [request.cookies.get(_cookie_name(request, role), "") for role in Role if role]
    cookies.append(getattr(request.state, "bearer", ""))
    own_network = Visitor(Role.NOBODY if keys.is_hosted else Role.VIEWER)
    return [*filter(None, map(keys.holder_of, filter(None, cookies))), own_network]


def role_of(request: Request) -> Role:
    return max(visitor.role for visitor in visitors_of(request))


def member_of(request: Request) -> Visitor | None:
    return next((each for each in visitors_of(request) if each.role is Role.MEMBER), None)


def is_scorer(request: Request) -> bool:
    return role_of(request) is Role.SCORER


def require_role(request: Request, role: Role) -> None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and _holder(request, token.strip()):
        request.state.bearer = door_of(request).keys.cookie_for(token.strip())
    if role_of(request) < role or (role is Role.MEMBER and not member_of(request)):
        inside = "web.no-key" if role is Role.SCORER else "links.needs-own"
        raise Refusal(401, "no-key", Text(inside if role_of(request) else "links.needs-link"))


def admit(request: Request, secret: str, response: Response) -> Visitor:
    if not (holder := _holder(request, secret)):
        raise Refusal(401, "no-key", Text("web.wrong-key"))
    set_cookie(request, holder.role, secret, response)
    return holder


def set_cookie(request: Request, role: Role, secret: str, response: Response) -> None:
    """Each role has its own, so that a further link takes no right away."""
    value = door_of(request).keys.cookie_for(secret)
    response.set_cookie(_cookie_name(request, role), value, A_YEAR, httponly=True, samesite="lax")


def _holder(request: Request, secret: str) -> Visitor | None:
    door = door_of(request)
    if door.keys.is_hosted:
        door.wrong_keys.require_room(request)  # also for a right one, or guessing could go on
    if not (holder := door.keys.holder_of(door.keys.cookie_for(secret))):
        door.wrong_keys.spend(request)
    return holder


def _cookie_name(request: Request, role: Role) -> str:
    # Cookies ignore ports, and one laptop may serve two books.
    return f"{role.name.lower()}-{request.scope['server'][1]}"


def is_throttled(request: Request) -> bool:
    return door_of(request).keys.is_hosted and not is_scorer(request)


@contextmanager
def heavy_work(request: Request, at_least: float = 1 / _TENTHS) -> Iterator[None]:
    """The least is counted first, so that many requests at once cannot all get in."""
    if not is_throttled(request):
        yield
        return
    work, start = door_of(request).work, monotonic()
    work.require_room(request)
    work.spend(request, at_least * _TENTHS)
    try:
        yield
    finally:
        work.spend(request, max(0, monotonic() - start - at_least) * _TENTHS)
