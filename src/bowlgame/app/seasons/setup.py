"""Setting a season up, changing its definition, and putting an earlier version back."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command, Prepared, require_as_shown
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.house_games import house_rules
from bowlgame.book.tables.seasons import versions
from bowlgame.book.tables.seasons.records import changing_season, keep_fixtures, load_record
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.teams import rename_team, team_id
from bowlgame.book.tables.seasons.versions import StoredSeason
from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.league.grid import grid_of
from bowlgame.files.league.season_form import form_fields, with_fields
from bowlgame.league.averages import namesakes_in
from bowlgame.league.roster import Team
from bowlgame.league.season import Season, read_season
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key, shortened


class NewSeason(Command[int], frozen=True):
    """The answer is its number."""

    is_long = True
    fields: dict[str, str]
    """Those of the set-up form."""
    single_on: str | None = None
    """For one team match that needs no season: its day, with which its name begins."""

    def prepare(self, book: Book) -> Command[int]:
        definition = with_fields({}, self.fields)
        if self.single_on:
            teams = [team["name"] for team in definition.get("teams", [])]
            name = shortened(f"{self.single_on} {' – '.join(teams)}", MOST_NAME_LENGTH)
            definition |= {"name": name, "schedule": [{"fixtures": [teams]}]}
        return Prepared(partial(self._add, read_season(definition)))

    def _add(self, season: Season, book: Book) -> int:
        number = versions.new_season(book, is_single=bool(self.single_on))
        define(book, number, season)
        return number


class ChangeSeason(Command[list[Text]], frozen=True):
    is_long = True
    season: int
    fields: dict[str, str]
    """Those of the set-up form that were changed."""
    was: dict[str, object]
    """What they held when the page was loaded."""
    removed: bool | None = None

    def prepare(self, book: Book) -> Command[list[Text]]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book) -> Callable[[Book], list[Text]]:
        stored, old = _with_teams(book, self.season)
        new = old.redefined(with_fields(old.as_definition(), self.fields))
        require_as_shown(self.was, form_fields(old), form_fields(new))
        if "teams" not in self.fields:
            new = replace(new, teams=old.teams)
        removed = stored.is_removed if self.removed is None else self.removed
        return partial(_redefine, self.season, new, removed)


class PutBack(Command[list[Text]], frozen=True):
    is_long = True
    season: int
    version: int

    def run(self, book: Book) -> list[Text]:
        version, notes = versions.find_version(book, self.season, self.version), list[Text]()
        if not version.week:
            return _redefine(self.season, version.content.season(), False, book)
        with changing_season(book, self.season, [version.week], notes) as record:
            keep_fixtures(book, self.season, record, [version.recap()], notes)
        return notes


def define(
    book: Book, number: int, season: Season, removed: bool = False, register: Register | None = None
) -> list[Text]:
    """Returns what there is to say about namesakes."""
    register = register or Register(book, number, namesakes_in(season, ()))
    for team in season.teams.values():
        rename_team(book, number, team_id(book, number, team.name), team.name)  # for its case
    versions.keep_definition(book, number, register.with_members(season), removed)
    if versions.has_namesake(book, number):
        raise BowlBadOption(Text("league.name-taken", name=season.name))
    return register.notes


def _redefine(number: int, season: Season, removed: bool, book: Book) -> list[Text]:
    notes: list[Text] = []
    with changing_season(book, number, None, notes):
        notes += define(book, number, season, removed)
    return notes


def _with_teams(book: Book, number: int) -> tuple[versions.StoredSeason, Season]:
    """A season that came from a file knows its teams only from the results."""
    with book.reading():
        stored = versions.find_season(book, number)
    record = load_record(book, number)
    teams = {name_key(team): Team(team) for recap in record.recaps for team in recap.teams}
    return stored, replace(record.definition, teams=record.definition.teams or teams)


class EarlierVersion(NamedTuple):
    id: int
    at: str
    title: str
    summary: str


def earlier_versions(book: Book, season: int, week: int) -> list[EarlierVersion]:
    """The oldest first. Week 0 is the definition."""
    found = versions.versions(book, season, week)
    holding = {version.home: version.id for version in found if not version.is_declined}
    return [_summarised(version) for version in found if version.id != holding.get(version.home)]


def _summarised(version: versions.Version) -> EarlierVersion:
    if version.week:
        title, summary = version.content.teams[0], " ".join(grid_of(version.recap()).cells.values())
    else:
        season = version.content.season()
        title, summary = season.name, json.dumps(season.as_definition(), ensure_ascii=False)
    return EarlierVersion(version.id, version.at, title, shortened(summary.replace('"', ""), 300))


class SeasonSetup(NamedTuple):
    stored: StoredSeason | None
    season: Season
    fields: dict[str, str]
    house_games: list[Variant]
    versions: list[EarlierVersion]


def season_setup(book: Book, number: int | None, format_name: str) -> SeasonSetup:
    """Without a number, that of a new season in this format."""
    with book.reading():
        house = house_rules(book)
    if number is None:
        season = read_season({"format": format_name})
        return SeasonSetup(None, season, form_fields(season) | {"name": ""}, house, [])
    stored, season = _with_teams(book, number)
    return SeasonSetup(
        stored, season, form_fields(season), house, earlier_versions(book, number, 0)
    )
