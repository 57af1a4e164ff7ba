"""A route: an address, what answers it, and who may call it."""

from collections.abc import Awaitable, Callable
from enum import Enum

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bowlgame.web.access import require_scorer
from bowlgame.web.urls import PATHS

Endpoint = Callable[[Request], Awaitable[Response]]


class Permission(Enum):
    ANYONE = "anybody on the network"
    SCORER = "whoever has the scorer's key"


ANYONE, SCORER = Permission.ANYONE, Permission.SCORER


class GuardedRoute(Route):
    def __init__(self, method: str, name: str, endpoint: Endpoint, permission: Permission) -> None:
        async def guarded(request: Request) -> Response:
            if permission is SCORER:
                require_scorer(request)
            return await endpoint(request)

        super().__init__(PATHS[name], guarded, methods=[method], name=name)
        self.permission = permission


def get(name: str, endpoint: Endpoint, permission: Permission) -> GuardedRoute:
    return GuardedRoute("GET", name, endpoint, permission)


def post(name: str, endpoint: Endpoint, permission: Permission) -> GuardedRoute:
    return GuardedRoute("POST", name, endpoint, permission)
