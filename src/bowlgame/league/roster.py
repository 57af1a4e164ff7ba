"""A team and its bowlers."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.checks import (
    read_count,
    read_named,
    read_points,
    require_keys,
)
from bowlgame.limits import MOST_HANDICAP
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.match.points import ZERO
from bowlgame.model.person import Person
from bowlgame.text import name_key
from bowlgame.values.points import plain_number

_MEMBER_KEYS = ("name", "average", "pins", "games")


_MOST_CARRIED = 10**8


class Member(NamedTuple):
    name: str
    average: int | None = None
    pins: int = 0
    games: int = 0
    """Those bowled before the league changed over."""
    person: Person | None = None
    """In a book, unless the name stands for a vacancy."""


class Team(NamedTuple):
    name: str
    members: tuple[Member, ...] = ()
    points: Fraction = ZERO
    pins: int = 0
    played: int = 0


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
        {key: value for key in _MEMBER_KEYS if (value := getattr(member, key)) is not None}
        for member in team.members
    ]
    carried = {"points": plain_number(team.points), "pins": team.pins, "played": team.played}
    return {"name": team.name, "players": players, **carried}


def _member(given: Mapping[str, Any]) -> Member:
    require_keys(given, _MEMBER_KEYS)
    name = clean_name(given.get("name"))
    average = read_count(name, given["average"], 0, MOST_HANDICAP) if "average" in given else None
    pins, games = (
        read_count(name, given.get(key, 0), 0, _MOST_CARRIED) for key in ("pins", "games")
    )
    return Member(name, average, pins, games)
