"""The orders in which seats with sheets of their own take turns. At a table, the rules decide."""

from collections.abc import Callable
from typing import NamedTuple


class Waiting(NamedTuple):
    """A seat that still has to throw."""

    seat: int
    turn: int
    begun_at: int | None
    """The moment of its latest shot, if it is in the middle of a turn."""


def in_rotation(waiting: list[Waiting]) -> list[int]:
    """A begun turn is finished first, the latest first. Then whoever is furthest behind."""
    order = ((1 if at is None else -at, turn, seat) for seat, turn, at in waiting)
    return [min(order)[2]] if waiting else []


def side_by_side(waiting: list[Waiting]) -> list[int]:
    """Everybody has a lane, so all may throw. The one who is furthest behind comes first."""
    return [each.seat for each in sorted(waiting, key=lambda each: each.turn)]


TURN_ORDERS: dict[str, Callable[[list[Waiting]], list[int]]] = {
    "rotation": in_rotation,
    "side-by-side": side_by_side,
}
"""By the name that a lineup stores. Each gives the seats that may throw now."""
