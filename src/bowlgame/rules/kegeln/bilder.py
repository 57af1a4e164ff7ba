"""Abräumen at pictures: racks in which only some pins are set up."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bowlgame.rules.base import Action, Rack, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NINE, NinePin
from bowlgame.rules.pictures import Cell, Grid
from bowlgame.rules.racks import PIN_ROWS
from bowlgame.rules.words import ALL, read_racks, worded


class AtRack(NamedTuple):
    rack: int
    shot: int = 0
    fallen: int = 0


@dataclass(frozen=True, kw_only=True)
class Racks(NinePin[AtRack]):
    racks: str = worded("all,2-3-4-6-7-8,4-6-7-8-9,2-3-7-8,4-6", read_racks, "all, 2-3-7-8, 4-6 …")
    shots_per_rack: int = option(2, 1, 10)
    by_number: bool = False

    @cached_property
    def _racks(self) -> list[frozenset[int]]:
        pins = (
            range(1, NINE + 1) if rack == ALL else rack.split("-") for rack in self.racks.split(",")
        )
        return [frozenset(map(int, own)) for own in pins]

    def start(self) -> AtRack:
        return AtRack(0)

    def set_up(self, state: AtRack) -> frozenset[int]:
        return self._racks[min(state.rack, len(self._racks) - 1)]

    def rack(self, state: AtRack) -> Rack:
        return Rack(len(self.set_up(state)) - state.fallen, not state.shot)

    def actions(self, state: AtRack) -> tuple[Action, ...]:
        return self.shots_at(self.rack(state).standing) if state.rack < len(self._racks) else ()

    def step(self, state: AtRack, action: Shot) -> Step[AtRack]:
        closes = action.pins == self.rack(state).standing or state.shot + 1 == self.shots_per_rack
        after = (
            AtRack(state.rack + 1)
            if closes
            else AtRack(state.rack, state.shot + 1, state.fallen + action.pins)
        )
        value = self.worth(action)
        return Step(after, value * (state.rack + 1 if self.by_number else 1), closes, value)

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        return (self.shots_per_rack,) * len(self._racks)

    def heading(self, frame: int) -> str:
        return ("×" if self.by_number else "") + str(frame + 1)

    def scene(self, state: AtRack, may_stand: frozenset[int]) -> Grid | None:
        """The diamond of nine, in which each pin has its column."""
        if state.rack == len(self._racks):
            return None
        if len(may_stand) != (standing := self.rack(state).standing):  # nobody said which fell
            return Grid(((Cell("", "first"),) * standing,))
        rows = []
        for pins in PIN_ROWS[NINE]:
            cells, first = [Cell()] * 5, 3 - len(pins)
            for at, pin in enumerate(pins):
                is_set = pin in may_stand
                cells[first + 2 * at] = Cell(str(pin), "first") if is_set else Cell("", "free")
            rows.append(tuple(cells))
        return Grid(tuple(rows))
