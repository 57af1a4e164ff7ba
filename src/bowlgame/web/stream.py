"""Answering with a stream of server-sent events."""

from contextlib import aclosing

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from bowlgame.limits import MOST_STREAMS
from bowlgame.locale import Text
from bowlgame.web.access import door_of, is_scorer, role_of
from bowlgame.web.feeds import View
from bowlgame.web.refusals import Refusal
from bowlgame.web.site import site_of

_SECONDS_BETWEEN_PINGS = 4


class Stream(EventSourceResponse):
    """Each event is a whole state. Pages also get pings, to notice a dead line."""

    def __init__(self, request: Request, view: View, pings_as_events: bool = False) -> None:
        self.feeds, role = site_of(request).feeds, role_of(request)
        self.is_exempt = door_of(request).keys.is_hosted and is_scorer(request)
        self.states = self.feeds.follow(
            view, lambda state: ServerSentEvent(state).encode(), lambda: role_of(request) >= role
        )
        ping = (lambda: ServerSentEvent("-", event="ping")) if pings_as_events else None
        super().__init__(
            self.states, ping=_SECONDS_BETWEEN_PINGS, ping_message_factory=ping, send_timeout=30
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.feeds.streams >= MOST_STREAMS and not self.is_exempt:
            raise Refusal(503, "limit", Text("web.many-streams", most=MOST_STREAMS))
        self.feeds.streams += 1
        try:
            async with aclosing(self.states):
                await super().__call__(scope, receive, send)
        except TimeoutError:
            pass  # a viewer who stopped reading
        finally:
            self.feeds.streams -= 1
