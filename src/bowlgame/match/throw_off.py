"""Stechen: sides that share a place throw again, and the higher count ranks first."""

from collections.abc import Mapping, Sequence

from bowlgame.match.standings import SideResult

Rounds = Mapping[int, Sequence[int]]
"""By side, its count in each round."""


def after_throw_off(places: Sequence[int], rounds: Rounds) -> list[int]:
    """It holds only where all who share a place have thrown, which a correction may undo."""
    settled = list(places)
    for side in rounds.keys() & range(len(places)):
        rivals = [other for other, place in enumerate(places) if place == places[side]]
        if all(rival in rounds for rival in rivals):
            settled[side] += sum(_beats(rounds[rival], rounds[side]) for rival in rivals)
    return settled


def ties_of(results: Sequence[SideResult]) -> list[list[int]]:
    """The sides that share the first place, and those that share the last."""
    places = {side: result.place for side, result in enumerate(results) if not result.has_left}
    ends = sorted({min(places.values()), max(places.values())}) if places else []
    groups = ([side for side in places if places[side] == end] for end in ends)
    return [group for group in groups if group[1:]]


def _beats(one: Sequence[int], other: Sequence[int]) -> bool:
    return next((a > b for a, b in zip(one, other, strict=False) if a != b), False)
