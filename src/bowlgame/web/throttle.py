"""Limits for a server on the internet, by the visitor's address."""

import ipaddress
import time
from math import ceil

from starlette.requests import Request

from bowlgame.locale import Text
from bowlgame.web.refusals import Refusal

_MOST_ADDRESSES = 10_000


class Throttle:
    """An address may use up an allowance at once, which then comes back at a steady rate."""

    def __init__(self, allowance: float, seconds_to_refill: float) -> None:
        self._refill, self._seconds_each = seconds_to_refill, seconds_to_refill / allowance
        self._full_at: dict[str, float] = {}

    def require_room(self, request: Request) -> None:
        used = self._full_at.get(_address(request), 0) - time.monotonic()
        if (wait := used + self._seconds_each - self._refill) > 0:
            raise Refusal(429, "too-many", Text("web.too-many", seconds=ceil(wait)), ceil(wait))

    def spend(self, request: Request, amount: float = 1) -> None:
        address, now = _address(request), time.monotonic()
        before = max(self._full_at.pop(address, 0), now)
        self._full_at[address] = before + amount * self._seconds_each
        if len(self._full_at) > _MOST_ADDRESSES:
            del self._full_at[next(iter(self._full_at))]


def _address(request: Request) -> str:
    """One connection to the internet has a whole block of IPv6 addresses."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or int(address) >> 64)
