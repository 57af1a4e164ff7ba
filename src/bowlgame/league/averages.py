"""Who is who, and what their averages and handicaps are as the weeks go by."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from bowlgame.league.fixture import Blind, Entry, Fixture
from bowlgame.league.format import Format
from bowlgame.league.lineup import lined_up
from bowlgame.league.roster import Member
from bowlgame.league.season import Season
from bowlgame.text import name_key


class Rated(NamedTuple):
    """An entry with what it counts that night."""

    entry: Entry
    average: int | None
    handicap: int
    scores: list[int | None]
    """Without the handicap, and with an absentee's filled in."""

    @property
    def scratch(self) -> int:
        return sum(filter(None, self.scores))

    @property
    def handicaps(self) -> int:
        return self.handicap * (len(self.scores) - self.scores.count(None))


@dataclass
class Bowler:
    name: str
    team: str
    """That of their latest roster, or else the first that they bowled for."""
    entering: int | None = None
    pins: int = 0
    games: int = 0
    nights: list[tuple[list[int], int]] = field(default_factory=list)
    """The games that they bowled, with that night's handicap."""
    member: Member | None = None
    """Their latest place on a roster. A substitute has none."""

    def average(self, form: Format) -> int | None:
        if self.entering is not None and self.games < max(form.establish, 1):
            return self.entering
        return self.final_average

    @property
    def has_left(self) -> bool:
        return bool(self.member and self.member.until)

    def handicap(self, form: Format) -> int | None:
        """For their next night."""
        return None if (average := self.average(form)) is None else form.handicap(average)

    @property
    def final_average(self) -> int | None:
        return self.pins // self.games if self.games else self.entering


def namesakes_in(season: Season, fixtures: Iterable[Fixture]) -> set[str]:
    """The keys of the names that two rosters have at once, or that two teams field at once.

    Whoever is on one roster may substitute for any team, but not against themselves.
    """
    listed = defaultdict(list)
    for team in season.teams.values():
        for member in team.members:
            listed[name_key(member.name)].append(member)
    found = {k for k, own in listed.items() if any(a.overlaps(b) for a, b in combinations(own, 2))}
    teams: dict[Hashable, str] = {}
    for fixture in fixtures:
        for side in fixture.sides:
            for key in (name_key(entry.name) for entry in side.entries):
                is_known = key in listed and not season.format.old_rules
                when = fixture.slot, fixture.sides[0].team if is_known else fixture.date
                if teams.setdefault((when, key), side.team) != side.team:
                    found.add(key)
    return found


class Bowlers:
    """A book says who is who. In a file, a name is one bowler, unless it is among the namesakes."""

    def __init__(self, season: Season, namesakes: Collection[str]) -> None:
        self.format, self._namesakes = season.format, namesakes
        self._today: dict[Hashable, list[int]] = {}
        self.all: dict[Hashable, Bowler] = {}
        places = [(team.name, m) for team in season.teams.values() for m in team.members]
        for team, member in sorted(places, key=lambda place: place[1].since or ""):
            bowler = self.all.setdefault(self._key(team, member), Bowler(member.name, team))
            bowler.team, bowler.member = team, member
            if bowler.entering is None and not bowler.games:  # they keep it when they move
                bowler.entering, bowler.pins, bowler.games = member[1:4]

    def find(self, team: str, entry: Entry) -> Bowler:
        return self.all.get(self._key(team, entry)) or Bowler(entry.name, team)

    def begin_day(self, fixtures: Iterable[Fixture]) -> None:
        """A newcomer's first day gives the average for that day too."""
        self._today = defaultdict(list)
        for side in (side for fixture in fixtures for side in fixture.sides):
            form = self.format
            sheets = lined_up(form, side.entries, form.players or len(side.entries))
            for entry in side.entries if form.old_rules else sheets:
                self._today[self._key(side.team, entry)] += entry.bowled

    def rate(self, team: str, entry: Entry) -> Rated:
        """By the games that have been recorded so far."""
        form, average = self.format, entry.average
        if average is None and entry.kind == "bowler":
            average = self.find(team, entry).average(form)
            if average is None and (bowled := self._today.get(self._key(team, entry))):
                average = sum(bowled) // len(bowled)
        blind = (
            form.vacancy
            if average is None or form.lanes
            else max(0, average + form.blind_penalty * (1 if form.lowest_wins else -1))
        )
        scores = [
            (blind if s.pins is None else s.pins) if isinstance(s, Blind) else s
            for s in entry.scores
        ]
        if average is None and entry.kind in ("bowler", "vacant"):
            average = next((score for score in scores if score is not None), None)
        handicap = entry.handicap
        if handicap is None:
            handicap = 0 if average is None else form.handicap(average)
        return Rated(entry, average, handicap, scores)

    def record(self, team: str, rated: Rated) -> None:
        if (entry := rated.entry).kind == "bowler":
            bowler, bowled = self.find(team, entry), entry.bowled
            self.all[self._key(team, entry)] = bowler
            bowler.pins, bowler.games = bowler.pins + sum(bowled), bowler.games + len(bowled)
            bowler.nights.append((bowled, rated.handicap))

    def _key(self, team: str, who: Entry | Member) -> Hashable:
        if who.person and who.person.id:
            return who.person.id
        key = name_key(who.name)
        return team if key in self._namesakes else "", key
