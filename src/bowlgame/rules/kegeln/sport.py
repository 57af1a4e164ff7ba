"""Sport Kegeln on its three kinds of lane: Classic, Schere and Bohle."""

from dataclasses import dataclass
from functools import cache

from bowlgame.locale import Text
from bowlgame.rules.base import KRANZ, Action, Shot, Step, option
from bowlgame.rules.kegeln.lane_results import LaneResult, lane_result
from bowlgame.rules.kegeln.series import Leg, Progress, Series

_PAR = 7


@cache
def _nullwuerfe(standing: int) -> tuple[Shot, ...]:
    return tuple(Shot(pins, foul=True) for pins in range(standing + 1))


@dataclass(frozen=True, kw_only=True)
class Classic(Series):
    lanes: int = option(4, 1, 20)
    shots_per_half: int = option(15, 1, 100)

    sheet_style = "halves"
    fouls_fell_pins = True

    def legs(self) -> list[list[Leg]]:
        return [[Leg(self.shots_per_half), Leg(self.shots_per_half, clearing=True)]] * self.lanes

    @property
    def volle_shots(self) -> int:
        return self.legs()[0][0].shots

    def shots_at(self, standing: int) -> tuple[Shot, ...]:
        return super().shots_at(standing) + _nullwuerfe(standing)

    def worth(self, shot: Shot) -> int:
        return 0 if shot.foul else super().worth(shot)

    def summary_fault(self, state: Progress, entry: str) -> Text | None:
        lane, shots = lane_result(entry), self.frame_sizes[0]
        if lane is None or state.thrown % shots:
            return Text("errors.lane-begun")
        best, volle = max(self.pins, self.kranz), self.volle_shots
        most = LaneResult(best * volle, best * (shots - volle), shots)
        is_too_high = any(number > limit for number, limit in zip(lane, most, strict=True))
        if is_too_high or lane.pins > best * (shots - lane.misses):
            return Text("errors.lane-impossible", text=entry, **most._asdict())
        return None

    def step(self, state: Progress, action: Action) -> Step[Progress]:
        if isinstance(action, Shot):
            return super().step(state, action)
        pins = (lane_result(action) or LaneResult(0, 0, 0)).pins
        return Step(Progress(state.thrown + self.frame_sizes[0], self.pins), pins, True, pins)


@dataclass(frozen=True, kw_only=True)
class Schere(Classic):
    """In Abräumen, the rack is set up again once only the centre pin stands."""

    kranz_resets: bool = True

    def shots_at(self, standing: int) -> tuple[Shot, ...]:
        kranz = (Shot(standing - 1, KRANZ),) if 1 < standing < self.pins else ()
        return super().shots_at(standing) + kranz

    def worth(self, shot: Shot) -> int:
        return (
            shot.pins if shot.mark == KRANZ and shot.pins < self.pins - 1 else super().worth(shot)
        )


class Bohle(Classic):
    def legs(self) -> list[list[Leg]]:
        return [[Leg(2 * self.shots_per_half)]] * self.lanes

    def note(self, state: Progress, points: int) -> Text | None:
        over = points - _PAR * state.thrown
        return Text("sheet.against-par", over=f"{over:+}", par=_PAR) if state.thrown else None
