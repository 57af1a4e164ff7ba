"""From the rows of a secretary's sheet to fixtures. What does not fit is named."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.league.fixture import Entry, Fixture, Side
from bowlgame.league.schedule import Pairing, in_rounds
from bowlgame.league.season import Season
from bowlgame.league.standings import standings_of
from bowlgame.limits import MOST_ROUNDS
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
    """None where it only forfeits."""
    forfeited: tuple[int, ...] = ()
    """Single games. Without any and without an entry, it forfeits the night."""
    date: str | None = None
    round: str = ""
    game: int | None = None
    """Its number, where a row is one game."""
    season: str = ""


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
        rounds, next_free = in_rounds(planned), Counter[str]()
        for at, part in _parts(season, own):
            pairs = rounds[at % len(rounds)] if at is not None else rounds[0]
            for found in _Round(season, week, pairs, spellings).fixtures(part, teams, fault):
                due = (
                    n for n, own in enumerate(rounds) if any({*p} == {*found.teams} for p in own)
                )
                told = [at] if at is not None and season.format.rounds > 1 else []
                number = max(next(due, 0), *told, *(next_free[team] for team in found.teams))
                if number >= MOST_ROUNDS:
                    fault(part[0].place, Text("league.many-rounds", most=MOST_ROUNDS))
                    return []
                next_free |= Counter(dict.fromkeys(found.teams, number + 1))
                fixtures.append(found._replace(round=number))
    return fixtures


def _parts(season: Season, rows: list[WeekRow]) -> Iterator[tuple[int | None, list[WeekRow]]]:
    """The rows of one day, in parts in which a team has one fixture, each with its likely round."""
    labelled = defaultdict(list)
    for row in rows:
        labelled[row.round].append(row)
    labels = sorted(labelled, key=lambda label: int(label) if label.isdecimal() else 0)
    for at, label in enumerate(labels):
        if label.isdecimal() and season.format.rounds > 1:
            at = (int(label) - 1) % season.format.rounds
        meetings = defaultdict(list)
        for row in labelled[label]:
            meetings[name_key(row.team), name_key(row.opponent)].append(row)
        # A second opponent is no slip of the pen if that team says so too.
        are_mutual = all((b, a) in meetings or b in _BYES for a, b in meetings)
        if not are_mutual or len(meetings) == len({team for team, _ in meetings}):
            yield at if label else None, labelled[label]
            continue
        while meetings:
            own = meetings.pop(pair := next(iter(meetings)))
            yield None, own + meetings.pop((pair[1], pair[0]), [])


class _Round:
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
        self.dates: dict[str, str] = {}

    def fixtures(self, rows: list[WeekRow], teams: int, fault: Fault) -> Iterator[Fixture]:
        for row in _with_games_joined(rows, fault):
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
            sides, is_bye = (
                [*map(_settled, (home, *away))],
                home.team in self.opponents and not guests,
            )
            day = max(self.dates.get(side.team, "") for side in sides)
            yield Fixture(self.week, sides, is_bye, date=day or None)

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
        self.dates[team] = max(self.dates.get(team, ""), row.date or "")
        forfeits = side.forfeits or not (row.entry or row.forfeited)
        forfeited = tuple(sorted({*side.forfeited, *row.forfeited}))
        self.sides[team] = side._replace(forfeits=forfeits, forfeited=forfeited)
        if row.entry is None:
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


def _settled(side: Side) -> Side:
    """A team that forfeits a game and bowls no other forfeits the night."""
    if side.forfeited and not any(entry.bowled for entry in side.entries):
        return Side(side.team, [], forfeits=True)
    return side


def _with_games_joined(rows: list[WeekRow], fault: Fault) -> list[WeekRow]:
    """Where a row is one game, a bowler's rows become one."""
    played = defaultdict(set)
    for row in (row for row in rows if row.game is not None):
        for team in filter(None, (row.team, row.opponent)):
            played[name_key(team)].add(row.game or 0)
    if not played:
        return rows
    joined: dict[object, WeekRow] = {}
    vacancies = Counter[object]()
    for row in rows:
        numbers = sorted(played[name_key(row.team)]) or [0]
        at, entry = numbers.index(numbers[0] if row.game is None else row.game), row.entry
        if row.forfeited or not entry:
            joined[row.place] = row._replace(forfeited=(at,) if row.forfeited else ())
            continue
        vacancies[row.team, at] += entry.kind == "vacant"
        who = (
            name_key(row.team),
            name_key(entry.name),
            entry.kind == "vacant" and vacancies[row.team, at],
        )
        first = joined.get(who, row)
        known = (
            first.entry
            if who in joined and first.entry
            else entry._replace(scores=(None,) * len(numbers))
        )
        if known.scores[at] is not None:
            fault(row.place, Text("league.game-twice", name=entry.name, game=row.game))
        elif None not in (known.handicap, entry.handicap) and known.handicap != entry.handicap:
            fault(row.place, Text("league.two-handicaps", name=entry.name))
        scores = (*known.scores[:at], entry.scores[0], *known.scores[at + 1 :])
        joined[who] = first._replace(entry=known._replace(scores=scores))
    return list(joined.values())
