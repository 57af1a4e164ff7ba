"""A season's teams: adding and removing one, and changing its roster from a day on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command, require_as_shown
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.app.seasons.setup import last_week_played, redefine, with_teams
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.versions import StoredSeason
from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.league.team_form import team_fields, team_of_fields
from bowlgame.league.record import SeasonRecord
from bowlgame.league.roster import Member, Team
from bowlgame.league.season import Season
from bowlgame.league.transfers import with_roster, with_schedule_for_its_teams
from bowlgame.limits import MOST_TEAMS
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.text import name_key

Write = Callable[[Book], list[Text]]


class ChangeTeam(Command[list[Text]], frozen=True):
    is_long = True
    season: int
    team: str
    """Empty for a new one."""
    fields: dict[str, str]
    """Those of its form that were changed."""
    was: dict[str, object]
    day: str
    removes: bool = False

    def prepare(self, book: Book) -> Command[list[Text]]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book, doubts: list[Text]) -> Write:
        stored, season, record = with_teams(book, self.season)
        old = team_of(season, record, self.team)
        if self.removes:
            others = {key: team for key, team in season.teams.items() if team.name != old.name}
            return _with_new_teams(stored, season, replace(season, teams=others), record)
        shown = team_fields(old)
        require_as_shown(self.was, {key: shown.get(key, "") for key in self.was}, self.fields)
        typed = team_of_fields(shown | self.fields | ({"team": old.name} if old.name else {}))
        if not old.name and name_key(typed.name) in season.teams:
            raise BowlBadOption(Text("match.name-twice", name=typed.name))
        known = (
            replace(season, teams={**season.teams, name_key(old.name): old}) if old.name else season
        )
        changed = with_roster(known, typed, self.day, _who_has_played(record), doubts)
        return _with_new_teams(stored, season, changed, record)


class PasteTeams(Command[list[Text]], frozen=True):
    """Each is a new team, or the whole roster of one that is there."""

    is_long = True
    season: int
    teams: list[Team]
    day: str

    def prepare(self, book: Book) -> Command[list[Text]]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book, doubts: list[Text]) -> Write:
        stored, season, record = with_teams(book, self.season)
        changed, played = season, _who_has_played(record)
        for team in self.teams:
            old = season.teams.get(name_key(team.name), team)
            known = {name_key(member.name): member for member in old.members}
            members = (_merged(known.get(name_key(each.name), each), each) for each in team.members)
            changed = with_roster(
                changed, old._replace(members=(*members,)), self.day, played, doubts
            )
        return _with_new_teams(stored, season, changed, record)


def _merged(known: Member, pasted: Member) -> Member:
    """What was not pasted stays."""
    given = {key: own for key in ("average", "division", "number") if (own := getattr(pasted, key))}
    return known._replace(**given)


def _who_has_played(record: SeasonRecord) -> set[Person]:
    rows = (row for recap in record.recaps for _, row in record.with_lane_scores(recap).rows())
    return {person for row in rows if not row.is_blank for person in row.people}


def _with_new_teams(stored: StoredSeason, old: Season, new: Season, record: SeasonRecord) -> Write:
    if len(new.teams) > MOST_TEAMS:
        raise BowlBadOption(Text("league.many-teams", most=MOST_TEAMS))
    planned = with_schedule_for_its_teams(old, new, last_week_played(record))
    named = {team for pairs in planned.schedule.values() for pair in pairs or () for team in pair}
    if gone := [team for team in named if name_key(team) not in new.teams]:
        raise BowlBadOption(Text("league.still-scheduled", name=gone[0]))
    weeks = [week for week, pairs in planned.schedule.items() if pairs != old.schedule[week]]
    notes = [Text("league.rescheduled", week=weeks[0])] if weeks and record.recaps else []
    write = partial(redefine, stored.id, planned, stored.is_removed)
    return lambda book: write(book) + notes


def team_of(season: Season, record: SeasonRecord, name: str) -> Team:
    """Without a name, a new one. One without a roster has those who have bowled for it."""
    if not name:
        return Team("")
    team = season.teams[name_key(season.team_named(name))]
    entries = (
        e for f in record.fixtures for s in f.sides if s.team == team.name for e in s.entries
    )
    people = dict.fromkeys(entry.person for entry in entries if entry.person)
    known = tuple(Member(person.short_name, person=person) for person in people)
    return team._replace(members=team.members or known)


class TeamSetup(NamedTuple):
    stored: StoredSeason
    season: Season
    team: Team
    fields: dict[str, str]
    has_begun: bool


def team_setup(book: Book, number: int, name: str) -> TeamSetup:
    stored, season, record = with_teams(book, number)
    team = team_of(season, record, name)
    return TeamSetup(stored, season, team, team_fields(team), bool(_who_has_played(record)))
