"""From the rows of a file, or of a pasted list, to entrants and their scores."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.pairing import Place
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import STANDINGS, Entrant, Member, Record, Score, Spot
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


Fault = Callable[[Place, Text | BowlError], None]


class RowReader:
    def __init__(
        self, record: Record, fault: Fault, person_of: Callable[[str], Person] = Person.called
    ) -> None:
        self.before, self.draft, self.fault, self.person_of = (
            record,
            Draft(record),
            fault,
            person_of,
        )
        self.event, self.doubts = record.event, list[Text]()
        self._teams = {name_key(each.name): each.key for each in record.entrants.values()}
        self._people = {
            name_key(member.person.name): (each.key, at)
            for each in record.entrants.values()
            for at, member in enumerate(each.members)
        }
        self._averages: dict[tuple[str, int], Fraction] = {}
        self._places: dict[Spot, Place] = {}
        self._taken: set[tuple[Spot, int, int]] = set()
        self._paired: dict[Spot, str] = {}
        self._widths = Counter[int]()
        self._first_rows = Counter[str]()
        self._has_faults = False

    def read(self, rows: Sequence[ScoreRow]) -> Record:
        """A score or a pairing takes the place of the one that was there. A blank leaves it."""
        stages, rows = dict[int, int](), list(map(self._with_stage, rows))
        for at, row in enumerate(rows):
            with self._naming(row):
                stage = self._stage(row.stage)
                self._widths[stage] = max(self._widths[stage], max(row.scores, default=0) + 1)
                if not stage:
                    self._enter(row)
                    self._first_rows[name_key(row.name)] += 1
                stages[at] = stage
        for at, stage in stages.items():
            with self._naming(rows[at]):
                self._score(rows[at], stage)
        if self._has_faults:
            return self.before
        record = self.draft.record()
        self._check(play := Play(record))
        for spot in (spot for spot in self._places if spot in record.sheets):
            self.draft.hold(play, spot)
        return self.draft.record()

    @contextmanager
    def _naming(self, row: ScoreRow) -> Iterator[None]:
        try:
            yield
        except BowlError as error:
            self._has_faults = True
            self.fault(row.place, error)

    def _with_stage(self, row: ScoreRow) -> ScoreRow:
        """Many call a stage a round."""
        names = (name_key(stage.name) for stage in self.event.stages)
        is_stage = not row.stage and not row.round.isdigit() and name_key(row.round) in names
        return row._replace(stage=row.round, round="") if is_stage else row

    def _stage(self, text: str) -> int:
        names = [stage.name for stage in self.event.stages]
        for spellings in (map(name_key, names), map(str, range(1, len(names) + 1)), [""]):
            if name_key(text) in (known := list(spellings)):
                return known.index(name_key(text))
        hint = suggestion(text, (*names,))
        raise BowlBadOption(Text("tournament.no-stage", name=shown(text), known=names, hint=hint))

    def _enter(self, row: ScoreRow) -> None:
        person, draft = self.person_of(row.name), self.draft
        if name_key(person.name) not in self._people:
            team = row.team if self.event.size > 1 else person.name
            if not team:
                raise BowlBadOption(Text("tournament.no-team", name=row.name))
            if name_key(team) not in self._teams or self.event.size == 1:
                self._teams[name_key(team)] = key = draft.new_key(team)
                is_named = self.event.size > 1 and row.name not in team.split(" / ")
                draft.keep(Entrant(key, (), team if is_named else ""))
            entrant = draft.entrants[self._teams[name_key(team)]]
            if len(entrant.members) == self.event.size:
                raise BowlBadOption(
                    Text(
                        "tournament.other-size",
                        name=team,
                        count=self.event.size + 1,
                        size=self.event.size,
                    )
                )
            self._people[name_key(person.name)] = entrant.key, len(entrant.members)
            draft.keep(entrant._replace(members=(*entrant.members, Member(person))))
        key, _ = self._people[name_key(person.name)]
        if (
            self.event.size > 1
            and self._teams.get(name_key(row.team), "" if row.team else key) != key
        ):
            raise BowlBadOption(Text("tournament.entered-twice", name=row.name))
        own = draft.entrants[key]
        own = own._replace(division=row.division or own.division, squad=row.squad or own.squad)
        draft.keep(own._replace(lane=row.lane or own.lane))

    def _find(self, name: str) -> tuple[str, int]:
        if found := self._people.get(name_key(self.person_of(name).name)):
            return found
        hint = suggestion(name, tuple(each.name for each in self.draft.entrants.values()))
        raise BowlBadOption(Text("tournament.no-entrant", name=shown(name), hint=hint))

    def _score(self, row: ScoreRow, index: int) -> None:
        (key, member), draft, stage = self._find(row.name), self.draft, self.event.stages[index]
        self._note_average(row, key, member)
        spot = Spot(key, index, _read_round(row.round))
        if stage.kind == "round-robin":
            for game, score in row.scores.items():
                self._write(row, spot._replace(round=spot.round + game), member, {0: score})
        elif stage.kind == "total":
            self._write(row, *self._in_total(row, spot, member))
        else:
            self._write(row, spot, member, row.scores)
        if row.opponent and stage.kind != "total":
            self._pair(row, spot)
        if row.roll_off:
            draft.roll_offs[spot if stage.is_tree else spot._replace(round=STANDINGS)] = (
                row.roll_off
            )
        if row.withdraws:
            draft.keep(draft.entrants[key]._replace(last_stage=index))

    def _note_average(self, row: ScoreRow, key: str, member: int) -> None:
        entrant = self.draft.entrants[key]
        members = list(entrant.members)
        if row.average is not None:
            if self._averages.setdefault((key, member), row.average) != row.average:
                self.doubts.append(Text("tournament.two-averages", name=row.name))
            members[member] = members[member]._replace(average=self._averages[key, member])
            self.draft.keep(entrant._replace(members=(*members,)))
        earned = self.event.handicap(members[member].average)
        if row.handicap not in (None, earned, earned * len(row.scores)):
            given = {"given": row.handicap, "earned": earned}
            self.doubts.append(Text("tournament.other-handicap", name=row.name, **given))

    def _in_total(
        self, row: ScoreRow, spot: Spot, member: int
    ) -> tuple[Spot, int, dict[int, Score]]:
        """A round is a further block of games, if there is room. A row again is a re-entry."""
        width, key = self._widths[spot.stage], spot.entrant
        may_reenter = not spot.stage and self.event.reentries
        is_block = width < self.event.stages[spot.stage].games[0] or not may_reenter
        scores = {game + is_block * spot.round * width: own for game, own in row.scores.items()}
        spot = spot._replace(round=0) if is_block else spot
        while may_reenter and any((spot, game, member) in self._taken for game in scores):
            spot = spot._replace(round=spot.round + 1)
        if spot.round > self.event.reentries:
            raise BowlBadOption(Text("tournament.many-reentries", most=self.event.reentries))
        entrant, sheet = self.draft.entrants[key], self.before.sheets.get(spot, {})
        is_unclear = (
            not (spot.stage or row.round)
            and self._first_rows[name_key(row.name)] <= entrant.reentries
        )
        if is_unclear and any(sheet.get((at, member), own) != own for at, own in scores.items()):
            raise BowlBadOption(Text("tournament.which-entry", name=row.name))
        self.draft.keep(entrant._replace(reentries=max(entrant.reentries, spot.round)))
        return spot, member, scores

    def _write(self, row: ScoreRow, spot: Spot, member: int, scores: Mapping[int, Score]) -> None:
        about = {"name": row.name, "where": self.event.where(spot.stage, spot.round)}
        most = self.event.stages[spot.stage].games_in(spot.round)
        if any(game >= most for game in scores):
            raise BowlBadOption(Text("tournament.many-games", most=most, **about))
        cells = {(spot, game, member) for game in scores}
        if not self._taken.isdisjoint(cells):
            raise BowlBadOption(Text("tournament.row-twice", **about))
        self._taken |= cells
        self._places.setdefault(spot, row.place)
        self.draft.write(spot, {(game, member): score for game, score in scores.items()})

    def _pair(self, row: ScoreRow, spot: Spot) -> None:
        other = self._teams.get(name_key(row.opponent)) or self._find(row.opponent)[0]
        twin = spot._replace(entrant=other)
        stated = self._paired.setdefault(spot, other), self._paired.setdefault(twin, spot.entrant)
        if stated != (other, spot.entrant) or twin == spot:
            about = {"name": row.name, "other": row.opponent}
            where = self.event.where(spot.stage, spot.round)
            raise BowlBadOption(Text("tournament.no-such-match", where=where, **about))
        for each in (spot, twin):
            self._places.setdefault(each, row.place)
        self.draft.pair(spot, other)

    def _check(self, play: Play) -> None:
        """A correction may leave earlier scores that no longer fit. Those are no fault of a row."""
        known = {misfit.spot for misfit in Play(self.before).misfits}
        for spot, text in play.misfits:
            if spot in self._places and spot not in known and spot not in self.before.sheets:
                self.fault(self._places[spot], text)
        for outcome in play.outcomes:
            self.doubts += (
                Text(
                    "tournament.games-missing",
                    name=entrant.name,
                    where=self.event.where(outcome.index),
                )
                for key, own in outcome.series.items()
                if outcome.is_bowled
                and own.missing
                and not (entrant := play.record.entrants[key]).has_withdrawn
                and not self.event.stages[outcome.index].is_tree
            )


def _read_round(text: str) -> int:
    """From 0."""
    found = re.fullmatch(r"\D*0*([1-9][0-9]{0,3})\D*", text or "1")
    if not found:
        raise BowlBadOption(Text("tournament.bad-round", text=shown(text)))
    return int(found[1]) - 1
