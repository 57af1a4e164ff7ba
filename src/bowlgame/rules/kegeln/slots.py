"""After each shot the player decides on its place, and each place has its factor."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import GUTTER, Action, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NinePin
from bowlgame.rules.words import NONE, counts

PLACES = {"H": 100, "T": 10, "U": 1}
_HIGHEST_FACTOR, _MOST_PLACES = 100, 12


class Number(NamedTuple):
    free: tuple[str, ...]
    digit: int | None = None
    """The count that waits for its place."""


@dataclass(frozen=True, kw_only=True)
class Slots(NinePin[Number]):
    factors: tuple[int, ...] = option((1, 2, 3, 4, 5), 1, _HIGHEST_FACTOR)
    strict: str = counts()
    """The factors that score only with that very count."""
    miss: int = option(0, 0, 9)
    gutter: int = option(0, -100, 100)

    decisions = tuple(f"x{factor}" for factor in range(1, _HIGHEST_FACTOR + 1))
    sheet_style = "places"

    @cached_property
    def _factors(self) -> dict[str, int]:
        return {f"x{factor}": factor for factor in self.factors}

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(self._factors)

    def start(self) -> Number:
        return Number(self.places)

    def actions(self, state: Number) -> tuple[Action, ...]:
        return self.shots_at(self.pins) if state.free and state.digit is None else state.free

    def step(self, state: Number, action: Action) -> Step[Number]:
        if isinstance(action, Shot):
            digit = self.gutter if action.mark == GUTTER else self.worth(action) or self.miss
            if len(state.free) > 1:
                return Step(Number(state.free, digit), 0)
            return self.step(Number(state.free, digit), state.free[0])
        assert state.digit is not None
        free, factor = tuple(p for p in state.free if p != action), self._factors[action]
        is_void = str(factor) in self.strict.split(",") and state.digit != factor
        return Step(Number(free), 0 if is_void else state.digit * factor, True, state.digit)

    def fault(self) -> Text | None:
        if not set(self.strict.split(",")) <= {NONE, *map(str, self.factors)}:
            return Text("errors.strict-without-factor")
        is_fit = len(self.factors) == len(set(self.factors)) <= _MOST_PLACES
        return None if is_fit else Text("errors.bad-factors", most=_MOST_PLACES)

    def decision_name(self, decision: str) -> Text:
        return Text("sheet.factor", factor=decision[1:])

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        return (1,) * len(self.places)


class Hausnummer(Slots):
    decisions = tuple(PLACES)
    synonyms: ClassVar[Mapping[str, str]] = {**NinePin.synonyms, "Z": "T", "E": "U"}
    _factors = PLACES

    def decision_name(self, decision: str) -> Text:
        return Text(f"sheet.place-{decision}")
