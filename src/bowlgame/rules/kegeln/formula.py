"""A fixed number of shots that are combined: added, taken off, multiplied or divided by."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bowlgame.limits import MOST_POINTS
from bowlgame.locale import Text
from bowlgame.rules.base import GUTTER, Action, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NinePin, is_among
from bowlgame.rules.words import counts, read_steps, worded

_SIGNS = str.maketrans("-*/", "−×÷")
_NO_FLOOR = -9999


class Sum(NamedTuple):
    thrown: int
    value: int | None
    """None until a shot has counted, so that a product starts with its first factor."""


@dataclass(frozen=True, kw_only=True)
class Formula(NinePin[Sum]):
    """A gutter ball is never the better shot: it adds 0, takes off all nine, and is no factor."""

    steps: str = worded("+,+,+,+,+", read_steps, "+, -, *, /, +2, -3 …")
    least: int = option(_NO_FLOOR, _NO_FLOOR, 9999)
    wipes: str = counts()

    @cached_property
    def _steps(self) -> list[tuple[str, int]]:
        return [(step[0], int(step[1:] or 1)) for step in self.steps.split(",")]

    def start(self) -> Sum:
        return Sum(0, None)

    def actions(self, state: Sum) -> tuple[Action, ...]:
        return self.shots_at(self.pins) if state.thrown < len(self._steps) else ()

    def step(self, state: Sum, action: Shot) -> Step[Sum]:
        value = None if is_among(action, self.wipes) else self._combined(state, action)
        points = (value or 0) - (state.value or 0)
        return Step(Sum(state.thrown + 1, value), points, True, self.worth(action))

    def _combined(self, state: Sum, shot: Shot) -> int | None:
        (sign, weight), value, pins = self._steps[state.thrown], state.value, self.worth(shot)
        if sign == "+":
            return (value or 0) + weight * pins
        if sign == "-":
            taken = self.pins if shot.mark == GUTTER else pins
            left = (value or 0) - weight * taken
            return left if self.least == _NO_FLOOR else max(self.least, left)
        if shot.mark == GUTTER:
            return value
        if sign == "*":
            return pins if value is None else value * pins
        return value and abs(value) // (pins or 1) * (1 if value > 0 else -1)

    def fault(self) -> Text | None:
        best, largest = max(self.pins, self.kranz), max(self.least, 1)
        for sign, weight in self._steps:
            if sign == "*":
                largest *= best
            elif sign != "/":
                largest += best * weight
        if largest > MOST_POINTS:
            return Text("errors.too-many-points", most=MOST_POINTS)
        never_counts = all(is_among(Shot(pins), self.wipes) for pins in range(1, self.pins + 1))
        return Text("errors.nothing-counts") if never_counts or set(self.steps) <= {*"/,"} else None

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        return (1,) * len(self._steps)

    def heading(self, frame: int) -> str:
        sign, weight = self._steps[frame]
        return f"{frame + 1}{sign.translate(_SIGNS)}" + (f"×{weight}" if weight > 1 else "")


class Pair(NamedTuple):
    turn: int
    first: int | None = None


@dataclass(frozen=True, kw_only=True)
class Zwillinge(NinePin[Pair]):
    turns: int = option(4, 1, 100)
    unequal: int = option(-1, -100, 100)

    def start(self) -> Pair:
        return Pair(0)

    def actions(self, state: Pair) -> tuple[Action, ...]:
        return self.shots_at(self.pins) if state.turn < self.turns else ()

    def step(self, state: Pair, action: Shot) -> Step[Pair]:
        pins = self.worth(action)
        if state.first is None:
            return Step(Pair(state.turn, pins), 0, False, pins)
        return Step(
            Pair(state.turn + 1), pins**2 if pins == state.first else self.unequal, True, pins
        )

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        return (2,) * self.turns
