"""Sargkegeln: whoever throws less than the one before gets a stroke of a coffin."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import GUTTER, Shot, Step, option
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Caption, Coffin


class Coffins(NamedTuple):
    side: int
    strokes: tuple[int, ...]
    out: tuple[int, ...] = ()
    """The sides that are out, the earliest first."""
    previous: tuple[int, int] | None = None
    """The side and the pins that the next shot is compared with."""


@dataclass(frozen=True, kw_only=True)
class Sargkegeln(TableRules[Coffins]):
    strokes: int = option(7, 1, 50)

    two_sides_only = False

    def start(self) -> Coffins:
        return Coffins(0, (0,) * self.sides)

    def turn(self, state: Coffins) -> int | None:
        return state.side if len(state.out) < self.sides - 1 else None

    def step(self, state: Coffins, action: Shot) -> Step[Coffins]:
        thrower, loser = state.side, None
        if action.mark == GUTTER:
            loser = thrower
        elif state.previous and state.previous[1] != action.pins:
            loser = thrower if action.pins < state.previous[1] else state.previous[0]
        strokes = tuple(count + (side == loser) for side, count in enumerate(state.strokes))
        previous = None if action.mark == GUTTER else (thrower, action.pins)
        after = Coffins(self.next_in(thrower, state.out), strokes, state.out, previous)
        if loser is not None and strokes[loser] == self.strokes:
            after = self.without(after, loser)
        return Step(after, 0, True)

    def without(self, state: Coffins, side: int) -> Coffins:
        out = (*state.out, side)
        previous = None if state.previous and state.previous[0] == side else state.previous
        return Coffins(self.next_in(state.side - 1, out), state.strokes, out, previous)

    def is_out(self, state: Coffins, side: int) -> bool:
        return side in state.out

    def scores(self, state: Coffins) -> tuple[int, ...]:
        return state.strokes

    def rank(self, state: Coffins, side: int, score: int) -> int:
        return self.strokes + self.sides - state.out.index(side) if side in state.out else score

    def picture(self, state: Coffins, side: int) -> Coffin:
        return Coffin(state.strokes[side], self.strokes)

    def caption(self, state: Coffins) -> Caption | None:
        if state.previous is None or self.turn(state) is None:
            return None
        side, pins = state.previous
        return Caption(Text("sheet.to-beat", pins=pins), side)
