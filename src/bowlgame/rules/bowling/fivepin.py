"""Five-pin: bowling at pins of different values, so that not every count can be thrown."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import ClassVar

from bowlgame.rules.base import GUTTER, Action, Shot, Step
from bowlgame.rules.bowling.frames import Bowling, FrameState

PIN_VALUES = (2, 3, 5, 3, 2)
_HEAD_PIN_LEAVE = frozenset({1, 2, 4, 5})
_SPLIT_LEAVES = (frozenset({1, 2, 5}), frozenset({1, 4, 5}))


class FivePin(Bowling):
    letters: ClassVar[Mapping[str, int]] = {
        "HP": 5,
        "H2": 7,
        "HS": 8,
        "C": 10,
        "A": 11,
        "L": 13,
        "R": 13,
    }
    synonyms: ClassVar[Mapping[str, str]] = {"H": "HP", "S": "HS", "C/O": "C"}
    foul_penalty = 15
    fouls_fell_pins = True

    def actions(self, state: FrameState) -> tuple[Action, ...]:
        return _shots_after(state.fallen) if state.frame < self.frames else ()

    def step(self, state: FrameState, action: Shot) -> Step[FrameState]:
        step = super().step(state, action)
        if step.state.at_rack == 0:
            return step
        return step._replace(state=step.state._replace(fallen=(*state.fallen, action.pins)))

    @property
    def pin_values(self) -> tuple[int, ...]:
        return PIN_VALUES

    @property
    def leaves_limit_counts(self) -> bool:
        return self.version >= 2

    def leave_kind(self, first_shot: Shot) -> str | None:
        if first_shot.mark == "HP" or first_shot.standing == _HEAD_PIN_LEAVE:
            return "head_pins"
        is_split = first_shot.mark == "HS" or first_shot.standing in _SPLIT_LEAVES
        return "splits" if is_split else None


@cache
def _shots_after(fallen: tuple[int, ...]) -> tuple[Shot, ...]:
    """Tries every way to share the pins among the earlier shots, the next one and the lane."""
    values = set()
    for felled_by in product(range(len(fallen) + 2), repeat=len(PIN_VALUES)):
        sums = [0] * (len(fallen) + 2)
        for value, shot in zip(PIN_VALUES, felled_by, strict=True):
            sums[shot] += value
        if tuple(sums[:-2]) == fallen:
            values.add(sums[-2])
    letters = {} if fallen else FivePin.letters
    return (
        *(Shot(value) for value in sorted(values)),
        Shot(0, GUTTER),
        *(Shot(value, letter) for letter, value in letters.items()),
        *(Shot(value, foul=True) for value in sorted(values)),
    )
