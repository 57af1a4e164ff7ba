"""Scores and places of the sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.engine.lanes import lanes_of
from bowlgame.match.events import Leave
from bowlgame.match.points import Award, Place, Scoring, award
from bowlgame.match.position import Position, Seat
from bowlgame.odds.bounds import final_bounds
from bowlgame.odds.graph import graph_within_budget
from bowlgame.rules.base import Rules


@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    """Without the handicap."""
    handicap: int
    place: int


class SideResult(NamedTuple):
    """A side's standing with its players as numbers, as the scorebook keeps it."""

    team: str
    members: tuple[int, ...]
    score: int
    handicap: int
    place: int
    has_left: bool

    def standing(self, names: Sequence[str]) -> Standing:
        name = side_name(self.team, self.members, names)
        return Standing(name, self.score, self.handicap, self.place)


def side_name(team: str, members: Sequence[int], names: Sequence[str]) -> str:
    return team or ", ".join(names[member] for member in members)


def with_handicap(rules: Rules[Any], score: int, handicap: int) -> int:
    """A handicap always helps: where the lowest score wins, it is taken off."""
    return score - handicap if rules.lowest_wins else score + handicap


def results_of(position: Position) -> list[SideResult]:
    """In the order of the sides."""
    rate = _rate_at_table if position.rules.is_table else _rate_sheets
    ratings = [rate(position, index) for index in range(len(position.sides))]
    if position.scoring and position.has_begun:
        points = award_of(position).points
        ratings = [r._replace(rank=(-own,)) for r, own in zip(ratings, points, strict=True)]
    ranks = [(rating.has_left, *rating.rank) for rating in ratings]
    return [
        SideResult(
            side.team,
            side.members,
            rating.score,
            rating.handicap,
            1 + sum(other < rank for other in ranks),
            rating.has_left,
        )
        for side, rating, rank in zip(position.sides, ratings, ranks, strict=True)
    ]


def award_of(position: Position) -> Award:
    """As it stands. A lane earns its set point once both have finished it."""
    sides: tuple[list[Place], list[Place]] = [], []
    for seat in position.seats:
        lanes = lanes_of(position.rules, seat.record.moves)[: seat.frames]
        handicap = dict(enumerate(position.handicaps)).get(seat.members[0], 0) if seat.played else 0
        total = with_handicap(position.rules, seat.score, handicap)
        sides[seat.side].append(Place([total], [lane.pins for lane in lanes]))
    return award(position.scoring or Scoring(), *sides, position.rules.lowest_wins)


def ranked(results: Sequence[SideResult], names: Sequence[str]) -> list[Standing]:
    return [result.standing(names) for result in sorted(results, key=lambda r: r.place)]


class _Rating(NamedTuple):
    score: int
    handicap: int
    has_left: bool
    rank: tuple[int | Fraction, ...]
    """The lowest leads."""


def _rate_sheets(position: Position, side: int) -> _Rating:
    rules, seats = position.rules, [seat for seat in position.seats if seat.side == side]
    finished = [seat.record.is_over for seat in seats]
    has_left = not all(finished) and not any(map(position.present, seats))
    scores, handicap = [seat.score for seat in seats], position.sides[side].handicap
    if rules.version >= 2:
        handicap -= _handicaps_not_earned(position, seats)
        for index, seat in enumerate(seats):
            if not (has_left or position.present(seat)) and (worst := _forfeit(seat)) is not None:
                scores[index], finished[index] = worst, True
    score = sum(scores)
    total = with_handicap(rules, score, handicap)
    if rules.lowest_wins:
        # Shots that were never thrown must not win the match.
        has_nothing = not any(seat.frames for seat in seats)
        rank = position.is_over and not all(finished), has_nothing, total
        return _Rating(score, handicap, has_left, rank)
    has_won_race = rules.is_race and any(finished)
    return _Rating(score, handicap, has_left and not has_won_race, (not has_won_race, -total))


def _handicaps_not_earned(position: Position, seats: list[Seat]) -> int:
    """Of those who left before they threw."""
    gone = {member for seat in seats for member in seat.members} & position.gone
    idle = gone - {played.player for seat in seats for played in seat.played} if gone else ()
    return sum(own for player, own in enumerate(position.handicaps) if player in idle)


def _forfeit(seat: Seat) -> int | None:
    """Where the lowest score wins, a team counts its leaver's missing shots as the worst."""
    rules = seat.record.rules
    return (
        final_bounds(seat.record)[1] if rules.lowest_wins and graph_within_budget(rules) else None
    )


def _rate_at_table(position: Position, side: int) -> _Rating:
    seat = position.seats[side]
    has_left = not position.present(seat) and not _was_out_before_leaving(position, side)
    return _Rating(
        seat.score, 0, has_left, (position.rules.rank(seat.record.state, side, seat.score),)
    )


def _was_out_before_leaving(position: Position, side: int) -> bool:
    seat = position.seats[side]
    left_at = max(
        moment
        for moment, happening in enumerate(position.timeline)
        if isinstance(happening, Leave) and happening.player in seat.members
    )
    earlier = (p for other in position.seats for p in other.played if p.moment < left_at)
    return any(position.rules.is_out(played.move.step.state, side) for played in earlier)
