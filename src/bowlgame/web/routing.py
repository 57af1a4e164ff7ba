"""A route: an address, what answers it, and who may call it."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bowlgame.web.access import heavy_work, member_of, require_role
from bowlgame.web.keys import Role
from bowlgame.web.lapsed_links import end_lapsed_links
from bowlgame.web.urls import PATHS

Endpoint = Callable[[Request], Awaitable[Response]]


NOBODY, VIEWER, MEMBER, SCORER = Role
"""The least that a route asks for. On a club's own network, everybody is a viewer."""

_SECONDS_A_FILE = 10
"""What a download counts for at least, towards a hosted visitor's limit."""


class GuardedRoute(Route):
    def __init__(self, method: str, name: str, endpoint: Endpoint, permission: Role) -> None:
        is_file = "." in PATHS[name]

        async def guarded(request: Request) -> Response:
            require_role(request, permission)
            if member_of(request):
                await end_lapsed_links(request)
                require_role(request, permission)
            with heavy_work(request, _SECONDS_A_FILE) if is_file else nullcontext():
                return await endpoint(request)

        super().__init__(PATHS[name], guarded, methods=[method], name=name)
        self.permission = permission


def get(name: str, endpoint: Endpoint, permission: Role) -> GuardedRoute:
    return GuardedRoute("GET", name, endpoint, permission)


def post(name: str, endpoint: Endpoint, permission: Role) -> GuardedRoute:
    return GuardedRoute("POST", name, endpoint, permission)
