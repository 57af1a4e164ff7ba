"""Each turn is compared with another, and earns strokes. The fewest win."""

from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import Shot, Step, option
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Caption, Strokes
from bowlgame.rules.words import choice


class Round(NamedTuple):
    turn: int
    """Counted over all sides, those that are out too."""
    strokes: tuple[int, ...]
    out: tuple[int, ...] = ()
    """The earliest first."""
    mark: tuple[int, int] | None = None
    """The side and the pins that this turn is compared with."""
    shots: tuple[int, ...] = ()
    news: tuple[int, int] | None = None
    """The side that got the last strokes, and how many."""


@dataclass(frozen=True, kw_only=True)
class Compare(TableRules[Round]):
    against: str = choice("leader", "previous")
    shots_per_turn: int = option(1, 1, 10)
    over: int = option(1, 0, 100)
    under: int = option(1, 0, 100)
    level: int = option(0, 0, 100)
    per_pin: bool = True
    over_to_mark: bool = False
    rounds: int = option(1, 0, 100)
    out_at: int = option(0, 0, 1000)
    lowest_wins: bool = True

    two_sides_only = False

    def start(self) -> Round:
        return Round(0, (0,) * self.sides)

    def _side_at(self, turn: int) -> int:
        """With a leader, each round begins one side later."""
        return (turn + (turn // self.sides if self.against == "leader" else 0)) % self.sides

    def turn(self, state: Round) -> int | None:
        turns = self.rounds * self.sides ** (1 + (self.against == "leader"))
        is_over = len(state.out) >= self.sides - 1 or 0 < turns <= state.turn
        return None if is_over else self._side_at(state.turn)

    def step(self, state: Round, action: Shot) -> Step[Round]:
        side, shots = self._side_at(state.turn), (*state.shots, self.worth(action))
        if len(shots) < self.shots_per_turn:
            return Step(state._replace(shots=shots, news=None), 0)
        loser, count = self._strokes(state.mark, side, sum(shots))
        count *= loser not in state.out
        strokes = tuple(own + (count if at == loser else 0) for at, own in enumerate(state.strokes))
        mark = state.mark if self.against == "leader" and state.mark else (side, sum(shots))
        after = Round(
            state.turn + 1, strokes, state.out, mark, (), (loser, count) if count else None
        )
        if count and 0 < self.out_at <= strokes[loser]:
            return Step(self.without(after, loser), 0, True)
        return Step(self._at_next_turn(after), 0, True)

    def _strokes(self, mark: tuple[int, int] | None, side: int, pins: int) -> tuple[int, int]:
        """Who gets how many."""
        if mark is None or pins == mark[1]:
            return side, self.level if mark else 0
        times = abs(pins - mark[1]) if self.per_pin else 1
        if pins < mark[1]:
            return side, self.under * times
        return mark[0] if self.over_to_mark else side, self.over * times

    def without(self, state: Round, side: int) -> Round:
        is_void = self.against == "previous" and state.mark and state.mark[0] == side
        shots = () if side == self._side_at(state.turn) else state.shots
        after = state._replace(
            out=(*state.out, side), mark=None if is_void else state.mark, shots=shots
        )
        return after if shots else self._at_next_turn(after)

    def _at_next_turn(self, state: Round) -> Round:
        """Past the sides that are out, and past the rounds that they would have led."""
        while self.turn(state) is not None:
            leads = self.against == "leader" and not state.turn % self.sides
            state = state._replace(mark=None) if leads else state
            if self._side_at(state.turn) not in state.out:
                break
            state = state._replace(turn=state.turn + (self.sides if leads else 1))
        return state

    def is_out(self, state: Round, side: int) -> bool:
        return side in state.out

    def scores(self, state: Round) -> tuple[int, ...]:
        return state.strokes

    def rank(self, state: Round, side: int, score: int) -> int:
        last = max(state.strokes) + self.sides
        return last - state.out.index(side) if side in state.out else score

    def fault(self) -> Text | None:
        if not (self.over or self.under or self.level):
            return Text("errors.nothing-counts")
        return None if self.rounds or self.out_at else Text("errors.never-ends")

    def picture(self, state: Round, side: int) -> Strokes:
        return Strokes(state.strokes[side], self.out_at)

    def caption(self, state: Round) -> Caption | None:
        due = Text("sheet.mark-is", pins=state.mark[1]) if state.mark else Text("sheet.sets-mark")
        if state.news is None:
            return None if self.turn(state) is None else Caption(due)
        side, count = state.news
        return Caption(
            Text(
                "sheet.is-out" if side in state.out else "sheet.gets-strokes", count=count, due=due
            ),
            side,
        )
