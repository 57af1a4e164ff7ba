"""Fußball: two sides share one rack of Abräumen, and whoever clears it scores a goal."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import Rack, Shot, Step, option
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Caption


class Play(NamedTuple):
    side: int
    standing: int
    goals: tuple[int, ...]
    has_scored: bool = False
    """Whether the last shot was a goal."""


@dataclass(frozen=True, kw_only=True)
class Fussball(TableRules[Play]):
    goals: int = option(5, 1, 100)
    ahead: int = option(2, 1, 10)

    def start(self) -> Play:
        return Play(0, self.pins, (0, 0))

    def turn(self, state: Play) -> int | None:
        fewer, more = sorted(state.goals)
        return None if more >= max(self.goals, fewer + self.ahead) else state.side

    def rack(self, state: Play) -> Rack:
        return Rack(state.standing, state.standing == self.pins)

    def step(self, state: Play, action: Shot) -> Step[Play]:
        side, left = state.side, state.standing - action.pins
        goals = tuple(own + (at == side and not left) for at, own in enumerate(state.goals))
        passes = not (left and action.pins)
        return Step(Play(side ^ passes, left or self.pins, goals, not left), 0, passes)

    def scores(self, state: Play) -> tuple[int, ...]:
        return state.goals

    def caption(self, state: Play) -> Caption:
        if state.has_scored:
            return Caption(Text("sheet.goal"), 1 - state.side)
        return Caption(Text("sheet.still-standing", pins=state.standing))
