"""All that is known of a season: its definition, its recaps, and the games from the lane."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from bowlgame.league.averages import namesakes_in
from bowlgame.league.fixture import Fixture
from bowlgame.league.recap import Lineup, Recap, RecapRow
from bowlgame.league.season import Season
from bowlgame.league.standings import Standings, standings_of
from bowlgame.model.person import Person
from bowlgame.rules.variant import Variant


class LaneMatch(NamedTuple):
    id: int
    week: int
    game: int
    """Which of the night's, from 0."""
    teams: tuple[str, ...]
    variant: Variant
    date: str
    is_over: bool


class LaneGame(NamedTuple):
    """A result from the lane. It belongs to its team in that week, whoever the opponent is."""

    match: LaneMatch
    number: int
    """With the match, the result's identity."""
    team: str
    people: tuple[Person, ...]
    """Whose sheet it is, and then any substitute."""
    total: int
    lanes: tuple[int, ...]


class SeasonRecord:
    def __init__(
        self, season: Season, recaps: list[Recap], matches: list[LaneMatch], games: list[LaneGame]
    ) -> None:
        form = season.format
        self.definition, self.typed, self.lane_matches = season, recaps, matches
        self.format = replace(form, games=1 if form.lanes else form.columns)
        self.season = replace(season, format=self.format)
        self._lane_games: defaultdict[tuple[int, str], list[LaneGame]] = defaultdict(list)
        for game in games:
            if game.match.game < self.format.columns:
                self._lane_games[game.match.week, game.team].append(game)

    @cached_property
    def recaps(self) -> list[Recap]:
        """The typed ones, and one for each team that has only its games from the lane."""
        typed = {(recap.week, team) for recap in self.typed for team in recap.teams}
        alone = (key for key in self._lane_games if key not in typed and self._finished(*key))
        return self.typed + [Recap(week, (Lineup(team),), True) for week, team in alone]

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return [self.with_lane_scores(recap).fixture(self.format) for recap in self.recaps]

    @property
    def weeks(self) -> list[int]:
        return sorted({*self.season.schedule, *(recap.week for recap in self.recaps)})

    def standings(self, week: int | None = None) -> Standings:
        return standings_of(self.season, self.fixtures, week)

    def lane_games(self, week: int, team: str) -> list[LaneGame]:
        return self._lane_games.get((week, team), [])

    def matches_of(self, recap: Recap) -> list[LaneMatch]:
        own = (match for match in self.lane_matches if match.week == recap.week)
        return [match for match in own if not set(match.teams).isdisjoint(recap.teams)]

    def with_lane_people(self, recap: Recap) -> Recap:
        """Whoever has joined at the lane gets the next place."""
        for side, game in self._games_in(recap):
            lineup = recap.lineups[side]
            if lineup.place_of(game.people[0]) is None:
                row = RecapRow(people=game.people[:1])
                recap = recap.with_lineup(side, lineup.with_row(len(lineup.rows), row))
        return recap

    def with_lane_scores(self, recap: Recap) -> Recap:
        """A place has one result for each game, and one that was written down wins."""
        recap = self.with_lane_people(recap)
        for side, game in self._games_in(recap):
            lineup = recap.lineups[side]
            row = lineup.rows[at := lineup.place_of(game.people[0]) or 0]
            scores = game.lanes if self.format.lanes else ()
            for column, pins in enumerate(scores or [game.total], game.match.game):
                row = row.with_mark(column, pins) if row.mark(column) is None else row
            if self.format.lanes and game.people[1:]:
                row = row._replace(kind="shared", people=game.people)
            recap = recap.with_lineup(side, lineup.with_row(at, row))
        return recap

    def _games_in(self, recap: Recap) -> Iterator[tuple[int, LaneGame]]:
        for side, team in enumerate(recap.teams):
            yield from ((side, game) for game in self._finished(recap.week, team))

    def _finished(self, week: int, team: str) -> list[LaneGame]:
        return [game for game in self.lane_games(week, team) if game.match.is_over]


def namesakes_with(record: SeasonRecord, season: Season, recaps: list[Recap]) -> set[str]:
    """The names that two teams will have in one week, once these recaps are in the season."""
    weeks = {recap.week for recap in recaps}
    named = {(recap.week, team) for recap in recaps for team in recap.teams}
    others = [
        Recap(recap.week, (lineup,))
        for recap in record.recaps
        for lineup in recap.lineups
        if recap.week in weeks and (recap.week, lineup.team) not in named
    ]
    fixtures = (record.with_lane_scores(each).fixture(season.format) for each in others + recaps)
    return namesakes_in(season, fixtures)
