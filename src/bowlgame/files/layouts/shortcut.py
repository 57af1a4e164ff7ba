"""The fast path of `check`: it remembers what the real reader did with each cell in each state.

It knows no rule and no notation. A row with any cell that is new to it goes to the real reader.
"""

from collections.abc import Hashable, Iterable, Sequence

from bowlgame.odds.transitions import Transitions

_MOST_STEPS = 150_000
_LONGEST_CELL = 12
_END = object()

Checkpoint = tuple[Hashable, int]
"""All that the reading of the next cell depends on, and the score so far."""


class Shortcut:
    def __init__(self) -> None:
        self._start: Transitions = {}
        self._rows: dict[Hashable, Transitions] = {}
        self._steps = 0

    def total(self, cells: Iterable[str]) -> int | None:
        """The score if these cells are known to be a complete, legal game."""
        row, total = self._start, 0
        try:
            for cell in cells:
                row, points = row[cell]
                total += points
        except KeyError:
            return None
        return total if _END in row else None

    def learn(self, cells: Sequence[str], checkpoints: Sequence[Checkpoint]) -> None:
        """Takes a complete, legal game with the checkpoint after each of its cells."""
        if self._steps > _MOST_STEPS or max(map(len, cells)) > _LONGEST_CELL:
            return
        row, score = self._start, 0
        for cell, (key, reached) in zip(cells, checkpoints, strict=True):
            after = self._rows.setdefault(key, {})
            self._steps += cell not in row
            row[cell] = after, reached - score
            row, score = after, reached
        row[_END] = row, 0
