"""Tannenbaum: each side crosses the numbers off its tree."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.rules.base import Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NINE
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Tree


class Trees(NamedTuple):
    side: int
    left: tuple[tuple[int, ...], ...]
    """For each side, how often each number from 1 to 9 is still on its tree."""


@dataclass(frozen=True, kw_only=True)
class Tannenbaum(TableRules[Trees]):
    tree: tuple[int, ...] = option((1, 2, 3, 4, 5, 4, 3, 2, 1), 0, 12, length=NINE)

    def start(self) -> Trees:
        return Trees(0, (self.tree, self.tree))

    def turn(self, state: Trees) -> int | None:
        return state.side if all(map(any, state.left)) else None

    def step(self, state: Trees, action: Shot) -> Step[Trees]:
        trees = [list(tree) for tree in state.left]
        for side in (state.side, 1 - state.side):
            if action.pins and trees[side][action.pins - 1]:
                trees[side][action.pins - 1] -= 1
                break
        return Step(Trees(1 - state.side, tuple(map(tuple, trees))), 0, True)

    def scores(self, state: Trees) -> tuple[int, ...]:
        return tuple(sum(self.tree) - sum(tree) for tree in state.left)

    def picture(self, state: Trees, side: int) -> Tree:
        return Tree(self.tree, state.left[side])
