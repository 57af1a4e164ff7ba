"""A season as its file, or the book, defines it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.checks import (
    read_list,
    read_named,
    read_points,
    read_table,
    read_week,
    require_keys,
)
from bowlgame.league.format import OPTIONS, Format, find_format, option_of, with_options
from bowlgame.league.roster import Team, read_team, team_definition
from bowlgame.league.schedule import Pairing, round_robin
from bowlgame.limits import MOST_TEAMS, MOST_TEXT_LENGTH
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.rules.choose import choose_game, require_solo
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key, printable, shortened
from bowlgame.values.numbers import shown
from bowlgame.values.points import plain_number

_KEYS = ("name", "format", "game", "options", "teams", "weeks", "schedule", "overrides", *OPTIONS)


class Override(NamedTuple):
    points: Mapping[str, Fraction]
    """By team."""
    note: str


@dataclass(frozen=True)
class Season:
    name: str
    format: Format
    teams: Mapping[str, Team] = field(default_factory=dict)
    """By the key of the name. Without any, the results name them."""
    schedule: Mapping[int, list[Pairing] | None] = field(default_factory=dict)
    """By week. None is a position round."""
    overrides: Mapping[tuple[int, str], Override] = field(default_factory=dict)
    """By week and team."""
    chosen: frozenset[str] = frozenset()
    """Those of the format's options that were set, and `game` if that was."""
    former_names: Mapping[str, str] = field(default_factory=dict)
    """By the key of a name that a team has had, its name today."""

    def choices(self) -> dict[str, Any]:
        """Its format, its game and its options, as its file would say them."""
        form = self.format
        options = {key: option_of(form, key) for key in OPTIONS if key in self.chosen}
        choices: dict[str, Any] = {
            key: plain_number(Fraction(value)) for key, value in options.items()
        }
        if "game" in self.chosen and form.game:
            choices |= {"game": form.game.id, "options": form.game.options}
        return {"name": self.name, "format": form.id, **choices}

    def as_definition(self) -> dict[str, Any]:
        """With its teams and schedule in full, so that a later team moves no earlier week."""
        schedule = [
            {"week": week} | ({"position": True} if pairs is None else {"fixtures": pairs})
            for week, pairs in self.schedule.items()
        ]
        teams = [team_definition(team) for team in self.teams.values()]
        return self.choices() | {"teams": teams, "schedule": schedule}

    def with_team_names(self, names: Mapping[str, str]) -> "Season":
        def new(name: str) -> str:
            return names.get(name, name)

        teams = (team._replace(name=new(team.name)) for team in self.teams.values())
        schedule = {
            week: pairs and [(new(home), new(guests)) for home, guests in pairs]
            for week, pairs in self.schedule.items()
        }
        overrides = {
            (week, new(team)): Override({new(t): own for t, own in points.items()}, note)
            for (week, team), (points, note) in self.overrides.items()
        }
        by_key = {name_key(team.name): team for team in teams}
        return replace(self, teams=by_key, schedule=schedule, overrides=overrides)

    def redefined(self, definition: Mapping[str, Any]) -> "Season":
        """It keeps its overrides, unless the definition has its own."""
        new = read_season(definition)
        return new if "overrides" in definition else replace(new, overrides=self.overrides)

    def team_named(self, name: object) -> str:
        """As the season spells it."""
        if team := self.teams.get(name_key(name := clean_name(str(name)))):
            return team.name
        if not self.teams:
            return name
        if renamed := self.former_names.get(name_key(name)):
            return renamed
        hint = suggestion(name, tuple(team.name for team in self.teams.values()))
        raise BowlBadOption(Text("league.no-team", name=name, hint=hint))


def read_season(given: Mapping[str, Any]) -> Season:
    require_keys(given, _KEYS)
    form = find_format(given.get("format", ""))
    form = with_options(form, {key: given[key] for key in OPTIONS if key in given})
    if "game" in given or "options" in given:
        game = given.get("game", form.game and form.game.id)
        options = {shown(key): value for key, value in read_table(given.get("options", {})).items()}
        form = replace(form, game=require_solo(choose_game(game, None, options)))
    chosen = {"game" if key == "options" else key for key in given} & {"game", *OPTIONS}
    teams: dict[str, Team] = {}
    for team in map(read_team, read_named(given.get("teams", []), "players")):
        if teams.setdefault(name_key(team.name), team) is not team:
            raise BowlBadOption(Text("match.name-twice", name=team.name))
    if len(teams) > MOST_TEAMS:
        raise BowlBadOption(Text("league.many-teams", most=MOST_TEAMS))
    season = Season(clean_name(given.get("name", form.id)), form, teams, chosen=frozenset(chosen))
    season = replace(season, schedule=_schedule(season, given))
    return replace(season, overrides=dict(_overrides(season, given.get("overrides", []))))


def _schedule(season: Season, given: Mapping[str, Any]) -> dict[int, list[Pairing] | None]:
    """Generated for `weeks`, and whatever weeks are written out in its place."""
    names = [team.name for team in season.teams.values()]
    weeks = read_week(given["weeks"]) if "weeks" in given else 0
    schedule: dict[int, list[Pairing] | None] = (
        dict(enumerate(round_robin(names, weeks), 1)) if weeks else {}
    )
    for number, item in enumerate(map(read_table, read_list(given.get("schedule", []))), 1):
        require_keys(item, ("week", "fixtures", "position"))
        week = read_week(item.get("week", number))
        try:
            schedule[week] = (
                None if item.get("position") else _pairings(season, item.get("fixtures"))
            )
        except BowlError as error:
            raise error._within(Text("league.week", week=week)) from None
    return dict(sorted(schedule.items()))


def _pairings(season: Season, given: object) -> list[Pairing]:
    pairs = [[*map(season.team_named, read_list(pair))] for pair in read_list(given)]
    if odd := [pair for pair in pairs if len(pair) != 2]:
        raise BowlBadOption(Text("league.not-two", names=odd[0] or "-"))
    seen: set[str] = set()
    for name in (name for pair in pairs for name in pair):
        if name_key(name) in seen:
            raise BowlBadOption(Text("match.name-twice", name=name))
        seen.add(name_key(name))
    return [(home, guests) for home, guests in pairs]


def _overrides(season: Season, given: object) -> Iterator[tuple[tuple[int, str], Override]]:
    for item in map(read_table, read_list(given)):
        require_keys(item, ("week", "points", "note"))
        points = {
            season.team_named(t): read_points(p) for t, p in read_table(item.get("points")).items()
        }
        note = shortened(printable(str(item.get("note", ""))), MOST_TEXT_LENGTH)
        for team in points:
            yield (read_week(item.get("week")), team), Override(points, note)
