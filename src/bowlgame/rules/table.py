"""Table games: one machine for all sides, whose shots affect each other."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from bowlgame.rules.base import GUTTER, Action, Shot, State, Step, option
from bowlgame.rules.ninepin import NINE, NinePin


@dataclass(frozen=True, kw_only=True)
class TableRules(NinePin[State]):
    """A frame is one side's turn. Scores are read from the state, so steps carry no points."""

    sides: int = 2

    picture: ClassVar[Literal["trees", "chase", "coffins"]]
    two_sides_only: ClassVar[bool] = True
    one_against_all: ClassVar[bool] = False
    """Whether everybody but the first player forms the second side."""

    @abstractmethod
    def turn(self, state: State) -> int | None:
        """The side that throws next, or None once the game is over."""

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]: ...

    def ranking(self, state: State) -> tuple[int, ...]:
        """A number for each side: the lowest leads."""
        return tuple(-score for score in self.scores(state))

    def is_out(self, state: State, side: int) -> bool:
        return False

    def without(self, state: State, side: int) -> State:
        """The game after a side has gone home. With two sides, the match simply ends."""
        return state

    def actions(self, state: State) -> tuple[Action, ...]:
        return () if self.turn(state) is None else self.shots_at(self.pins)


class Trees(NamedTuple):
    side: int
    left: tuple[tuple[int, ...], ...]
    """For each side, how often each number from 1 to 9 is still on its tree."""


@dataclass(frozen=True, kw_only=True)
class Tannenbaum(TableRules[Trees]):
    tree: tuple[int, ...] = option((1, 2, 3, 4, 5, 4, 3, 2, 1), 0, 12, length=NINE)

    picture = "trees"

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


class Chase(NamedTuple):
    fox: int
    hunters: int
    fox_shots: int
    """How often the fox throws before the next hunter."""


@dataclass(frozen=True, kw_only=True)
class Fuchsjagd(TableRules[Chase]):
    target: int = option(31, 1, 1000)
    head_start: int = option(2, 1, 20)

    picture = "chase"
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

    picture = "coffins"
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
        after = Coffins(self._next_in(thrower, state.out), strokes, state.out, previous)
        if loser is not None and strokes[loser] == self.strokes:
            after = self.without(after, loser)
        return Step(after, 0, True)

    def without(self, state: Coffins, side: int) -> Coffins:
        out = (*state.out, side)
        previous = None if state.previous and state.previous[0] == side else state.previous
        return Coffins(self._next_in(state.side - 1, out), state.strokes, out, previous)

    def _next_in(self, side: int, out: tuple[int, ...]) -> int:
        following = ((side + offset) % self.sides for offset in range(1, self.sides + 1))
        return next(other for other in following if other not in out)

    def is_out(self, state: Coffins, side: int) -> bool:
        return side in state.out

    def scores(self, state: Coffins) -> tuple[int, ...]:
        return state.strokes

    def ranking(self, state: Coffins) -> tuple[int, ...]:
        return tuple(
            self.strokes + self.sides - state.out.index(side) if side in state.out else count
            for side, count in enumerate(state.strokes)
        )
