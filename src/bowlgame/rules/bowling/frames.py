"""Games of frames at one rack, where clearing it may earn a bonus: ten-pin and its relatives."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import (
    GUTTER,
    LATE_CLEAR,
    SPARE,
    STRIKE,
    Action,
    Rack,
    Rules,
    Shot,
    Step,
    counts_up_to,
    option,
)

_CLEARED_BY_SHOT = {0: STRIKE, 1: SPARE}
_BONUS_SHOTS = {STRIKE: 2, SPARE: 1}
_LAST_FRAME_SHOTS = 3


@cache
def _shots_at(standing: int) -> tuple[Shot, ...]:
    return counts_up_to(standing, Shot(0, foul=True), Shot(0, GUTTER))


class FrameState(NamedTuple):
    frame: int
    shot: int
    standing: int
    at_rack: int = 0
    """Shots already thrown at this rack."""
    owed_next: int = 0
    """Frames that get the next shot as a bonus."""
    owed_after: int = 0
    fallen: tuple[int, ...] = ()
    """The counts at this rack, kept only where pins differ in value."""


@dataclass(frozen=True, kw_only=True)
class Bowling(Rules[FrameState]):
    pins: int = option(10, 1, 100)
    frames: int = option(10, 1, 1000)
    shots_per_frame: int = option(2, 1, 10)
    bonus: Literal["next-shots", "current-frame", "none"] = "next-shots"

    bowling_marks = True

    def start(self) -> FrameState:
        return FrameState(0, 0, self.pins)

    def actions(self, state: FrameState) -> tuple[Action, ...]:
        return _shots_at(state.standing) if state.frame < self.frames else ()

    def clears(self, state: FrameState, pins: int) -> bool:
        """Whether the shot is scored as if no pin were left."""
        return pins == state.standing

    def step(self, state: FrameState, action: Shot) -> Step[FrameState]:
        frame, shot, standing, at_rack, owed_next, owed_after, _ = state
        clears = self.clears(state, action.pins)
        cleared = _CLEARED_BY_SHOT.get(at_rack, LATE_CLEAR) if clears else ""
        value = standing if clears else action.pins
        points = value * (1 + owed_next)
        closes = clears or shot + 1 == self.shots_per_frame
        bonus_shots = 0
        if self.bonus == "current-frame" and clears:
            points += 2 * self.pins if cleared == STRIKE else self.pins - standing
        elif self.bonus == "next-shots":
            if frame + 1 < self.frames:
                bonus_shots = _BONUS_SHOTS.get(cleared, 0)
            elif clears or at_rack < shot:  # the last frame throws its own bonus shots
                closes = shot + 1 == _LAST_FRAME_SHOTS
        owed_next, owed_after = owed_after + (bonus_shots > 0), int(bonus_shots > 1)
        if closes:
            after = FrameState(frame + 1, 0, self.pins, 0, owed_next, owed_after)
        elif clears:
            after = FrameState(frame, shot + 1, self.pins, 0, owed_next)
        else:
            after = FrameState(frame, shot + 1, standing - value, at_rack + 1, owed_next)
        return Step(after, points, closes, value, cleared, bonus_shots)

    def rack(self, state: FrameState) -> Rack:
        return Rack(state.standing, state.at_rack == 0)

    @property
    def pin_values(self) -> tuple[int, ...]:
        return (1,) * self.pins

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        last = _LAST_FRAME_SHOTS if self.bonus == "next-shots" else self.shots_per_frame
        return (self.shots_per_frame,) * (self.frames - 1) + (last,)


@dataclass(frozen=True, kw_only=True)
class NoTap(Bowling):
    threshold: int = option(9, 1, 100)
    spares: bool = False

    def clears(self, state: FrameState, pins: int) -> bool:
        down = self.pins - state.standing + pins
        return down >= (self.threshold if state.at_rack == 0 or self.spares else self.pins)

    def conflict(self) -> tuple[str, str] | None:
        return ("threshold", "pins") if self.threshold > self.pins else None


class LowBall(Bowling):
    def clears(self, state: FrameState, pins: int) -> bool:
        return pins in (0, state.standing)


class Candlepin(Bowling):
    late_clear_as_x = True
    frames_per_turn = 2


@dataclass(frozen=True, kw_only=True)
class GivenStrikes(Bowling):
    given: tuple[int, ...] = option((3, 6, 9), 2, 999)

    def step(self, state: FrameState, action: Shot) -> Step[FrameState]:
        step, strike = super().step(state, action), Shot(self.pins)
        while step.closes_frame and step.state.frame + 1 in self.given:
            free = super().step(step.state, strike)
            given = (*step.given, (step.state, strike, free))
            step = step._replace(state=free.state, points=step.points + free.points, given=given)
        return step

    def fault(self) -> Text | None:
        return (
            Text("errors.given-last", frames=self.frames)
            if max(self.given) >= self.frames
            else None
        )
