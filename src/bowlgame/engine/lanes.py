"""The lanes of a game of Sport Kegeln, whether they were entered shot by shot or as results."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bowlgame.engine.record import Move
from bowlgame.rules.base import Rules, Shot
from bowlgame.rules.kegeln.lane_results import LaneResult, lane_result


def lanes_of(rules: Rules[Any], moves: Sequence[Move]) -> list[LaneResult]:
    """Those that have begun; none in any other game."""
    if not rules.volle_shots:
        return []
    lanes = (list(own) for _, own in groupby(moves, lambda move: move.frame))
    return [_lane(own, rules.volle_shots) for own in lanes]


def _lane(moves: list[Move], volle: int) -> LaneResult:
    if isinstance(moves[0].action, str) and (given := lane_result(moves[0].action)):
        return given
    points = [move.step.points for move in moves]
    misses = sum(isinstance(move.action, Shot) and not move.action.pins for move in moves)
    return LaneResult(sum(points[:volle]), sum(points[volle:]), misses)
