"""Points between two teams: which comparisons earn what. A level one splits its points."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

Pair = tuple[Fraction, Fraction]
"""The home side's, and the guests'."""

ZERO, ONE = Fraction(0), Fraction(1)
_GUESTS_NEED_OF_FOUR = 15


class Scoring(NamedTuple):
    game_points: Fraction = ZERO
    """For each game, on the teams' totals."""
    series_points: Fraction = ZERO
    duel_points: Fraction = ZERO
    """For the players of one position: game by game, or with `set_points` for all their lanes."""
    set_points: Fraction = ZERO
    rank_points: Fraction = ZERO
    """For ranking all players. The guests take them with `guests_need`, of six a side."""
    guests_need: Fraction = ZERO


class Place(NamedTuple):
    """One place in a line-up."""

    scores: Sequence[int | None]
    """Of each game, with the handicap."""
    lanes: Sequence[int] = ()
    sets: Fraction | None = None
    """As given, where the lanes are not."""

    @property
    def pins(self) -> int:
        return sum(filter(None, self.scores))


class Duel(NamedTuple):
    sets: Pair
    points: Pair
    lanes: list[Pair]
    """The set points of each lane that both have finished."""


class Award(NamedTuple):
    points: Pair
    duels: list[Duel]
    ranking: tuple[int, int]


def award(
    scoring: Scoring,
    home: Sequence[Place],
    guests: Sequence[Place],
    lowest_wins: bool = False,
    level_wins: bool = False,
) -> Award:
    """With `level_wins`, the guests are a mark that the home side only has to reach."""

    def split(
        points: Fraction,
        one: int | Fraction,
        other: int | Fraction,
        sign: int = 1 - 2 * lowest_wins,
    ) -> Pair:
        if one == other and not level_wins:
            return points / 2, points / 2
        return (points, ZERO) if sign * one >= sign * other else (ZERO, points)

    games = [_games(side) for side in (home, guests)]
    totals = [[sum(game) for game in side] for side in games]
    won = [split(scoring.game_points, *game) for game in zip_longest(*totals, fillvalue=0)]
    won.append(split(scoring.series_points, sum(totals[0]), sum(totals[1])))
    duels = []
    if scoring.set_points:
        for one, other in zip_longest(home, guests, fillvalue=Place(())):
            lanes = list(map(partial(split, scoring.set_points), one.lanes, other.lanes))
            sets = _added(lanes)
            if one.sets is not None and other.sets is not None and not any(sets):
                sets = one.sets, other.sets
            by_pins = split(
                scoring.duel_points if one.pins or other.pins else Fraction(0),
                one.pins,
                other.pins,
            )
            points = by_pins if sets[0] == sets[1] else split(scoring.duel_points, *sets, 1)
            duels.append(Duel(sets, points, lanes))
        won += [duel.points for duel in duels]
    elif scoring.duel_points:
        for ours, theirs in zip(*games, strict=False):
            won += [
                split(scoring.duel_points, *duel) for duel in zip_longest(ours, theirs, fillvalue=0)
            ]
    ranking = _ranking(home, guests) if scoring.rank_points else (0, 0)
    if scoring.rank_points:
        size = max(len(home), len(guests))
        share = scoring.guests_need * size * (2 * size + 1) / 78  # six a side share out 78
        has_enough = ranking[1] >= (_GUESTS_NEED_OF_FOUR if size == 4 else share)
        won.append((ZERO, scoring.rank_points) if has_enough else (scoring.rank_points, ZERO))
    return Award(_added(won), duels, ranking)


def positions_of(side: Sequence[Place]) -> list[dict[int, int]]:
    """Each has its scores by game. A substitute takes the first that is free."""
    positions: list[dict[int, int]] = []
    for place in side:
        own = {game: score for game, score in enumerate(place.scores) if score is not None}
        free = [next((each for each in positions if game not in each), None) for game in own]
        if None in free:
            positions.append(own)
        else:
            for position, game in zip(filter(None, free), own, strict=True):
                position[game] = own[game]
    return positions


def _games(side: Sequence[Place]) -> list[list[int]]:
    positions = positions_of(side)
    games = range(max((len(place.scores) for place in side), default=0))
    return [[position.get(game, 0) for position in positions] for game in games]


def _ranking(home: Sequence[Place], guests: Sequence[Place]) -> tuple[int, int]:
    """Between equal results, the guest ranks higher."""
    results = sorted((each.pins, side) for side, own in enumerate((home, guests)) for each in own)
    lowest = 2 * max(len(home), len(guests)) - len(results) + 1
    ranks = list(enumerate((side for _, side in results), lowest))
    return sum(r for r, side in ranks if not side), sum(r for r, side in ranks if side)


def _added(pairs: list[Pair]) -> Pair:
    return sum(filter(None, (p[0] for p in pairs)), ZERO), sum(
        filter(None, (p[1] for p in pairs)), ZERO
    )
