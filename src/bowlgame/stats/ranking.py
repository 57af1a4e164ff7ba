"""Places by one figure after another. Those whom none parts share a place."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

Item = TypeVar("Item")
Criterion = TypeVar("Criterion")


def ranked(
    items: Sequence[Item],
    criteria: Sequence[Criterion],
    figure: Callable[[Criterion, Item, Sequence[Item]], Fraction | int | None],
) -> list[tuple[int, Item]]:
    """The higher figure is the better. It is told who is level so far, for a head-to-head.

    A figure that one of those lacks parts none of them.
    """
    if len(items) < 2 or not criteria:
        return [(1, item) for item in items]
    own = [figure(criteria[0], item, items) for item in items]
    if None in own:
        return ranked(items, criteria[1:], figure)
    figures = [(-(each or 0), item) for each, item in zip(own, items, strict=True)]
    placed: list[tuple[int, Item]] = []
    for _, level in groupby(sorted(figures, key=itemgetter(0)), itemgetter(0)):
        ahead, tied = len(placed), [item for _, item in level]
        placed += [(ahead + place, item) for place, item in ranked(tied, criteria[1:], figure)]
    return placed
