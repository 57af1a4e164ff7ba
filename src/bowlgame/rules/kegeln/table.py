"""Table games: one machine for all sides, whose shots affect each other."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from bowlgame.rules.base import Action, State
from bowlgame.rules.kegeln.ninepin import NinePin


@dataclass(frozen=True, kw_only=True)
class TableRules(NinePin[State]):
    """A frame is one side's turn. Scores are read from the state, so steps carry no points."""

    sides: int = 2

    picture: ClassVar[Literal["trees", "chase", "coffins"]]
    two_sides_only: ClassVar[bool] = True
    one_against_all: ClassVar[bool] = False
    """Whether everybody but the first player forms the second side."""

    @abstractmethod
    def turn(self, state: State) -> int | None:
        """The side that throws next, or None once the game is over."""

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]: ...

    def ranking(self, state: State) -> tuple[int, ...]:
        """A number for each side: the lowest leads."""
        return tuple(-score for score in self.scores(state))

    def is_out(self, state: State, side: int) -> bool:
        return False

    def without(self, state: State, side: int) -> State:
        """The game after a side has gone home. With two sides, the match simply ends."""
        return state

    def actions(self, state: State) -> tuple[Action, ...]:
        return () if self.turn(state) is None else self.shots_at(self.pins)
