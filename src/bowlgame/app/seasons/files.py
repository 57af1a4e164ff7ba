"""A season's fixtures from a secretary's files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bowlgame.app.event_files import EventFiles
from bowlgame.bowlexception import BowlFileError
from bowlgame.files.findings import Reading
from bowlgame.files.league.rows import week_layout
from bowlgame.league.doubts import doubts_of, near_misses
from bowlgame.league.fixture import Fixture
from bowlgame.league.pairing import WeekRow, fixtures_of
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.text import name_key


@dataclass
class FixtureReader:
    season: Season
    warn: Callable[[Text], None]
    wanted: str | None = None
    """The value in a column `Season` whose rows are read."""

    def __post_init__(self) -> None:
        self.files = EventFiles(self.warn)

    def from_files(self, files: Sequence[str], reading: Reading) -> list[Fixture]:
        form = self.season.format
        reading = reading._replace(
            variant=form.game or reading.variant,
            layout=partial(week_layout, form),
            no_titles="league.no-titles",
        )
        return self.from_rows(self.files.rows(files, reading, form.id))

    def from_rows(self, rows: Iterable[WeekRow]) -> list[Fixture]:
        fixtures = fixtures_of(self.season, self._of_one_season(list(rows)), self.files.fault)
        self.files.refuse_faults()
        self.files.tell(list(self._doubts(fixtures)))
        return fixtures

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
