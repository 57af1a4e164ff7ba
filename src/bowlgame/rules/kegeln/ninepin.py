"""What all Kegeln games share: the rack of nine, the gutter ball and the Kranz."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from bowlgame.rules.base import GUTTER, KRANZ, Rack, Rules, Shot, State, counts_up_to, option

NINE = 9
KRANZ_SHOT = Shot(NINE - 1, KRANZ)
KRANZ_LEAVE = frozenset({5})


@dataclass(frozen=True, kw_only=True)
class NinePin(Rules[State]):
    pins: int = option(NINE, 1, 100)
    kranz: int = option(KRANZ_SHOT.pins, 0, 100)

    synonyms: ClassVar[Mapping[str, str]] = {"P": GUTTER}

    def shots_at(self, standing: int) -> tuple[Shot, ...]:
        kranz = (KRANZ_SHOT,) if standing == self.pins == NINE else ()
        return counts_up_to(standing, Shot(0, GUTTER), *kranz)

    def worth(self, shot: Shot) -> int:
        return self.kranz if shot.mark == KRANZ else shot.pins

    def rack(self, state: State) -> Rack:
        return Rack(self.pins, True)

    @property
    def pin_values(self) -> tuple[int, ...]:
        return (1,) * self.pins


def is_among(shot: Shot, counts: str) -> bool:
    """`5,G` is a 5 or a gutter ball. A Kranz is an 8 too, but a gutter ball is no 0."""
    words = counts.split(",")
    return shot.mark in words or (shot.mark != GUTTER and str(shot.pins) in words)
