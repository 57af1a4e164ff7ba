"""The facts of a tournament: who has entered, and what they have bowled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.tournament.event import Event

STANDINGS = -1
"""The round of a roll-off that is about a stage's standings, and no match."""


class Member(NamedTuple):
    person: Person
    average: Fraction | None = None


class Entrant(NamedTuple):
    key: str
    """It stays when the name changes."""
    members: tuple[Member, ...]
    team: str = ""
    division: str = ""
    squad: str = ""
    lane: int | None = None
    reentries: int = 0
    last_stage: int | None = None
    """Of somebody who has withdrawn, the last that they belong to."""
    brackets: int = 0
    """How many side brackets they want."""
    seats: tuple[int, ...] = ()
    """Those that they have drawn, counted through all side brackets."""
    in_pot: bool = False

    @property
    def name(self) -> str:
        return self.team or " / ".join(member.person.name for member in self.members)

    @property
    def has_withdrawn(self) -> bool:
        return self.last_stage is not None


class Spot(NamedTuple):
    """Where an entrant bowls a series. Scores belong here, and never to a line of a bracket."""

    entrant: str
    stage: int
    round: int = 0
    """From 0. In a stage of total pins, 1 is the first re-entry."""


class Score(NamedTuple):
    pins: int
    clearing: int | None = None
    misses: int | None = None


Sheet = Mapping[tuple[int, int], Score]
"""By game and member, each from 0."""


class Series(NamedTuple):
    pins: tuple[int | None, ...] = ()
    """By game, without handicap."""
    games: tuple[int, ...] = ()
    """Those that have begun, with handicap. Games that are carried come first."""
    missing: int = 0
    clearing: int | None = 0
    misses: int | None = 0
    carried: int = 0
    bonus: int = 0
    """Of this stage."""
    total: int = 0

    def then(self, later: "Series") -> "Series":
        """Both as one. A figure that one of them lacks stays unknown."""
        return Series._make(
            None if own is None or other is None else own + other  # type: ignore[operator]
            for own, other in zip(self, later, strict=True)
        )

    def as_carried(self) -> "Series":
        return self._replace(pins=(), missing=0, carried=self.total, bonus=0)


@dataclass(frozen=True)
class Record:
    event: Event
    entrants: dict[str, Entrant] = field(default_factory=dict)
    """By key, in the order in which they entered."""
    sheets: dict[Spot, Sheet] = field(default_factory=dict)
    """None of them is empty."""
    opponents: dict[Spot, str] = field(default_factory=dict)
    """Of the matches that have begun, or that a file has paired."""
    roll_offs: dict[Spot, tuple[int, ...]] = field(default_factory=dict)

    def name(self, key: str) -> str:
        return self.entrants[key].name

    def names(self, keys: Iterable[str]) -> list[str]:
        return [self.name(key) for key in keys]

    def where(self, spot: Spot) -> Text | str:
        return self.event.where(spot.stage, spot.round)

    def handicaps(self, key: str) -> list[int]:
        """By member."""
        return [self.event.handicap(member.average) for member in self.entrants[key].members]

    def series(self, spot: Spot) -> Series:
        sheet, handicaps = self.sheets.get(spot, {}), self.handicaps(spot.entrant)
        pins, games, missing = list[int | None](), [], 0
        for game in range(self.event.stages[spot.stage].games_in(spot.round)):
            bowled = [member for member in range(len(handicaps)) if (game, member) in sheet]
            missing += len(bowled) < len(handicaps)
            scratch = sum(sheet[game, member].pins for member in bowled)
            pins.append(scratch if bowled else None)
            if bowled:
                games.append(scratch + self.event.sign * sum(handicaps[at] for at in bowled))
        clearing = _sum_if_known([score.clearing for score in sheet.values()])
        misses = _sum_if_known([score.misses for score in sheet.values()])
        return Series((*pins,), (*games,), missing, clearing, misses, total=sum(games))

    @cached_property
    def begun(self) -> defaultdict[str, list[Spot]]:
        """By entrant, in their order, the spots that have a score or an opponent."""
        spots = defaultdict(list)
        for spot in sorted(self.sheets.keys() | self.opponents.keys()):
            spots[spot.entrant].append(spot)
        return spots

    def next_begun(self, spot: Spot) -> Spot | None:
        return next((later for later in self.begun[spot.entrant] if later > spot), None)

    def in_later_stage(self, key: str, stage: int) -> Spot | None:
        return next((spot for spot in self.begun[key] if spot.stage > stage), None)

    def stated_opponent(self, spot: Spot) -> str | None:
        """Two merged books may disagree, and then neither pairing holds."""
        other = self.opponents.get(spot)
        is_mutual = other and self.opponents.get(spot._replace(entrant=other)) == spot.entrant
        return other if is_mutual else None


def _sum_if_known(figures: list[int | None]) -> int | None:
    return None if None in figures else sum(filter(None, figures))
