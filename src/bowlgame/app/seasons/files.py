"""A season's fixtures from a secretary's files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.findings import Reading, at_line
from bowlgame.files.league.rows import SheetReader
from bowlgame.files.read import encoding_text, opened
from bowlgame.league.fixture import Fixture
from bowlgame.league.pairing import Place, WeekRow, fixtures_of
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.text import name_key

_MOST_TOLD = 20


@dataclass
class FixtureReader:
    """It names the rows that do not fit and then refuses, as a table without them is wrong."""

    season: Season
    warn: Callable[[Text], None]
    _faults: list[Text] = field(default_factory=list)

    def from_files(self, files: Iterable[str], reading: Reading) -> list[Fixture]:
        return self.from_rows(row for file in files for row in self._rows(file, reading))

    def from_rows(self, rows: Iterable[WeekRow]) -> list[Fixture]:
        fixtures = fixtures_of(self.season, rows, self.fault)
        for fault in self._faults[:_MOST_TOLD]:
            self.warn(fault)
        if self._faults:
            raise BowlFileError(Text("league.faulty", count=len(self._faults)))
        for doubt in list(self._doubts(fixtures))[:_MOST_TOLD]:
            self.warn(doubt)
        return fixtures

    def fault(self, place: Place, cause: Text | BowlError) -> None:
        file, sheet, line = place
        self._faults.append(Text("files.in-file", file=file, text=at_line(sheet, line, cause)))

    def _rows(self, file: str, reading: Reading) -> Iterator[WeekRow]:
        def tell(text: Text) -> None:
            self.warn(Text("files.in-file", file=file, text=text))

        with opened(file, reading) as source:
            reader = SheetReader(source, reading, self.season.format, self.fault)
            yield from reader.rows()
            form = Text("league.in-format", name=self.season.format.id)
            reader.notes.tell(form, encoding_text(source), tell, tell)

    def _doubts(self, fixtures: list[Fixture]) -> Iterator[Text]:
        form, teams = self.season.format, dict[str, dict[str, set[int]]]()
        for week, sides, *_ in fixtures:
            entries = [entry for side in sides for entry in side.entries]
            sizes = {sum(s is not None for e in side.entries for s in e.scores) for side in sides}
            about = {"week": week, "names": [side.team for side in sides]}
            if len(sizes - {0}) > 1 and not form.players and all(e.kind != "team" for e in entries):
                yield Text("league.uneven", **about)
                if gaps := [entry.name for entry in entries if None in entry.scores]:
                    yield Text("league.gaps", week=week, names=gaps)
            is_bowling = form.game and form.game.rules.bowling_marks
            if is_bowling and (zeros := [entry.name for entry in entries if 0 in entry.scores]):
                yield Text("league.zeros", week=week, names=zeros)
            if form.scoring.set_points and any(e.sets is None and not e.lanes for e in entries):
                yield Text("league.no-sets", **about)
            for side in sides:
                for entry in (entry for entry in side.entries if entry.kind == "bowler"):
                    teams.setdefault(entry.name, {}).setdefault(side.team, set()).add(week)
        listed = {name_key(m.name) for team in self.season.teams.values() for m in team.members}
        for name, weeks in teams.items():
            are_apart = sum(map(len, weeks.values())) == len(set().union(*weeks.values()))
            if len(weeks) > 1 and are_apart and name_key(name) not in listed:
                yield Text("league.one-substitute", name=name, teams=list(weeks))
