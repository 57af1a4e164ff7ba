"""A player's chance of each count at each rack: their own shots, leaning on a prior."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb, exp
from typing import Any, NamedTuple

from bowlgame.engine.record import Move
from bowlgame.rules.base import GUTTER, KRANZ, Rack, Rules, Shot

Chances = dict[Shot, float]

ABILITIES = -8.0, 8.0
"""The ends of the prior's one parameter. Higher is better."""

_PRIOR_SHOTS = 30
"""At each rack, the prior weighs as much as so many shots."""

_KRANZ_AMONG_EIGHTS = 0.12


class Lane(NamedTuple):
    """What a skill is a skill at."""

    is_bowling: bool
    pins: int

    @property
    def usual_ability(self) -> float:
        """An average of about 150 in ten-pin, and of 5.5 pins a shot in Kegeln."""
        return 0.68 if self.is_bowling else 0.45


def lane_of(rules: Rules[Any]) -> Lane:
    return Lane(rules.bowling_marks, sum(rules.pin_values))


@lru_cache(maxsize=4096)
def prior(lane: Lane, ability: float, rack: Rack) -> Chances:
    """In bowling the pins that are left fall off geometrically; in Kegeln they form a hump."""
    standing, is_fresh = rack
    if lane.is_bowling:
        ratio = exp(-ability) * (1 if is_fresh else min(1, (standing / lane.pins / 0.45) ** 0.6))
        likeliest = standing * (ratio > 1)  # so that no power overflows
        return _scaled(
            {
                Shot(standing - left): (left + 1) * ratio ** (left - likeliest)
                for left in range(standing + 1)
            }
        )
    slope = ability - 0.3 * (not is_fresh)
    weights = {
        Shot(n): comb(standing, n) ** 0.8 * exp(slope * (n - standing * (slope > 0)))
        for n in range(standing + 1)
    }
    gutter = 0.25 / (1 + exp(ability)) ** 2
    chances = {shot: (1 - gutter) * chance for shot, chance in _scaled(weights).items()}
    if standing == lane.pins == 9:
        chances[Shot(8, KRANZ)] = chances[Shot(8)] * _KRANZ_AMONG_EIGHTS
        chances[Shot(8)] *= 1 - _KRANZ_AMONG_EIGHTS
    return chances | {Shot(0, GUTTER): gutter}


def _scaled(weights: Chances) -> Chances:
    total = sum(weights.values())
    return {shot: weight / total for shot, weight in weights.items()}


class ShotCounts:
    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self.at: defaultdict[Rack, Counter[Shot]] = defaultdict(Counter)

    def add(self, rules: Rules[Any], moves: Iterable[Move]) -> None:
        """Only what the prior has too: the pins, and in Kegeln a gutter ball or a Kranz."""
        for move in moves:
            if isinstance(shot := move.action, Shot):
                rack = rules.rack(move.before)
                is_kept = not self.lane.is_bowling and (shot.mark == GUTTER or rack.standing == 9)
                self.at[rack][Shot(shot.pins, shot.mark * is_kept)] += 1

    @property
    def total(self) -> int:
        return sum(counts.total() for counts in self.at.values())

    def ability(self, assumed: float, weight: float) -> float:
        """At which the prior fells as many pins, with so many more shots of the assumed one."""

        def mean(ability: float, rack: Rack) -> float:
            return sum(shot.pins * p for shot, p in prior(self.lane, ability, rack).items())

        full = Rack(self.lane.pins, True)
        felled = sum(shot.pins * n for counts in self.at.values() for shot, n in counts.items())
        low, high = ABILITIES
        for _ in range(14):
            middle = (low + high) / 2
            expected = sum(own.total() * mean(middle, rack) for rack, own in self.at.items())
            expected += weight * (mean(middle, full) - mean(assumed, full))
            low, high = (middle, high) if expected < felled else (low, middle)
        return (low + high) / 2


class Model:
    """It never changes, so whatever follows from it can be kept with it."""

    def __init__(
        self, lane: Lane, ability: float, counts: ShotCounts | None = None, games: int = 0
    ) -> None:
        self.lane, self.ability, self.games = lane, ability, games
        self._counts = counts.at if counts else {}
        self._legal: dict[object, Chances] = {}
        self.derived: dict[object, Any] = {}

    def at_rack(self, rack: Rack) -> Chances:
        counts = self._counts.get(rack, Counter())
        usual = prior(self.lane, self.ability, rack)
        return _scaled({shot: counts[shot] + _PRIOR_SHOTS * p for shot, p in usual.items()})

    def next_shot(self, rules: Rules[Any], state: Any) -> Chances:
        """Among the legal ones. A mark that the game lacks counts as its number."""
        actions, rack = rules.actions(state), rules.rack(state)
        key = rack, actions
        if key not in self._legal:
            chances: Chances = defaultdict(float)
            for shot, chance in self.at_rack(rack).items():
                if (legal := shot if shot in actions else Shot(shot.pins)) in actions:
                    chances[legal] += chance
            self._legal[key] = _scaled(chances)
        return self._legal[key]


class Mixture(Model):
    """Several players, any of whom is as likely to throw."""

    def __init__(self, models: Sequence[Model]) -> None:
        ability = sum(model.ability for model in models) / len(models)
        super().__init__(models[0].lane, ability, None, min(model.games for model in models))
        self._models = models

    def at_rack(self, rack: Rack) -> Chances:
        each = [model.at_rack(rack) for model in self._models]
        return {shot: sum(own[shot] for own in each) / len(each) for shot in each[0]}


@lru_cache(maxsize=64)
def mixed(*models: Model) -> Model:
    return Mixture(models) if len(set(models)) > 1 else models[0]
