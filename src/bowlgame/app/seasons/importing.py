"""Putting a season and its results from files into the book."""

from dataclasses import replace
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.seasons.setup import define
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.records import changing_season, keep_fixtures
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.teams import spellings_in_book
from bowlgame.book.tables.seasons.versions import new_season, season_named
from bowlgame.league.averages import namesakes_in
from bowlgame.league.fixture import Fixture
from bowlgame.league.recap import recap_of
from bowlgame.league.record import namesakes_with
from bowlgame.league.season import Season, read_season
from bowlgame.locale import Text


class Imported(NamedTuple):
    changed: int
    """The fixtures that were new, or differ."""
    notes: list[Text]


class ImportSeason(Command[Imported], frozen=True):
    """Each fixture replaces its teams' week."""

    is_long = True
    season: Season
    fixtures: list[Fixture]

    def run(self, book: Book) -> Imported:
        season, notes = _fitted(self.season, self.fixtures), list[Text]()
        stored = season_named(book, season.name)
        number = stored.id if stored else new_season(book)
        teams = [side.team for fixture in self.fixtures for side in fixture.sides]
        spelled = spellings_in_book(
            book, number, [*teams, *(t.name for t in season.teams.values())]
        )
        register = Register(book, number, namesakes_in(season, self.fixtures), renamed=None)
        season = season.with_team_names(spelled)
        if not stored:
            define(book, number, season, register=register)
        with changing_season(book, number, None, notes) as before:
            if not season.teams:  # those that were entered on the pages stay
                season = replace(
                    season, teams=before.definition.teams, schedule=before.definition.schedule
                )
            define(book, number, season, register=register)
            recaps = [recap_of(season.format, f).with_team_names(spelled) for f in self.fixtures]
            register.namesakes = namesakes_with(before, season, recaps)
            changed = keep_fixtures(
                book, number, before, [*map(register.with_bowlers, recaps)], notes
            )
        earlier = {(recap.week, team) for recap in before.typed for team in recap.teams}
        replaced = [
            Text("league.replaced", week=recap.week, names=recap.teams)
            for recap in changed
            if any((recap.week, team) in earlier for team in recap.teams)
        ]
        return Imported(len(changed), replaced + notes + register.notes)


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
    fitted = read_season(choices)
    return replace(season, format=fitted.format, chosen=fitted.chosen)
