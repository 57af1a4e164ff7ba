"""From a player's games, with shots or only totals, to their model."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from bowlgame.engine.record import Move
from bowlgame.odds.bounds import possible_totals
from bowlgame.odds.forecast import Outlook
from bowlgame.odds.skill import ABILITIES, Model, ShotCounts, lane_of
from bowlgame.rules.base import Rules

_SHOTS_A_GAME = 17
"""How many shots say as much of a player's ability as one total does."""


class Sample(NamedTuple):
    rules: Rules[Any]
    moves: Sequence[Move]
    total: int


def fit(rules: Rules[Any], games: Iterable[Sample], field: Model | None = None) -> Model:
    """Games at another kind of rack are left out. The field, or the usual player, is one more."""
    lane, totals, count = lane_of(rules), dict[Rules[Any], list[int]](), 0
    counts = ShotCounts(lane)
    for game in (game for game in games if lane_of(game.rules) == lane):
        before = counts.total
        counts.add(game.rules, game.moves)
        if counts.total == before:
            totals.setdefault(game.rules, []).append(game.total)
        count += counts.total > before
    signs = [(field.ability if field else lane.usual_ability, 1.0)]
    for own, scores in totals.items():
        if (ability := ability_for(own, round(fmean(scores), 1))) is not None:
            signs.append((ability, len(scores)))
            count += len(scores)
    if field and not count:
        return field
    abilities, weights = zip(*signs, strict=True)
    ability = fmean(abilities, weights)
    if counts.total:
        ability = counts.ability(ability, _SHOTS_A_GAME * sum(weights))
    return Model(lane, ability, counts, count)


@lru_cache(maxsize=1024)
def ability_for(rules: Rules[Any], average: float) -> float | None:
    """None where an average says nothing of it, as where a good player aims to miss."""
    if (totals := possible_totals(rules)) is None:
        return None
    lane, (low, high) = lane_of(rules), ABILITIES

    def mean(ability: float) -> float:
        return Outlook(rules, Model(lane, ability)).mean(rules.start())

    rise = mean(lane.usual_ability + 0.5) - mean(lane.usual_ability - 0.5)
    if rules.is_race or abs(rise) < 0.5:
        return None
    low, high = (
        (lane.usual_ability, high)
        if (mean(lane.usual_ability) < average) == (rise > 0)
        else (low, lane.usual_ability)
    )
    for _ in range(14):
        middle = (low + high) / 2
        low, high = (middle, high) if (mean(middle) < average) == (rise > 0) else (low, middle)
    lowest, highest = totals
    is_reached = abs(mean((low + high) / 2) - average) <= max(0.5, (highest - lowest) / 50)
    return (low + high) / 2 if is_reached else None
