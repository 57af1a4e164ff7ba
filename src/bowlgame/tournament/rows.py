"""From the rows of a file to scores and pairings."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.pairing import Fault, Place
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.entering import EntryList, ScoreRow
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import STANDINGS, Record, Score, Spot
from bowlgame.values.numbers import shown


class RowReader:
    def __init__(
        self, record: Record, fault: Fault, person_of: Callable[[str], Person] = Person.called
    ) -> None:
        self.before, self.event, self.fault = record, record.event, fault
        self.draft = Draft(record)
        self.entries = EntryList(self.draft, person_of)
        self.doubts = self.entries.doubts
        self._places: dict[Spot, Place] = {}
        self._taken: set[tuple[Spot, int, int]] = set()
        self._paired: dict[Spot, str] = {}
        self._widths = Counter[int]()
        """By stage, the most games that a row has."""
        self._first_rows = Counter[str]()
        """By name, how many rows the first stage has."""
        self._has_faults = False

    def read(self, rows: Sequence[ScoreRow]) -> Record:
        """A score or a pairing takes the place of the one that was there. A blank leaves it."""
        stages, rows = dict[int, int](), list(map(self._with_stage, rows))
        for at, row in enumerate(rows):
            with self._naming(row):
                stage = self._stage(row.stage)
                self._widths[stage] = max(self._widths[stage], max(row.scores, default=0) + 1)
                if not stage:
                    self.entries.enter(row)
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

    def _score(self, row: ScoreRow, index: int) -> None:
        draft, stage = self.draft, self.event.stages[index]
        key, member = self.entries.member_called(row.name)
        self.entries.note_average(row, key, member)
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

    def _in_total(
        self, row: ScoreRow, spot: Spot, member: int
    ) -> tuple[Spot, int, dict[int, Score]]:
        """A round is a further block of games, if there is room. A row again is a re-entry."""
        width, key = self._widths[spot.stage], spot.entrant
        may_reenter = not spot.stage and self.event.reentries
        is_block = width < self.event.stages[spot.stage].games[0] or not may_reenter
        first = spot.round * width if is_block else 0
        scores = {first + game: own for game, own in row.scores.items()}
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
        other = self.entries.entrant_called(row.opponent)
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
            stage = self.event.stages[outcome.index]
            for key, own in (
                outcome.series.items() if outcome.is_bowled and not stage.is_tree else ()
            ):
                if own.missing and not play.record.entrants[key].has_withdrawn:
                    about = {"name": play.record.name(key), "where": stage.name}
                    self.doubts.append(Text("tournament.games-missing", **about))


def _read_round(text: str) -> int:
    """From 0."""
    found = re.fullmatch(r"\D*0*([1-9][0-9]{0,3})\D*", text or "1")
    if not found:
        raise BowlBadOption(Text("tournament.bad-round", text=shown(text)))
    return int(found[1]) - 1
