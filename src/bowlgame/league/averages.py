"""Who is who, and what their averages and handicaps are as the weeks go by."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bowlgame.league.fixture import Blind, Entry, Fixture
from bowlgame.league.format import Format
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
    """That of their roster, or else the first that they bowled for."""
    entering: int | None = None
    pins: int = 0
    games: int = 0
    nights: list[tuple[list[int], int]] = field(default_factory=list)
    """The games that they bowled, with that night's handicap."""

    def average(self, form: Format) -> int | None:
        if self.entering is not None and self.games < max(form.establish, 1):
            return self.entering
        return self.pins // self.games if self.games else None


def namesakes_in(season: Season, fixtures: Iterable[Fixture]) -> set[str]:
    """The keys of the names that two rosters have, or two teams in one week."""
    teams: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for team in season.teams.values():
        for member in team.members:
            teams[0, name_key(member.name)].add(team.name)
    for fixture in fixtures:
        for side in fixture.sides:
            for entry in side.entries:
                teams[fixture.week, name_key(entry.name)].add(side.team)
    return {key for (_, key), own in teams.items() if len(own) > 1}


class Bowlers:
    """A book says who is who. In a file, a name in two teams is one substitute, unless two
    rosters or one week have both.
    """

    def __init__(self, season: Season, fixtures: Iterable[Fixture]) -> None:
        self.format = season.format
        self._namesakes = namesakes_in(season, fixtures)
        self.all: dict[Hashable, Bowler] = {}
        for team in season.teams.values():
            for member in team.members:
                figures = member.average, member.pins, member.games
                self.all[self._key(team.name, member)] = Bowler(member.name, team.name, *figures)

    def find(self, team: str, entry: Entry) -> Bowler:
        return self.all.get(self._key(team, entry)) or Bowler(entry.name, team)

    def rate(self, team: str, entry: Entry) -> Rated:
        """Each bowler once a week, in the order of the weeks."""
        form, average = self.format, entry.average
        bowled = [score for score in entry.scores if type(score) is int]
        bowler = self.find(team, entry) if entry.kind == "bowler" else None
        if average is None and bowler:
            average = bowler.average(form)
            if average is None and bowled:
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
        if bowler:
            self.all[self._key(team, entry)] = bowler
            bowler.pins, bowler.games = bowler.pins + sum(bowled), bowler.games + len(bowled)
            bowler.nights.append((bowled, handicap))
        return Rated(entry, average, handicap, scores)

    def _key(self, team: str, who: Entry | Member) -> Hashable:
        if who.person and who.person.id:
            return who.person.id
        key = name_key(who.name)
        return team if key in self._namesakes else "", key
