"""Kegeln games that aim at a number, with as many shots as that takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import Action, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NinePin


@dataclass(frozen=True, kw_only=True)
class DreiUndWeniger(NinePin[int]):
    """The state is the score so far."""

    target: int = option(25, 1, 1000)
    most: int = option(3, 1, 100)

    is_race = True

    def start(self) -> int:
        return 0

    def actions(self, state: int) -> tuple[Action, ...]:
        return self.shots_at(self.pins) if state < self.target else ()

    def step(self, state: int, action: Shot) -> Step[int]:
        points = action.pins if action.pins <= self.most else 0
        return Step(state + points, points, not points or state + points >= self.target, points)

    def conflict(self) -> tuple[str, str] | None:
        return ("most", "pins") if self.most > self.pins else None


STOP = "stop"
_CARDS = (2, 3, 4, 7, 8, 9, 10, 11)
_COURT = {"2": "JACK BUBE", "3": "QUEEN DAME", "4": "KING KÖNIG KOENIG", "11": "ACE ASS"}
_BEST_HAND = 21


class Hand(NamedTuple):
    pins: int
    phase: Literal["throwing", "card", "over"]


class SiebzehnUndVier(NinePin[Hand]):
    draws = tuple(map(str, _CARDS))
    decisions = (STOP, *draws)
    synonyms: ClassVar[Mapping[str, str]] = {
        **NinePin.synonyms,
        "STOPP": STOP,
        **{name: value for value, names in _COURT.items() for name in names.split()},
    }
    sheet_style = "racks"

    def decision_name(self, decision: str) -> Text | None:
        if decision == STOP:
            return Text("web.stop")
        return Text(f"sheet.card-{decision}") if decision in _COURT else None

    def start(self) -> Hand:
        return Hand(0, "throwing")

    def actions(self, state: Hand) -> tuple[Action, ...]:
        if state.phase == "throwing":
            return (*self.shots_at(self.pins), STOP)
        return self.decisions[1:] if state.phase == "card" else ()

    def step(self, state: Hand, action: Action) -> Step[Hand]:
        if action == STOP:
            return Step(Hand(state.pins, "card"), 0)
        is_shot = isinstance(action, Shot)
        value = self.worth(action) if isinstance(action, Shot) else int(action)
        # Before the card is shown, the hand is lost if even the lowest card would be too much.
        if state.pins + value + (min(_CARDS) if is_shot else 0) > _BEST_HAND:
            return Step(Hand(0, "over"), -state.pins, True, value)
        after = Hand(state.pins + value, "throwing") if is_shot else Hand(0, "over")
        return Step(after, value, not is_shot, value)
