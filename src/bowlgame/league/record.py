"""All that is known of a season: its definition, its recaps, and the games from the lane."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from bowlgame.league.averages import namesakes_in
from bowlgame.league.fixture import Blind, Fixture, Slot
from bowlgame.league.recap import Lineup, Recap, RecapRow
from bowlgame.league.season import Season
from bowlgame.league.standings import Play, Standings
from bowlgame.model.person import Person
from bowlgame.rules.kegeln.lane_results import LaneResult
from bowlgame.rules.variant import Variant


class LaneMatch(NamedTuple):
    id: int
    slot: Slot
    game: int
    """Which of the night's, from 0."""
    teams: tuple[str, ...]
    variant: Variant
    date: str
    is_over: bool
    unfinished: tuple[str, ...] = ()
    """Those whose games do not count, as it was ended before they had finished."""

    @property
    def week(self) -> int:
        return self.slot.week


class LaneGame(NamedTuple):
    """A result from the lane. It belongs to its team in that week, whoever the opponent is."""

    match: LaneMatch
    number: int
    """With the match, the result's identity."""
    team: str
    people: tuple[Person, ...]
    """Whose sheet it is, and then any substitute."""
    total: int
    lanes: tuple[LaneResult, ...]
    is_whole: bool = True
    """If its bowler has left in the middle, it counts for the team alone."""


class SeasonRecord:
    def __init__(
        self, season: Season, recaps: list[Recap], matches: list[LaneMatch], games: list[LaneGame]
    ) -> None:
        form = season.format
        self.definition, self.typed, self.lane_matches = season, recaps, matches
        self.format = replace(form, games=1 if form.lanes else form.columns)
        self.season = replace(season, format=self.format)
        self._lane_games: defaultdict[tuple[Slot, str], list[LaneGame]] = defaultdict(list)
        for game in games:
            if game.match.game < self.format.columns:
                self._lane_games[game.match.slot, game.team].append(game)

    @cached_property
    def recaps(self) -> list[Recap]:
        """The typed ones, and one for each team that has only its games from the lane."""
        typed = {(recap.slot, team) for recap in self.typed for team in recap.teams}
        alone = (key for key in self._lane_games if key not in typed and self._finished(*key))
        return self.typed + [
            Recap(s.week, (Lineup(team),), True, round=s.round) for s, team in alone
        ]

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return [self.with_lane_scores(recap).fixture(self.format) for recap in self.recaps]

    @property
    def weeks(self) -> list[int]:
        return sorted({*self.season.schedule, *(recap.week for recap in self.recaps)})

    @cached_property
    def play(self) -> Play:
        return Play(self.season, self.fixtures)

    def standings(self, week: int | None = None) -> Standings:
        return self.play.standings(week)

    def date_of(self, recap: Recap) -> str | None:
        return recap.date or self.season.date_of(recap.week)

    def with_recaps(self, recaps: list[Recap]) -> "SeasonRecord":
        """As it would be with these in place of their teams' fixtures."""
        named = {(recap.slot, team) for recap in recaps for team in recap.teams}
        kept = [r for r in self.typed if named.isdisjoint((r.slot, team) for team in r.teams)]
        games = [game for own in self._lane_games.values() for game in own]
        return SeasonRecord(self.definition, kept + recaps, self.lane_matches, games)

    def lane_games(self, slot: Slot, team: str) -> list[LaneGame]:
        return self._lane_games.get((slot, team), [])

    def matches_of(self, recap: Recap) -> list[LaneMatch]:
        own = (match for match in self.lane_matches if match.slot == recap.slot)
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
            for lane, result in enumerate(game.lanes if self.format.lanes else ()):
                row = row.with_halves(lane, result) if row.mark(lane) is None else row
            if not (self.format.lanes and game.lanes) and row.mark(game.match.game) is None:
                row = row.with_mark(
                    game.match.game, game.total if game.is_whole else Blind(game.total)
                )
            if self.format.lanes and game.people[1:]:
                row = row._replace(kind="shared", people=game.people)
            recap = recap.with_lineup(side, lineup.with_row(at, row))
        return recap

    def _games_in(self, recap: Recap) -> Iterator[tuple[int, LaneGame]]:
        for side, team in enumerate(recap.teams):
            yield from ((side, game) for game in self._finished(recap.slot, team))

    def _finished(self, slot: Slot, team: str) -> list[LaneGame]:
        counted = (
            g for g in self.lane_games(slot, team) if g.is_whole or not self.format.old_rules
        )
        return [game for game in counted if game.match.is_over]


def namesakes_with(record: SeasonRecord, season: Season, recaps: list[Recap]) -> set[str]:
    """The names that two teams will have in one week, once these recaps are in the season."""
    slots = {recap.slot for recap in recaps}
    named = {(recap.slot, team) for recap in recaps for team in recap.teams}
    others = [
        recap._replace(lineups=(lineup,))
        for recap in record.recaps
        for lineup in recap.lineups
        if recap.slot in slots and (recap.slot, lineup.team) not in named
    ]
    fixtures = (record.with_lane_scores(each).fixture(season.format) for each in others + recaps)
    return namesakes_in(season, fixtures)
