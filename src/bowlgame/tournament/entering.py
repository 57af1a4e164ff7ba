"""From the names in a file, or in a pasted list, to entrants."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.league.pairing import Place
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.record import Entrant, Member, Score
from bowlgame.values.numbers import shown


class ScoreRow(NamedTuple):
    """One person's. Without scores, it only enters them."""

    place: Place
    name: str
    team: str = ""
    average: Fraction | None = None
    division: str = ""
    squad: str = ""
    lane: int | None = None
    stage: str = ""
    round: str = ""
    opponent: str = ""
    scores: Mapping[int, Score] = MappingProxyType({})
    """By game, from 0."""
    withdraws: bool = False
    roll_off: tuple[int, ...] = ()
    handicap: int | None = None
    """It is only compared with the one that the average earns."""


class EntryList:
    def __init__(self, draft: Draft, person_of: Callable[[str], Person]) -> None:
        self.draft, self.person_of, self.size = draft, person_of, draft.event.size
        self.doubts: list[Text] = []
        self._teams = {name_key(each.name): each.key for each in draft.entrants.values()}
        self._people = {
            name_key(member.person.name): (each.key, at)
            for each in draft.entrants.values()
            for at, member in enumerate(each.members)
        }
        self._averages: dict[tuple[str, int], Fraction] = {}

    def enter(self, row: ScoreRow) -> None:
        person = self.person_of(row.name)
        if name_key(person.name) not in self._people:
            self._add(person, self._team_of(row) if self.size > 1 else self._new(person.name, ""))
        key, _ = self._people[name_key(person.name)]
        if self.size > 1 and row.team and self._teams.get(name_key(row.team)) != key:
            raise BowlBadOption(Text("tournament.entered-twice", name=row.name))
        own = self.draft.entrants[key]
        own = own._replace(division=row.division or own.division, squad=row.squad or own.squad)
        self.draft.keep(own._replace(lane=row.lane or own.lane))

    def member_called(self, name: str) -> tuple[str, int]:
        """The key of their entrant, and their number there."""
        if found := self._people.get(name_key(self.person_of(name).name)):
            return found
        hint = suggestion(name, tuple(each.name for each in self.draft.entrants.values()))
        raise BowlBadOption(Text("tournament.no-entrant", name=shown(name), hint=hint))

    def entrant_called(self, name: str) -> str:
        """A team also goes by the name of any of its members."""
        return self._teams.get(name_key(name)) or self.member_called(name)[0]

    def note_average(self, row: ScoreRow, key: str, member: int) -> None:
        entrant = self.draft.entrants[key]
        members = list(entrant.members)
        if row.average is not None:
            if self._averages.setdefault((key, member), row.average) != row.average:
                self.doubts.append(Text("tournament.two-averages", name=row.name))
            members[member] = members[member]._replace(average=self._averages[key, member])
            self.draft.keep(entrant._replace(members=(*members,)))
        earned = self.draft.event.handicap(members[member].average)
        if row.handicap not in (None, earned, earned * len(row.scores)):
            given = {"given": row.handicap, "earned": earned}
            self.doubts.append(Text("tournament.other-handicap", name=row.name, **given))

    def _team_of(self, row: ScoreRow) -> Entrant:
        if not row.team:
            raise BowlBadOption(Text("tournament.no-team", name=row.name))
        if key := self._teams.get(name_key(row.team)):
            return self.draft.entrants[key]
        is_named = row.name not in row.team.split(" / ")
        return self._new(row.team, row.team if is_named else "")

    def _new(self, name: str, team: str) -> Entrant:
        self._teams[name_key(name)] = key = self.draft.new_key(name)
        return Entrant(key, (), team)

    def _add(self, person: Person, entrant: Entrant) -> None:
        if len(entrant.members) == self.size:
            sizes = {"count": self.size + 1, "size": self.size}
            raise BowlBadOption(Text("tournament.other-size", name=entrant.name, **sizes))
        self._people[name_key(person.name)] = entrant.key, len(entrant.members)
        self.draft.keep(entrant._replace(members=(*entrant.members, Member(person))))
