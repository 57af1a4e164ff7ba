"""A season's fixtures in the order in which they were bowled, and where that leaves everybody."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from bowlgame.league.averages import Bowlers, namesakes_in
from bowlgame.league.fixture import Fixture
from bowlgame.league.outcome import Night, Outcome, RatedSide, outcome_of
from bowlgame.league.roster import Team
from bowlgame.league.schedule import Pairing, position_round
from bowlgame.league.season import Season
from bowlgame.league.table import Row, table_of


class Standings(NamedTuple):
    season: Season
    week: int
    teams: list[Team]
    outcomes: list[Outcome]
    """By week."""
    bowlers: Bowlers
    table: list[Row]
    """Once a second half has begun, of that half."""

    @property
    def is_second_half(self) -> bool:
        return self.week >= (self.season.format.second_half or self.week + 1)

    def next_pairings(self) -> list[Pairing]:
        planned = self.season.schedule.get(self.week + 1, [])
        return position_round([row.team for row in self.table]) if planned is None else planned

    def table_of(self, part: str) -> list[Row]:
        """Of `first`, `second` or `whole`. What a team has carried over is in the first half."""
        form = self.season.format
        teams = [Team(team.name) for team in self.teams] if part == "second" else self.teams
        half = {True: "first", False: "second"}
        own = (
            each
            for each in self.outcomes
            if part in ("whole", half[each.fixture.week < (form.second_half or 0)])
        )
        return table_of(form, teams, own)

    def nights(self) -> dict[str, list[RatedSide]]:
        """By team, the line-ups that it has fielded."""
        nights = defaultdict(list)
        for side in (side for each in self.outcomes for side in each.sides if side.players):
            nights[side.team].append(side)
        return nights


class Play:
    """A handicap goes by the games of earlier days, whichever weeks those belong to."""

    def __init__(self, season: Season, fixtures: list[Fixture]) -> None:
        self.season, self.fixtures = season, fixtures
        self._namesakes, self._usual = namesakes_in(season, fixtures), _usual(season, fixtures)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """In the order of play."""
        bowlers, outcomes = Bowlers(self.season, self._namesakes), list[Outcome]()
        for _, own in groupby(sorted(self.fixtures, key=self._day), self._day):
            bowlers.begin_day(day := list(own))
            rated = [outcome_of(self.season, fixture, bowlers, self._usual) for fixture in day]
            outcomes += _recorded(bowlers, rated)
        return outcomes

    def bowlers_for(self, fixture: Fixture) -> Bowlers:
        """As they stand on its day."""
        bowlers, day = Bowlers(self.season, self._namesakes), self._day(fixture)
        _recorded(bowlers, [each for each in self.outcomes if self._day(each.fixture) < day])
        bowlers.begin_day(each for each in self.fixtures if self._day(each) == day)
        return bowlers

    def standings(self, week: int | None = None) -> Standings:
        """After that week, or with all results."""
        season, is_all = self.season, week is None
        week = self._latest_week() if week is None else week
        bowlers = Bowlers(season, self._namesakes)
        counted = (
            each
            for each in self.outcomes
            if each.fixture.week <= week or (is_all and each.fixture.has_results)
        )
        places = {id(fixture): at for at, fixture in enumerate(self.fixtures)}
        outcomes = sorted(
            _recorded(bowlers, counted), key=lambda o: (o.fixture.slot, places[id(o.fixture)])
        )
        named = {team: Team(team) for fixture in self.fixtures for team in fixture.teams}
        teams = named | {team.name: team for team in season.teams.values()}
        standings = Standings(season, week, list(teams.values()), outcomes, bowlers, [])
        part = (
            "second"
            if standings.is_second_half
            else "first"
            if season.format.second_half
            else "whole"
        )
        return standings._replace(table=standings.table_of(part))

    def _day(self, fixture: Fixture) -> tuple[str, int]:
        day = fixture.date or self.season.date_of(fixture.week)
        return (day, 0) if day else ("", fixture.week)

    def _latest_week(self) -> int:
        """A fixture that was bowled weeks ahead does not move the season on."""

        def is_early(fixture: Fixture) -> bool:
            days = [self.season.date_of(week) or "" for week in (fixture.week - 1, fixture.week)]
            return bool(fixture.date and fixture.date <= days[0] and fixture.date < days[1])

        return max((f.week for f in self.fixtures if f.has_results and not is_early(f)), default=0)


def standings_of(season: Season, fixtures: list[Fixture], week: int | None = None) -> Standings:
    return Play(with_dates_of(season, fixtures), fixtures).standings(week)


def with_dates_of(season: Season, fixtures: Collection[Fixture]) -> Season:
    """Without a start, a week's date is the one that most of its fixtures have."""
    days = defaultdict[int, Counter[str]](Counter)
    for fixture in () if season.start else sorted(fixtures, key=lambda each: each.date or ""):
        if fixture.date:
            days[fixture.week][fixture.date] += 1
    usual = {week: own.most_common(1)[0][0] for week, own in days.items()}
    return replace(season, dates=dict(sorted({**usual, **season.dates}.items())))


def _recorded(bowlers: Bowlers, outcomes: Iterable[Outcome]) -> list[Outcome]:
    for outcome in (listed := list(outcomes)):
        for side in outcome.sides:
            for player in side.players:
                bowlers.record(side.team, player)
    return listed


def _usual(season: Season, fixtures: list[Fixture]) -> Night:
    if season.format.old_rules:
        return Night(1, 0)
    lineups = [side.entries for fixture in fixtures for side in fixture.sides if side.entries]
    shapes = Counter(Night(len(own[0].scores), len(own)) for own in lineups)
    is_bowling = season.format.forfeit_margin is not None
    return max(
        shapes, key=shapes.__getitem__, default=Night(season.format.columns if is_bowling else 1, 1)
    )
