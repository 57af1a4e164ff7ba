"""Table games: one machine for all sides, whose shots affect each other."""

from abc import abstractmethod
from dataclasses import dataclass

from bowlgame.rules.base import Action, State
from bowlgame.rules.kegeln.ninepin import NinePin


@dataclass(frozen=True, kw_only=True)
class TableRules(NinePin[State]):
    """A frame is one side's turn. Scores are read from the state, so steps carry no points."""

    sides: int = 2

    is_table = True
    two_sides_only = True

    @abstractmethod
    def turn(self, state: State) -> int | None: ...

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]: ...

    def next_in(self, side: int, out: tuple[int, ...]) -> int:
        """The next side that is still in."""
        following = ((side + offset) % self.sides for offset in range(1, self.sides + 1))
        return next((other for other in following if other not in out), side)

    def side_score(self, state: State, side: int, earned: int) -> int:
        return self.scores(state)[side]

    def actions(self, state: State) -> tuple[Action, ...]:
        return () if self.turn(state) is None else self.shots_at(self.rack(state).standing)
