"""A fixture as it was recorded: two line-ups with a few scores each."""

from fractions import Fraction
from typing import Literal, NamedTuple

from bowlgame.league.season import Override
from bowlgame.model.person import Person

Kind = Literal["bowler", "vacant", "team", "shared"]
"""`team` has the totals of bowlers who are not known; `shared`, a sheet that a substitute ended."""


class Blind(NamedTuple):
    """An absentee's game, with the score if one was given."""

    pins: int | None = None


Score = int | Blind | None


class Entry(NamedTuple):
    """One player's week."""

    name: str
    kind: Kind
    scores: tuple[Score, ...]
    lanes: tuple[int, ...] = ()
    sets: Fraction | None = None
    average: int | None = None
    handicap: int | None = None
    """These two win over the computed ones."""
    person: Person | None = None
    """They have an id only in a book."""

    @property
    def bowled(self) -> list[int]:
        return [score for score in self.scores if isinstance(score, int)]


class Slot(NamedTuple):
    """In it, a team has one fixture at most."""

    week: int
    round: int = 0


class Side(NamedTuple):
    team: str
    entries: list[Entry]
    forfeits: bool = False
    forfeited: tuple[int, ...] = ()
    """Single games that it forfeits, counted from 0."""
    waiting: tuple[str, ...] = ()
    """Those of its line-up who have no score yet."""


class Fixture(NamedTuple):
    week: int
    sides: list[Side]
    """The home side first. A team is alone if it has a bye, or if its opponent is not known."""
    is_bye: bool = False
    override: Override | None = None
    date: str | None = None
    """If it is not bowled on its week's day."""
    round: int = 0
    """Which of its teams' fixtures that day it is."""

    @property
    def slot(self) -> Slot:
        return Slot(self.week, self.round)

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(side.team for side in self.sides)

    @property
    def has_results(self) -> bool:
        own = (side.entries or side.forfeits or side.forfeited for side in self.sides)
        return bool(self.override) or any(own)
