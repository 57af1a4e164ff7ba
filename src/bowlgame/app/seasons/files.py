"""A season's fixtures from a secretary's files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.findings import Reading, at_line
from bowlgame.files.league.rows import week_layout
from bowlgame.files.notes import Notes
from bowlgame.files.read import Reader, opened, read_each
from bowlgame.league.doubts import doubts_of, near_misses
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
    wanted: str | None = None
    """The value in a column `Season` whose rows are read."""
    _faults: list[Text] = field(default_factory=list)

    def from_files(self, files: Sequence[str], reading: Reading) -> list[Fixture]:
        form, rows = self.season.format, list[WeekRow]()
        reading = reading._replace(
            variant=form.game or reading.variant, layout=partial(week_layout, form)
        )
        read_each(files, lambda file: rows.extend(self._rows(file, reading)), self.warn)
        return self.from_rows(rows)

    def from_rows(self, rows: Iterable[WeekRow]) -> list[Fixture]:
        fixtures = fixtures_of(self.season, self._of_one_season(list(rows)), self.fault)
        for fault in self._faults[:_MOST_TOLD]:
            self.warn(fault)
        if self._faults:
            raise BowlFileError(Text("league.faulty", count=len(self._faults)))
        doubts = list({doubt.explain("en"): doubt for doubt in self._doubts(fixtures)}.values())
        for doubt in doubts[:_MOST_TOLD]:
            self.warn(doubt)
        if doubts[_MOST_TOLD:]:
            self.warn(Text("league.and-more", count=len(doubts) - _MOST_TOLD))
        return fixtures

    def fault(self, place: Place, cause: Text | BowlError) -> None:
        file, sheet, line = place
        self._faults.append(Text("files.in-file", file=file, text=at_line(sheet, line, cause)))

    def _rows(self, file: str, reading: Reading) -> Iterator[WeekRow]:
        with opened(file, reading) as source:
            reader = Reader(source, reading, Notes())
            for finding in reader.findings():
                if finding.claim and finding.claim.week_row:
                    yield finding.claim.week_row
                else:
                    self.fault((file, finding.sheet, finding.line), finding.message or Text(""))
            reader.tell(self.warn, self.warn, Text("league.in-format", name=self.season.format.id))

    def _of_one_season(self, rows: list[WeekRow]) -> list[WeekRow]:
        seasons = {name_key(row.season): row.season for row in rows if row.season}
        if len(seasons) < 2 and not self.wanted:
            return rows
        if (key := name_key(self.wanted or self.season.name)) not in seasons:
            raise BowlFileError(Text("league.which-season", names=[*seasons.values()] or "-"))
        own = [row for row in rows if name_key(row.season) == key]
        self.warn(Text("league.one-season", name=seasons[key], count=len(rows) - len(own)))
        return own

    def _doubts(self, fixtures: list[Fixture]) -> Iterator[Text]:
        listed = [member.name for team in self.season.teams.values() for member in team.members]
        teams: dict[str, dict[str, set[object]]] = {}
        for fixture in fixtures:
            yield from near_misses(
                listed, (e.name for s in fixture.sides for e in s.entries if e.kind == "bowler")
            )
            for side in fixture.sides:
                for entry in (entry for entry in side.entries if entry.kind == "bowler"):
                    when = fixture.slot, fixture.date
                    teams.setdefault(entry.name, {}).setdefault(side.team, set()).add(when)
        for fixture in fixtures:
            yield from doubts_of(self.season, fixture)
        known = set(map(name_key, listed))
        for name, days in teams.items():
            are_apart = sum(map(len, days.values())) == len(set().union(*days.values()))
            is_listed = name_key(name) in known
            if len(days) > 1 and are_apart and not is_listed:
                yield Text("league.one-substitute", name=name, teams=list(days))
