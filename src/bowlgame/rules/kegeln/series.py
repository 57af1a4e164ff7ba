"""Kegeln games of a fixed number of shots whose pins are added up."""

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from bowlgame.rules.base import GUTTER, KRANZ, Action, Rack, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NinePin


class Leg(NamedTuple):
    """Shots that start at a full rack."""

    shots: int
    clearing: bool = False
    """Whether fallen pins stay down until the rack is cleared."""
    weight: int = 1


class _Planned(NamedTuple):
    weight: int
    pins_stay_down: bool
    closes_frame: bool


class Progress(NamedTuple):
    thrown: int
    standing: int


@dataclass(frozen=True, kw_only=True)
class Series(NinePin[Progress]):
    kranz_resets: bool = False

    is_relay: ClassVar[bool] = False
    """Whether the members of a team split each frame among them."""

    @abstractmethod
    def legs(self) -> list[list[Leg]]:
        """The legs of each frame."""

    @cached_property
    def _plan(self) -> list[_Planned]:
        plan = []
        for frame in self.legs():
            for leg in frame:
                plan += [_Planned(leg.weight, leg.clearing, False)] * (leg.shots - 1)
                plan.append(_Planned(leg.weight, False, False))
            plan[-1] = plan[-1]._replace(closes_frame=True)
        return plan

    def start(self) -> Progress:
        return Progress(0, self.pins)

    def actions(self, state: Progress) -> tuple[Action, ...]:
        return self.shots_at(state.standing) if state.thrown < len(self._plan) else ()

    def step(self, state: Progress, action: Shot) -> Step[Progress]:
        weight, pins_stay_down, closes_frame = self._plan[state.thrown]
        # Where pins count against the player, the gutter must not be the best shot.
        value = self.pins if action.mark == GUTTER and weight < 0 else self.worth(action)
        left = state.standing - action.pins
        if not (pins_stay_down and left) or (self.kranz_resets and action.mark == KRANZ):
            left = self.pins
        return Step(Progress(state.thrown + 1, left), value * weight, closes_frame, value)

    def rack(self, state: Progress) -> Rack:
        return Rack(state.standing, state.standing == self.pins)

    @cached_property
    def frame_sizes(self) -> tuple[int, ...]:
        return tuple(sum(leg.shots for leg in frame) for frame in self.legs())

    def stint(self, frame: int, shot: int, members: int) -> Hashable:
        return frame, self.is_relay and shot * members // self.frame_sizes[frame]


@dataclass(frozen=True, kw_only=True)
class Volle(Series):
    shots: int = option(10, 1, 1000)

    def legs(self) -> list[list[Leg]]:
        return [[Leg(1)]] * self.shots


class Abraeumen(Volle):
    sheet_style = "racks"
    is_relay = True

    def legs(self) -> list[list[Leg]]:
        return [[Leg(self.shots, clearing=True)]]


@dataclass(frozen=True, kw_only=True)
class BergUndTalfahrt(Series):
    weights: tuple[int, ...] = option((1, -1) * 4, -100, 100)

    def legs(self) -> list[list[Leg]]:
        return [[Leg(1, weight=weight)] for weight in self.weights]

    def heading(self, frame: int) -> str:
        weight = self.weights[frame]
        times = f"×{abs(weight)}" if abs(weight) != 1 else ""
        return f"{frame + 1}{'↓' if weight < 0 else '↑'}{times}"


@dataclass(frozen=True, kw_only=True)
class Sechstagerennen(Series):
    days: int = option(6, 1, 100)
    shots_per_day: int = option(4, 1, 30)

    is_relay = True

    def legs(self) -> list[list[Leg]]:
        days = range(1, self.days + 1)
        return [[Leg(self.shots_per_day, clearing=True, weight=day)] for day in days]

    def heading(self, frame: int) -> str:
        return f"×{frame + 1}"
