"""From the rows of a secretary's sheet to fixtures. What does not fit is named."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.fixture import Entry, Fixture, Side
from bowlgame.league.schedule import Pairing
from bowlgame.league.season import Season
from bowlgame.league.standings import standings_of
from bowlgame.locale import Text
from bowlgame.text import name_key

_BYES = ("bye", "spielfrei", "frei", "freilos")

Place = tuple[str, str | None, int]
"""The file, the sheet and the line."""

Fault = Callable[[Place, Text | BowlError], None]


class WeekRow(NamedTuple):
    place: Place
    week: int | str
    """Its number, or an ISO date."""
    team: str
    opponent: str
    lane: int | None
    entry: Entry | None
    """None for a forfeit."""


def fixtures_of(season: Season, rows: Iterable[WeekRow], fault: Fault) -> list[Fixture]:
    weeks: defaultdict[int | str, list[WeekRow]] = defaultdict(list)
    for row in rows:
        weeks[row.week].append(row)
    dates = sorted(week for week in weeks if isinstance(week, str))
    if dates and len(dates) < len(weeks):
        fault(weeks[dates[0]][0].place, Text("league.weeks-and-dates"))
        return []
    numbered = dict(enumerate(map(weeks.pop, dates), 1)) or {
        int(w): own for w, own in weeks.items()
    }
    spellings: dict[str, str] = {}
    named = {row.team for own in numbered.values() for row in own}
    teams = len(season.teams or set(map(name_key, named)))
    fixtures: list[Fixture] = []
    for week, own in sorted(numbered.items()):
        planned = season.schedule.get(week, [])
        if planned is None:
            planned = standings_of(season, fixtures, week - 1).next_pairings()
        found = _Week(season, week, planned, spellings).fixtures(own, teams, fault)
        fixtures += (each._replace(date=dates[week - 1]) for each in found) if dates else found
    return fixtures


class _Week:
    def __init__(
        self, season: Season, week: int, planned: list[Pairing], spellings: dict[str, str]
    ) -> None:
        self.season, self.week, self.spellings = season, week, spellings
        self.planned = {team: pair[not at] for pair in planned for at, team in enumerate(pair)}
        self.sides: dict[str, Side] = {}
        self.opponents: dict[str, str | None] = {}
        """None for a bye."""
        self.on_lanes: dict[int, str] = {}
        self.seen: set[tuple[str, str]] = set()

    def fixtures(self, rows: list[WeekRow], teams: int, fault: Fault) -> Iterator[Fixture]:
        for row in rows:
            try:
                self._add(row)
            except BowlError as error:
                fault(row.place, error)
        alone = self.sides.keys() - self.opponents
        if len(alone) == 1 < len(self.sides) == teams:  # all the others have met
            self.opponents[alone.pop()] = None
        while self.sides:
            home = self.sides.pop(next(iter(self.sides)))
            guests = self.opponents.get(home.team)
            away = [self.sides.pop(guests, Side(guests, []))] if guests else []
            yield Fixture(self.week, [home, *away], home.team in self.opponents and not guests)

    def _add(self, row: WeekRow) -> None:
        team = self._spelled(row.team)
        side = self.sides.setdefault(team, Side(team, []))
        if row.opponent:
            is_bye = name_key(row.opponent) in _BYES
            self._meet(team, None if is_bye else self._spelled(row.opponent))
        elif row.lane is not None:
            if (first := self.on_lanes.setdefault((row.lane + 1) // 2, team)) != team:
                self._meet(team, first)
        elif self.planned:
            self._meet(team, self.planned.get(team))
        elif team not in self.opponents:
            raise BowlBadOption(Text("league.no-opponent", name=team, week=self.week))
        if row.entry is None:
            self.sides[team] = side._replace(forfeits=True)
            return
        who = team, name_key(row.entry.name)
        if who in self.seen and row.entry.kind != "vacant":
            raise BowlBadOption(Text("league.twice", name=row.entry.name, week=self.week))
        if side.entries and "team" in (row.entry.kind, side.entries[0].kind):
            if row.entry.kind == "team":
                return  # the sum below its bowlers
            side.entries.clear()  # it was the sum above them
        self.seen.add(who)
        side.entries.append(row.entry)

    def _meet(self, team: str, other: str | None) -> None:
        if team == other:
            raise BowlBadOption(Text("league.against-itself", name=team))
        pairs = [(team, other), *([(other, team)] if other else [])]
        for one, its_opponent in pairs:
            if self.opponents.get(one, its_opponent) != its_opponent:
                names = [name for name in (team, other, self.opponents[one]) if name]
                raise BowlBadOption(Text("league.not-two", names=names))
        self.opponents.update(pairs)

    def _spelled(self, name: str) -> str:
        if (key := name_key(name)) not in self.spellings:
            self.spellings[key] = self.season.team_named(name)
        return self.spellings[key]
