"""A season as its file, or the book, defines it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.checks import (
    read_day,
    read_list,
    read_named,
    read_points,
    read_table,
    read_text,
    read_week,
    require_keys,
)
from bowlgame.league.fees import Fees, Prizes, read_fees, read_prizes
from bowlgame.league.format import OPTIONS, Format, find_format, spelled_option, with_options
from bowlgame.league.roster import Team, read_team, team_definition
from bowlgame.league.schedule import Pairing, in_rounds, match_days
from bowlgame.limits import MOST_ROUNDS, MOST_TEAMS
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.rules.choose import choose_game, require_solo
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

_KEYS = (
    *("name", "format", "game", "options", "start"),
    *("teams", "weeks", "schedule", "overrides", "fees", "prizes", *OPTIONS),
)
_NO_FEES, _NO_PRIZES = Fees(), Prizes()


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
    start: str | None = None
    dates: Mapping[int, str] = field(default_factory=dict)
    """Of the weeks that have their own."""
    imported: Mapping[str, Any] = field(default_factory=dict)
    """What its file said when it was last imported, to tell that from what was set since."""
    fees: Fees = _NO_FEES
    prizes: Prizes = _NO_PRIZES

    @property
    def is_one_match(self) -> bool:
        return len(self.teams) == 2 and list(self.schedule) == [1]

    def date_of(self, week: int) -> str | None:
        """Without a start, a week follows the last one that has a date."""
        if week in self.dates:
            return self.dates[week]
        earlier = 1 if self.start else max((own for own in self.dates if own < week), default=0)
        known = self.start or self.dates.get(earlier)
        return known and days_later(known, 7 * (week - earlier))

    def about(self, week: int, cause: Text) -> Text:
        """A single match speaks of no weeks."""
        if self.is_one_match:
            return cause
        return Text("league.about", what=Text("league.week", week=week), cause=cause)

    def choices(self) -> dict[str, Any]:
        """Its format, its game and its options, as its file would say them."""
        form = self.format
        choices = {key: spelled_option(form, key) for key in OPTIONS if key in self.chosen}
        choices |= {"start": self.start} if self.start else {}
        choices |= {"fees": self.fees.as_table()} if self.fees != _NO_FEES else {}
        choices |= {"prizes": self.prizes.as_table()} if self.prizes != _NO_PRIZES else {}
        if "game" in self.chosen and form.game:
            choices |= {"game": form.game.id, "options": form.game.options}
        return {"name": self.name, "format": form.id, **choices}

    def as_definition(self) -> dict[str, Any]:
        """With its teams and schedule in full, so that a later team moves no earlier week."""
        weeks: dict[int, dict[str, object]] = {
            week: {"position": True} if pairs is None else {"fixtures": pairs}
            for week, pairs in self.schedule.items()
        }
        for week, day in self.dates.items():
            weeks.setdefault(week, {})["date"] = day
        schedule = [{"week": week} | own for week, own in sorted(weeks.items())]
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
        new = replace(read_season(definition), imported=self.imported)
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
    season = _with_schedule(replace(season, start=read_day(given.get("start"))), given)
    fees, prizes = read_fees(given.get("fees", {})), read_prizes(given.get("prizes", {}))
    season = replace(season, fees=fees, prizes=prizes)
    return replace(season, overrides=dict(_overrides(season, given.get("overrides", []))))


def days_later(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def _with_schedule(season: Season, given: Mapping[str, Any]) -> Season:
    """Generated for `weeks`, and whatever weeks are written out in its place."""
    names, dates = [team.name for team in season.teams.values()], {}
    schedule: dict[int, list[Pairing] | None] = {}
    if "weeks" in given:
        schedule |= match_days(names, read_week(given["weeks"]), season.format.rounds)
    for number, item in enumerate(map(read_table, read_list(given.get("schedule", []))), 1):
        require_keys(item, ("week", "fixtures", "position", "date"))
        week = read_week(item.get("week", number))
        try:
            if day := read_day(item.get("date")):
                dates[week] = day
            if item.get("position"):
                schedule[week] = None
            elif "fixtures" in item or not day:
                schedule[week] = _pairings(season, item.get("fixtures"))
        except BowlError as error:
            raise error._within(Text("league.week", week=week)) from None
    return replace(season, schedule=dict(sorted(schedule.items())), dates=dates)


def _pairings(season: Season, given: object) -> list[Pairing]:
    named = [[*map(season.team_named, read_list(pair))] for pair in read_list(given)]
    if odd := [pair for pair in named if len(pair) != 2]:
        raise BowlBadOption(Text("league.not-two", names=odd[0] or "-"))
    pairs = [(home, guests) for home, guests in named]
    if twice := [home for home, guests in pairs if name_key(home) == name_key(guests)]:
        raise BowlBadOption(Text("league.against-itself", name=twice[0]))
    if len(in_rounds(pairs)) > MOST_ROUNDS:
        raise BowlBadOption(Text("league.many-rounds", most=MOST_ROUNDS))
    return pairs


def _overrides(season: Season, given: object) -> Iterator[tuple[tuple[int, str], Override]]:
    for item in map(read_table, read_list(given)):
        require_keys(item, ("week", "points", "note"))
        points = {
            season.team_named(t): read_points(p) for t, p in read_table(item.get("points")).items()
        }
        note = read_text(item.get("note", ""))
        for team in points:
            yield (read_week(item.get("week")), team), Override(points, note)
