"""Renaming a team or a bowler from within a season."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.people import Rename
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.app.seasons.setup import define
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import set_name
from bowlgame.book.tables.seasons.records import changing_season, load_record
from bowlgame.book.tables.seasons.register import Register, free_label
from bowlgame.book.tables.seasons.teams import rename_team, team_id
from bowlgame.book.tables.seasons.versions import find_season, keep_recap
from bowlgame.bowlexception import BowlBadOption, BowlNotFound
from bowlgame.league.record import SeasonRecord
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.model.person import Person
from bowlgame.text import name_key

Write = Callable[[Book], list[Text]]


class _Appearance(NamedTuple):
    person: Person
    team: str
    week: int
    """0 for the roster."""


class RenameInSeason(Command[list[Text]], frozen=True):
    """A bowler's new name reaches the whole book. The answer says what has happened."""

    is_long = True
    season: int
    old: str
    new: str
    team: str = ""
    """It tells namesakes apart. Whoever bowls for other teams too stays there as they are."""

    def prepare(self, book: Book) -> Command[list[Text]]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book, doubts: list[Text]) -> Write:
        record, old, new = load_record(book, self.season), name_key(self.old), clean_name(self.new)
        teams = {*record.season.teams, *(name_key(t) for r in record.recaps for t in r.teams)}
        everybody = list(_appearances(record))
        meant = [a for a in everybody if _is_called(a.person, old) and self.team in ("", a.team)]
        if old in teams and not (self.team and meant):
            if name_key(new) in teams - {old}:
                raise BowlBadOption(Text("match.name-twice", name=new))
            return self._rename_team
        people = {each.person: each.team for each in meant}
        if not people:
            raise BowlNotFound(Text("league.nobody-named", name=self.old))
        if len(people) > 1:
            raise BowlBadOption(
                Text("league.which-namesake", name=self.old, teams=[*people.values()])
            )
        ((person, team),) = people.items()
        if any(each.person == person and each not in meant for each in everybody):
            return partial(self._rename_in_team, person)
        others = [
            a for a in everybody if _is_called(a.person, name_key(new)) and a.person != person
        ]
        weeks = {each.week: each.team for each in meant}
        if any(weeks.get(each.week, each.team) != each.team for each in others):
            return partial(self._make_namesake, person, team)
        rename = Rename(person.name, others[0].person.name if others else new).prepare(book)
        return lambda locked: [self._told("book.merged" if rename.run(locked) else "book.renamed")]

    def _rename_team(self, book: Book) -> list[Text]:
        rename_team(book, self.season, team_id(book, self.season, self.old), clean_name(self.new))
        return [self._told("book.renamed")]

    def _make_namesake(self, person: Person, team: str, book: Book) -> list[Text]:
        """Another team has somebody of the new name, in the same week or on its roster."""
        name = clean_name(self.new)
        set_name(book, person.id or 0, label := free_label(book, name, team), name)
        return [Text("league.namesake", name=name, team=team, label=label)]

    def _rename_in_team(self, person: Person, book: Book) -> list[Text]:
        """Two were taken for one substitute. This team's places go to the new name."""
        notes: list[Text] = []
        heir = Register(book, self.season, ()).person(self.team, clean_name(self.new))
        with changing_season(book, self.season, None, notes) as before:
            season, key = before.definition, name_key(self.team)
            if team := season.teams.get(key):
                members = (
                    m._replace(person=heir) if m.person == person else m for m in team.members
                )
                teams = {**season.teams, key: team._replace(members=tuple(members))}
                define(
                    book,
                    self.season,
                    replace(season, teams=teams),
                    find_season(book, self.season).is_removed,
                )
            for recap in map(before.with_lane_people, before.recaps):
                if self.team in recap.teams:
                    keep_recap(book, self.season, recap.with_person(person, heir, self.team))
        return [Text("league.renamed-in-team", old=self.old, new=self.new, team=self.team), *notes]

    def _told(self, key: str) -> Text:
        return Text(key, old=self.old, new=self.new)


def _is_called(person: Person, key: str) -> bool:
    return key in (name_key(person.short_name), name_key(person.name))


def _appearances(record: SeasonRecord) -> Iterator[_Appearance]:
    for team in record.season.teams.values():
        yield from (_Appearance(m.person, team.name, 0) for m in team.members if m.person)
    for recap in map(record.with_lane_scores, record.recaps):
        for name, row in recap.rows():
            yield from (_Appearance(person, name, recap.week) for person in row.people)
