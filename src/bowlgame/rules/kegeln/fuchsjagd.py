"""Fuchsjagd: the fox runs for a target, and the hunters try to pass it."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import Shot, Step, option
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Caption, Track


class Chase(NamedTuple):
    fox: int
    hunters: int
    fox_shots: int
    """How often the fox throws before the next hunter."""


@dataclass(frozen=True, kw_only=True)
class Fuchsjagd(TableRules[Chase]):
    target: int = option(31, 1, 1000)
    head_start: int = option(2, 1, 20)

    one_against_all = True

    def start(self) -> Chase:
        return Chase(0, 0, self.head_start)

    def turn(self, state: Chase) -> int | None:
        if state.fox >= self.target or state.hunters > state.fox:
            return None
        return 0 if state.fox_shots else 1

    def step(self, state: Chase, action: Shot) -> Step[Chase]:
        if state.fox_shots:
            after = Chase(state.fox + self.worth(action), state.hunters, state.fox_shots - 1)
        else:
            after = Chase(state.fox, state.hunters + self.worth(action), 1)
        return Step(after, 0, self.turn(after) != self.turn(state))

    def scores(self, state: Chase) -> tuple[int, ...]:
        return state.fox, state.hunters

    def picture(self, state: Chase, side: int) -> Track:
        return Track(self.scores(state)[side], self.target, "hunters" if side else "fox")

    def caption(self, state: Chase) -> Caption:
        return Caption(Text("sheet.target", target=self.target))
