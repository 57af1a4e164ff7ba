"""What a bowler's leaves cost, found by scoring each game again with one shot made good."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bowlgame.engine.record import Move
from bowlgame.engine.spelling import leaves_split, spell_leave
from bowlgame.odds.forecast import outlook
from bowlgame.odds.skill import Model
from bowlgame.rules.base import SPARE, Rules, Shot

Leave = tuple[int, str, bool]
"""How many stand, which ones if that is known, and whether it is a split."""


@dataclass
class Losses:
    games: int = 0
    faced: Counter[Leave] = field(default_factory=Counter)
    missed: Counter[Leave] = field(default_factory=Counter)
    pins: dict[Leave, float] = field(default_factory=dict)
    strike_gains: list[float] = field(default_factory=list)
    """Of each first shot that was no strike."""


def losses_of(rules: Rules[Any], games: Iterable[Sequence[Move]], model: Model) -> Losses:
    losses = Losses()
    for moves in games:
        losses.games += 1
        for at, move in enumerate(moves):
            if not rules.rack(move.before).fresh or move.step.cleared:
                continue
            losses.strike_gains.append(_gain(rules, moves, at, model))
            if move.step.closes_frame or not isinstance(first := move.action, Shot):
                continue
            standing = rules.rack(move.step.state).standing
            leave = (
                standing,
                spell_leave(first.standing or frozenset()),
                leaves_split(rules, move.before, first),
            )
            losses.faced[leave] += 1
            if moves[at + 1].step.cleared != SPARE:
                losses.missed[leave] += 1
                losses.pins[leave] = losses.pins.get(leave, 0) + _gain(rules, moves, at + 1, model)
    return losses


def _gain(rules: Rules[Any], moves: Sequence[Move], at: int, model: Model) -> float:
    """If that shot had cleared the rack. A fill shot that it earns counts what it is likely to."""
    state, frame = moves[at].before, moves[at].frame
    later = (move.action for move in moves[at:] if move.frame > frame)
    points = 0
    for action in (Shot(rules.rack(state).standing), *later):
        step = rules.step(state, action)
        state, points = step.state, points + step.points
    to_come = outlook(rules, model).mean(state) if rules.actions(state) else 0
    return points + to_come - sum(move.step.points for move in moves[at:])
