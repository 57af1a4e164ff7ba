"""Hausnummer: each shot is a digit, and the player decides on its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from bowlgame.rules.base import GUTTER, Action, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NinePin

PLACES = {"H": 100, "T": 10, "U": 1}


class Number(NamedTuple):
    free: tuple[str, ...]
    digit: int | None = None
    """The digit that waits for its place."""


@dataclass(frozen=True, kw_only=True)
class Hausnummer(NinePin[Number]):
    miss: int = option(0, 0, 9)
    gutter: int = 0

    decisions = tuple(PLACES)
    synonyms: ClassVar[Mapping[str, str]] = {**NinePin.synonyms, "Z": "T", "E": "U"}
    sheet_style = "places"

    def start(self) -> Number:
        return Number(self.decisions)

    def actions(self, state: Number) -> tuple[Action, ...]:
        return self.shots_at(self.pins) if state.free and state.digit is None else state.free

    def step(self, state: Number, action: Action) -> Step[Number]:
        if isinstance(action, Shot):
            digit = self.gutter if action.mark == GUTTER else action.pins or self.miss
            if len(state.free) > 1:
                return Step(Number(state.free, digit), 0)
            return self.step(Number(state.free, digit), state.free[0])
        assert state.digit is not None
        free = tuple(place for place in state.free if place != action)
        return Step(Number(free), state.digit * PLACES[action], True, state.digit)

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        return (1,) * len(PLACES)
