"""What can happen in a match. Players, seats and sides are numbers, counted from 0."""

from dataclasses import dataclass

from bowlgame.rules.base import Action


@dataclass(frozen=True, slots=True)
class Throw:
    """A shot or a decision."""

    seat: int
    player: int
    action: Action


@dataclass(frozen=True, slots=True)
class Join:
    player: int
    side: int
    """One past the last side makes a new one."""
    seat: int | None = None
    """The sheet that a substitute carries on."""
    handicap: int = 0
    """What a latecomer adds to the side's, in a league."""


@dataclass(frozen=True, slots=True)
class Leave:
    player: int


@dataclass(frozen=True, slots=True)
class End:
    pass


@dataclass(frozen=True, slots=True)
class Fix:
    """Replaces a whole turn."""

    seat: int
    player: int
    turn: int
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Undo:
    seat: int | None = None
    """Where several throw at once, it takes back this seat's last entry."""


Happening = Throw | Join | Leave | End
"""What a match's timeline holds, once fixes and undos have done their work."""

Event = Happening | Fix | Undo
"""One entry with all that it meant when it was made, so that a replay never guesses."""
