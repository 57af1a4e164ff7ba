"""Vier gewinnt: the count is the column that a side's piece drops into."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NINE
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Caption, Cell, Grid

Columns = tuple[tuple[int, ...], ...]
"""The side of each piece, from the bottom."""

_SIGNS = "●◆"


class Pieces(NamedTuple):
    side: int
    columns: Columns
    newest: int | None = None
    """The column of the last shot's piece, if it placed one."""
    winner: int | None = None


@dataclass(frozen=True, kw_only=True)
class VierGewinnt(TableRules[Pieces]):
    line: int = option(4, 2, NINE)
    rows: int = option(NINE, 1, 12)

    def start(self) -> Pieces:
        return Pieces(0, ((),) * NINE)

    def turn(self, state: Pieces) -> int | None:
        has_room = any(len(column) < self.rows for column in state.columns)
        return state.side if has_room and state.winner is None else None

    def step(self, state: Pieces, action: Shot) -> Step[Pieces]:
        side, at = state.side, action.pins - 1
        if at < 0 or len(state.columns[at]) == self.rows:
            return Step(Pieces(1 - side, state.columns), 0, True)
        columns = (*state.columns[:at], (*state.columns[at], side), *state.columns[at + 1 :])
        has_won = self._longest_line(columns, at) >= self.line
        return Step(Pieces(1 - side, columns, at, side if has_won else None), 0, True)

    def _longest_line(self, columns: Columns, at: int) -> int:
        """Through the top piece of that column."""

        def run(across: int, up: int) -> int:
            x, y, count = at + across, len(columns[at]) - 1 + up, 0
            while 0 <= x < NINE and 0 <= y < len(columns[x]) and columns[x][y] == columns[at][-1]:
                x, y, count = x + across, y + up, count + 1
            return count

        return 1 + max(run(x, y) + run(-x, -y) for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))

    def scores(self, state: Pieces) -> tuple[int, ...]:
        return int(state.winner == 0), int(state.winner == 1)

    def picture(self, state: Pieces, side: int) -> Grid:
        return Grid(((_piece(side),),))

    def scene(self, state: Pieces, may_stand: frozenset[int]) -> Grid:
        def cell(x: int, y: int) -> Cell:
            column = state.columns[x]
            if y >= len(column):
                return Cell("", "free")
            return _piece(column[y])._replace(is_newest=(x, y + 1) == (state.newest, len(column)))

        rows = [tuple(cell(x, y) for x in range(NINE)) for y in reversed(range(self.rows))]
        return Grid((*rows, tuple(Cell(str(x + 1)) for x in range(NINE))))

    def caption(self, state: Pieces) -> Caption | None:
        if state.newest is None:
            return None
        return Caption(Text("sheet.dropped", column=state.newest + 1), 1 - state.side)


def _piece(side: int) -> Cell:
    return Cell(_SIGNS[side], "second" if side else "first")
