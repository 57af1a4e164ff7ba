"""Places by one figure after another. Those whom none parts share a place."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

Item = TypeVar("Item")


def ranked(
    items: Sequence[Item],
    criteria: Sequence[str],
    figure: Callable[[str, Item, Sequence[Item]], Fraction | int],
) -> list[tuple[int, Item]]:
    """The higher figure is the better. It is told who is level so far, for a head-to-head."""
    if len(items) < 2 or not criteria:
        return [(1, item) for item in items]
    figures = [(-figure(criteria[0], item, items), item) for item in items]
    placed: list[tuple[int, Item]] = []
    for _, level in groupby(sorted(figures, key=itemgetter(0)), itemgetter(0)):
        ahead, tied = len(placed), [item for _, item in level]
        placed += [(ahead + place, item) for place, item in ranked(tied, criteria[1:], figure)]
    return placed
