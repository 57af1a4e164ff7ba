"""Each side's chance to win. A shared win is split, so they add up to 1."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.engine.lanes import lanes_of
from bowlgame.match.points import Place, award
from bowlgame.match.position import Position, Seat
from bowlgame.match.standings import results_of, with_handicap
from bowlgame.odds.forecast import Spread, added, exact_forecast
from bowlgame.odds.simulation import RUNS, Dice
from bowlgame.odds.skill import Model, mixed

Models = Sequence[Model]
"""By player."""

_MOST_LEVEL = 10
"""That more sides than these end level is too unlikely to add."""


class Prospect(NamedTuple):
    chances: list[float]
    error: float = 0
    """Of a simulation: it is within so much of the truth 19 times in 20."""


def prospect_of(position: Position, models: Models, runs: int = RUNS) -> Prospect:
    results = results_of(position)
    still_in = [at for at, result in enumerate(results) if not result.has_left]
    if position.is_over or not still_in:
        firsts = [result.place == 1 for result in results]
        return Prospect([is_first / sum(firsts) for is_first in firsts])
    rules, shares = position.rules, dict.fromkeys(range(len(results)), 0.0)
    if not (rules.is_table or rules.is_race or position.scoring):
        try:
            spreads = [_side_spread(position, models, side) for side in still_in]
            return Prospect(
                list((shares | dict(zip(still_in, _shares(spreads), strict=True))).values())
            )
        except BowlLimitExceeded:
            pass
    dice = Dice()
    run = _at_table if rules.is_table else _in_a_race if rules.is_race else _on_sheets
    outcomes = dice.runs(run(position, models, dice), runs)
    for ranks in outcomes:
        best = min(ranks[side] for side in still_in)
        winners = [side for side in still_in if ranks[side] == best]
        for side in winners:
            shares[side] += 1 / len(winners) / len(outcomes)
    return Prospect(list(shares.values()), len(outcomes) ** -0.5)


def needed_to_win(position: Position) -> tuple[int, int] | None:
    """Once only one sheet is open: its seat, and the final score with which its side wins alone."""
    rules, open_seats = position.rules, _open_seats(position)
    if (
        len(open_seats) != 1
        or rules.is_table
        or rules.is_race
        or position.scoring
        or position.is_over
    ):
        return None
    (seat,), sign = open_seats, -1 if rules.lowest_wins else 1
    totals = {
        at: sign * with_handicap(rules, r.score, r.handicap)
        for at, r in enumerate(results_of(position))
        if not r.has_left
    }
    own = totals.pop(seat.side)
    if not totals:
        return None
    return position.seats.index(seat), seat.score + sign * (max(totals.values()) + 1 - own)


def _open_seats(position: Position) -> list[Seat]:
    return [seat for seat in position.seats if position.present(seat) and not seat.record.is_over]


def _model(position: Position, models: Models, seat: Seat) -> Model:
    return mixed(*(models[player] for player in position.present(seat) or seat.members))


def _side_spread(position: Position, models: Models, side: int) -> Spread:
    """Turned so that the highest wins."""
    result, rules = results_of(position)[side], position.rules
    seats = (seat for seat in _open_seats(position) if seat.side == side)
    to_come = (
        exact_forecast(s.record, _model(position, models, s)).shifted(-s.score) for s in seats
    )
    lowest, chances = reduce(
        added, to_come, Spread(with_handicap(rules, result.score, result.handicap), [1.0])
    )
    return (
        Spread(1 - lowest - len(chances), chances[::-1])
        if rules.lowest_wins
        else Spread(lowest, chances)
    )


def _shares(spreads: list[Spread]) -> list[float]:
    """For each score, a polynomial counts how many of the others are level and none above."""
    first = max(spread.lowest for spread in spreads)  # nobody wins with less
    size = max(low + len(own) for low, own in spreads) - first
    level = [(own[first - low :] + [0.0] * size)[:size] for low, own in spreads]
    below = [
        list(accumulate(row, initial=sum(own[: first - low])))
        for row, (low, own) in zip(level, spreads, strict=True)
    ]
    shares = []
    for side, own in enumerate(level):
        terms = [own]
        for other in set(range(len(spreads))) - {side}:
            zeros = [0.0] * size
            terms = [
                [
                    a * under + b * equal
                    for a, b, under, equal in zip(
                        same, fewer, below[other], level[other], strict=False
                    )
                ]
                for same, fewer in zip([*terms, zeros], [zeros, *terms], strict=True)
            ][:_MOST_LEVEL]
        shares.append(sum(sum(term) / count for count, term in enumerate(terms, 1)))
    return [share / sum(shares) for share in shares]


def _at_table(position: Position, models: Models, dice: Dice) -> Callable[[], list[int]]:
    rules, start = position.rules, position.seats[0].record.state
    own = [_model(position, models, seat) for seat in position.seats]

    def run() -> list[int]:
        *_, last = dice.play(rules, start, own)
        return [
            rules.rank(last.state, side, rules.side_score(last.state, side, 0))
            for side in range(len(own))
        ]

    return run


def _in_a_race(position: Position, models: Models, dice: Dice) -> Callable[[], list[int]]:
    """Whoever needs the fewest turns wins, and among those whoever throws first."""
    up = position.seats[position.next_seat() or 0]
    seats = [(seat, [_model(position, models, seat)]) for seat in _open_seats(position)]

    def run() -> list[int]:
        def arrival(seat: Seat, model: list[Model]) -> tuple[int, int, int]:
            turns = sum(
                step.closes_frame for step in dice.play(position.rules, seat.record.state, model)
            )
            return (
                -1 if seat is up and turns == 1 else seat.turn + turns,
                position.seats.index(seat),
                seat.side,
            )

        *_, winner = min(arrival(*each) for each in seats)
        return [int(side != winner) for side in range(len(position.sides))]

    return run


def _on_sheets(position: Position, models: Models, dice: Dice) -> Callable[[], list[int]]:
    rules, open_seats = position.rules, _open_seats(position)
    handicaps = dict(enumerate(position.handicaps))
    thrown = [[lane.pins for lane in lanes_of(rules, seat.record.moves)] for seat in position.seats]
    starts = [
        with_handicap(rules, result.score, result.handicap) for result in results_of(position)
    ]

    def run() -> list[int]:
        totals, places = list(starts), [list[Place]() for _ in starts]
        for seat, begun in zip(position.seats, thrown, strict=True):
            lanes, points = [*begun, *([0] if not seat.record.in_frame else [])] or [0], 0
            for step in (
                dice.play(rules, seat.record.state, [_model(position, models, seat)])
                if seat in open_seats
                else ()
            ):
                points, lanes[-1] = points + step.points, lanes[-1] + step.points
                lanes += [0] if step.closes_frame else []
            points = rules.final_score(seat.record.points + points, seat.record.fouls) - seat.score
            totals[seat.side] += points
            total = with_handicap(rules, seat.score + points, handicaps.get(seat.members[0], 0))
            places[seat.side].append(Place([total], lanes[:-1] if rules.volle_shots else []))
        if not position.scoring:
            return [total if rules.lowest_wins else -total for total in totals]
        home, guests = award(position.scoring, places[0], places[1], rules.lowest_wins).points
        return [int(home < guests), int(guests < home)]

    return run
