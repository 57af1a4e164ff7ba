"""Setting a season up, changing its definition, and putting an earlier version back."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command, Prepared, require_as_shown
from bowlgame.app.seasons.history import EarlierVersion, earlier_versions
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.house_games import house_rules
from bowlgame.book.tables.seasons import versions
from bowlgame.book.tables.seasons.records import changing_season, keep_fixtures, load_record
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.teams import rename_team, team_id
from bowlgame.book.tables.seasons.versions import StoredSeason
from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.league.season_form import form_fields, with_fields
from bowlgame.league.averages import namesakes_in
from bowlgame.league.awards import regulars_and_substitutes
from bowlgame.league.checks import read_week
from bowlgame.league.record import SeasonRecord
from bowlgame.league.roster import Member, Team, team_definition
from bowlgame.league.season import Season, read_season
from bowlgame.league.standings import Standings
from bowlgame.league.transfers import with_date
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key, shortened
from bowlgame.values.clock import tonight


class NewSeason(Command[int], frozen=True):
    """The answer is its number."""

    is_long = True
    fields: dict[str, str]
    """Those of the set-up form."""
    teams: list[Team]
    single_on: str | None = None
    """For one team match that needs no season: its day, with which its name begins."""
    after: int = 0
    """The season whose prizes and latest fee it takes over."""

    def prepare(self, book: Book) -> Command[int]:
        names = [team.name for team in self.teams]
        definition = with_fields({"teams": list(map(team_definition, self.teams))}, self.fields)
        if self.single_on:
            name = shortened(f"{self.single_on} {' – '.join(names)}", MOST_NAME_LENGTH)
            definition |= {"name": name, "schedule": [{"fixtures": [names]}]}
        elif len(names) < 2 and "weeks" in definition:  # they are filled as the teams come
            definition["schedule"] = [{"fixtures": []}] * read_week(definition.pop("weeks"))
        season = read_season(definition)
        if self.after:
            _, last, _ = with_teams(book, self.after)
            season = replace(season, fees=last.fees.for_next_season(), prizes=last.prizes)
        return Prepared(partial(self._add, season))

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

    def _plan(self, book: Book, doubts: list[Text]) -> Callable[[Book], list[Text]]:
        stored, old, record = with_teams(book, self.season)
        definition = old.as_definition()
        if self.fields.get("weeks", "").strip():  # the weeks to come are generated anew
            weeks, played = read_week(self.fields["weeks"]), last_week_played(record)
            definition["schedule"] = [
                own
                for own in definition["schedule"]
                if own["week"] <= played or ("position" in own and own["week"] <= weeks)
            ]
        new = old.redefined(with_fields(definition, self.fields))
        require_as_shown(self.was, form_fields(old), form_fields(new))
        new = replace(new, teams=old.teams, dates=old.dates)
        removed = stored.is_removed if self.removed is None else self.removed
        return partial(redefine, self.season, new, removed)


class DateWeek(Command[list[Text]], frozen=True):
    is_long = True
    season: int
    week: int
    day: date
    moves_later: str = ""

    def run(self, book: Book) -> list[Text]:
        stored, season, _ = with_teams(book, self.season)
        dated = with_date(season, read_week(self.week), str(self.day), bool(self.moves_later))
        return redefine(self.season, dated, stored.is_removed, book)

    def doubts(self, book: Book) -> list[Text]:
        played = last_week_played(load_record(book, self.season))
        is_moved = self.moves_later and played > self.week
        return [Text("league.moves-played", week=played)] if is_moved else []


class PutBack(Command[list[Text]], frozen=True):
    is_long = True
    season: int
    version: int

    def run(self, book: Book) -> list[Text]:
        version, notes = versions.find_version(book, self.season, self.version), list[Text]()
        if not version.week:
            return redefine(self.season, version.content.season(), False, book)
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


def redefine(number: int, season: Season, removed: bool, book: Book) -> list[Text]:
    notes: list[Text] = []
    with changing_season(book, number, None, notes):
        notes += define(book, number, season, removed)
    return notes


def with_teams(book: Book, number: int) -> tuple[StoredSeason, Season, SeasonRecord]:
    """A season that came from a file knows its teams only from the results."""
    with book.reading():
        stored = versions.find_season(book, number)
    record = load_record(book, number)
    teams = {name_key(team): Team(team) for recap in record.recaps for team in recap.teams}
    return stored, replace(record.definition, teams=record.definition.teams or teams), record


def last_week_played(record: SeasonRecord) -> int:
    return max(
        [
            record.standings().week,
            *(match.week for match in record.lane_matches if not match.is_over),
        ]
    )


class SeasonSetup(NamedTuple):
    stored: StoredSeason | None
    season: Season
    fields: dict[str, str]
    house_games: list[Variant]
    versions: list[EarlierVersion]


def season_setup(book: Book, number: int | None, format_name: str, after: int = 0) -> SeasonSetup:
    """Without a number, that of a new season: in this format, or going on from the one `after`."""
    with book.reading():
        house = house_rules(book)
    if number is not None:
        stored, season, _ = with_teams(book, number)
        earlier = earlier_versions(book, number, 0)
        return SeasonSetup(stored, season, form_fields(season), house, earlier)
    season, fields = read_season({"format": format_name}), {"teams": "", "start": tonight()}
    if after:
        _, last, record = with_teams(book, after)
        season = read_season(
            {k: v for k, v in last.choices().items() if k not in ("start", "old_rules")}
        )
        fields |= {
            "teams": _as_pasted(record.standings()),
            "weeks": str(max(record.weeks, default="")),
        }
    return SeasonSetup(None, season, form_fields(season) | fields | {"name": ""}, house, [])


def _as_pasted(standings: Standings) -> str:
    """Its teams as they ended, with the final averages."""
    rows = [["Team", "Name", "Average", "Division", "Number"]]
    regulars, _ = regulars_and_substitutes(standings)
    for team in standings.teams:
        order = [member.name for member in team.members]
        own = [b for b in regulars if b.team == team.name and not b.has_left]
        for bowler in sorted(own, key=lambda b: order.index(b.name) if b.name in order else 0):
            member, average = bowler.member or Member(""), bowler.final_average
            rows.append(
                [team.name, bowler.name, str(average or ""), member.division, member.number]
            )
        rows += [] if own else [[team.name, ""]]
    return "\n".join("\t".join(row).rstrip() for row in rows)
