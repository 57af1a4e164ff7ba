"""A team and its bowlers."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.checks import (
    read_count,
    read_day,
    read_named,
    read_points,
    read_text,
    require_keys,
)
from bowlgame.limits import MOST_HANDICAP
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.match.points import ZERO
from bowlgame.model.person import Person
from bowlgame.text import name_key
from bowlgame.values.points import plain_number

_FIELDS = {key: key for key in ("name", "average", "pins", "games", "until", "division", "number")}
_FIELDS["from"] = "since"


_MOST_CARRIED = 10**8


class Member(NamedTuple):
    name: str
    average: int | None = None
    pins: int = 0
    games: int = 0
    """Those bowled before the league changed over."""
    person: Person | None = None
    """In a book, unless the name stands for a vacancy."""
    since: str | None = None
    until: str | None = None
    """The first and the last day in this team."""
    division: str = ""
    number: str = ""
    """That of their pass or membership."""

    def is_there(self, day: str | None) -> bool:
        """Without a day, whether they have not left."""
        if day is None:
            return self.until is None
        return (self.since or day) <= day <= (self.until or day)

    def overlaps(self, other: "Member") -> bool:
        """If not, the two places are those of one bowler who has moved."""
        starts, ends = (self.since, other.since), (self.until, other.until)
        return max(filter(None, starts), default="") <= min(filter(None, ends), default="9")


class Team(NamedTuple):
    name: str
    members: tuple[Member, ...] = ()
    points: Fraction = ZERO
    pins: int = 0
    played: int = 0

    def is_there(self, day: str | None) -> bool:
        """Unless all its bowlers have left, or are yet to join."""
        return not self.members or any(member.is_there(day) for member in self.members)


def read_team(given: Mapping[str, Any]) -> Team:
    name = clean_name(given.get("name"))
    try:
        require_keys(given, ("name", "players", "points", "pins", "played"))
        members = tuple(map(_member, read_named(given.get("players", []), "average")))
        keys = [name_key(member.name) for member in members]
        if len(set(keys)) < len(keys):
            raise BowlBadOption(Text("match.name-twice", name=max(keys, key=keys.count)))
        counts = (
            read_count(key, given.get(key, 0), 0, _MOST_CARRIED) for key in ("pins", "played")
        )
        return Team(name, members, read_points(given.get("points", 0)), *counts)
    except BowlError as error:
        raise error._within(Text("match.name", name=name)) from None


def team_definition(team: Team) -> dict[str, Any]:
    players = [
        {
            key: v
            for key, field in _FIELDS.items()
            if (v := getattr(member, field)) not in (None, "")
        }
        for member in team.members
    ]
    carried = {"points": plain_number(team.points), "pins": team.pins, "played": team.played}
    return {"name": team.name, "players": players, **carried}


def _member(given: Mapping[str, Any]) -> Member:
    require_keys(given, _FIELDS)
    name = clean_name(given.get("name"))
    average = read_count(name, given["average"], 0, MOST_HANDICAP) if "average" in given else None
    pins, games = (
        read_count(name, given.get(key, 0), 0, _MOST_CARRIED) for key in ("pins", "games")
    )
    days = (read_day(given.get(key)) for key in ("from", "until"))
    division, number = (read_text(given.get(key, "")) for key in ("division", "number"))
    return Member(name, average, pins, games, None, next(days), next(days), division, number)
