"""Putting a season and its results from files into the book."""

import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.seasons.setup import define
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.records import changing_season, keep_fixtures, load_record
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.teams import spellings_in_book
from bowlgame.book.tables.seasons.versions import new_season, season_named, versions
from bowlgame.league.averages import namesakes_in
from bowlgame.league.fixture import Fixture
from bowlgame.league.recap import Recap, recap_of
from bowlgame.league.record import SeasonRecord, namesakes_with
from bowlgame.league.roster import Team
from bowlgame.league.season import Season, read_season
from bowlgame.league.standings import with_dates_of
from bowlgame.locale import Text
from bowlgame.text import name_key


class Imported(NamedTuple):
    changed: int
    """The fixtures that were new, or differ."""
    notes: list[Text]


class ImportSeason(Command[Imported], frozen=True):
    """Each fixture replaces its teams' week."""

    is_long = True
    season: Season
    fixtures: list[Fixture]
    stated: dict[str, Any]
    """What its file or the command line says."""

    def run(self, book: Book) -> Imported:
        stored, notes = season_named(book, self.season.name), list[Text]()
        number = stored.id if stored else new_season(book)
        said = _statements(self.season, self.stated)
        season = (
            _with_later_changes(book, number, self.season, said)
            if stored
            else replace(self.season, imported=said)
        )
        season = with_dates_of(_fitted(season, self.fixtures), self.fixtures)
        teams = [side.team for fixture in self.fixtures for side in fixture.sides]
        spelled = spellings_in_book(
            book, number, [*teams, *(t.name for t in season.teams.values())]
        )
        register = Register(book, number, namesakes_in(season, self.fixtures), renamed=None)
        season = season.with_team_names(spelled)
        if not stored:
            define(book, number, season, register=register)
        with changing_season(book, number, None, notes) as before:
            define(book, number, season, register=register)
            recaps = [recap_of(season.format, f).with_team_names(spelled) for f in self.fixtures]
            recaps = [_in_its_place(before, recap) for recap in recaps]
            register.namesakes = namesakes_with(before, season, recaps)
            changed = keep_fixtures(
                book, number, before, [*map(register.with_bowlers, recaps)], notes
            )
        earlier = {(r.slot, team) for r in before.typed if r.has_scores() for team in r.teams}
        replaced = [
            Text("league.replaced", week=recap.week, names=recap.teams)
            for recap in changed
            if any((recap.slot, team) in earlier for team in recap.teams)
        ]
        return Imported(len(changed), replaced + notes + register.notes)


def _statements(season: Season, stated: Mapping[str, Any]) -> dict[str, Any]:
    """The parts of a definition that were stated. A digest stands for each of the long ones."""
    choices, whole = season.choices(), season.as_definition()
    said = {key: choices[key] for key in choices if key in stated}
    parts = {
        "teams": whole["teams"],
        "schedule": whole["schedule"],
        "overrides": [*season.overrides.items()],
    }
    is_stated = {*stated, *(["schedule"] if "weeks" in stated else [])}
    said |= {
        key: sha256(repr(own).encode()).hexdigest()[:16]
        for key, own in parts.items()
        if key in is_stated
    }
    return dict(json.loads(json.dumps(said)))  # as the book gives it back


def _with_later_changes(book: Book, number: int, season: Season, said: dict[str, Any]) -> Season:
    """The book's season, with whatever the file now says otherwise than at its last import."""
    kept, first = (
        load_record(book, number).definition,
        versions(book, number, 0)[0].content.season(),
    )
    last = kept.imported or _statements(first, first.as_definition())
    news = {key for key in said if said[key] != last.get(key)}
    choices = kept.choices() | {key: own for key, own in season.choices().items() if key in news}
    if "game" in news:
        choices["options"] = season.choices()["options"]
    new = read_season(choices)
    planned = season if news & {"schedule", "teams"} and "schedule" in said else kept
    return replace(
        new,
        teams=_with_moves(season, kept) if "teams" in news else kept.teams,
        schedule=planned.schedule,
        dates={} if "start" in news and planned is kept else planned.dates or kept.dates,
        overrides=season.overrides if "overrides" in news else kept.overrides,
        imported={**last, **said},
    )


def _with_moves(season: Season, kept: Season) -> dict[str, Team]:
    """The file's rosters, with those who have joined or left on the pages."""
    teams = dict(season.teams)
    for key in teams.keys() & kept.teams.keys():
        members = {name_key(member.name): member for member in teams[key].members}
        for old in (member for member in kept.teams[key].members if member.since or member.until):
            own = members.get(name_key(old.name), old)
            members[name_key(old.name)] = own._replace(
                since=own.since or old.since, until=own.until or old.until
            )
        teams[key] = teams[key]._replace(members=tuple(members.values()))
    return teams


def _in_its_place(before: SeasonRecord, recap: Recap) -> Recap:
    """It keeps the date and the report's details that the book has for the same two teams."""
    own = (r for r in before.typed if r.week == recap.week and {*r.teams} == {*recap.teams})
    if not (old := min(own, key=lambda each: each.round != recap.round, default=None)):
        return recap
    return recap._replace(date=recap.date or old.date, details=old.details)


def _fitted(season: Season, fixtures: list[Fixture]) -> Season:
    """With as many games or lanes as the results have."""
    entries = [entry for fixture in fixtures for side in fixture.sides for entry in side.entries]
    form, choices = season.format, season.choices()
    lanes = max((len(entry.lanes) for entry in entries), default=0)
    if lanes and lanes != form.lanes:
        game = form.game.id if form.game and form.lanes else "classic"
        choices |= {"game": game, "options": {**choices.get("options", {}), "lanes": lanes}}
    elif entries and not (lanes or form.lanes):
        choices.setdefault("games", max(len(entry.scores) for entry in entries))
    if (rounds := max((fixture.round + 1 for fixture in fixtures), default=1)) > form.rounds:
        choices["rounds"] = rounds
    fitted = read_season(choices)
    return replace(season, format=fitted.format, chosen=fitted.chosen)
