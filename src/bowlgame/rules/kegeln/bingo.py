"""Bingo: each shot crosses its count off a card of nine."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import Action, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NINE, NinePin
from bowlgame.rules.pictures import Cell, Grid

_ROWS = (slice(0, 3), slice(3, 6), slice(6, 9))
_LINES = (*_ROWS, *(slice(column, 9, 3) for column in range(3)), slice(0, 9, 4), slice(2, 7, 2))


class Card(NamedTuple):
    thrown: int
    crossed: frozenset[int]


@dataclass(frozen=True, kw_only=True)
class Bingo(NinePin[Card]):
    card: tuple[int, ...] = option((2, 5, 8, 1, 9, 3, 6, 7, 4), 1, NINE, length=NINE)

    def fault(self) -> Text | None:
        return None if len(set(self.card)) == NINE else Text("errors.bad-card")

    shots: int = option(5, 1, 20)
    lowest_wins: bool = True

    def start(self) -> Card:
        return Card(0, frozenset())

    def _has_line(self, state: Card) -> bool:
        return any(state.crossed.issuperset(self.card[line]) for line in _LINES)

    def _score(self, state: Card) -> int:
        left = sum(number for number in self.card if number not in state.crossed)
        return 10 * left if state.thrown and not self._has_line(state) else 0

    def actions(self, state: Card) -> tuple[Action, ...]:
        return (
            () if state.thrown == self.shots or self._has_line(state) else self.shots_at(self.pins)
        )

    def step(self, state: Card, action: Shot) -> Step[Card]:
        after = Card(state.thrown + 1, state.crossed | {action.pins} - {0})
        return Step(after, self._score(after) - self._score(state), True, action.pins)

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        return (1,) * self.shots

    def note(self, state: Card, points: int) -> Text | None:
        return Text("sheet.bingo") if self._has_line(state) else None

    def picture(self, state: Card, side: int) -> Grid:
        cells = [Cell(str(n), "crossed" if n in state.crossed else "free") for n in self.card]
        return Grid(tuple(tuple(cells[row]) for row in _ROWS))
