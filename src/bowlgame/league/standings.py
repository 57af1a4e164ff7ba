"""From fixtures to their points, and from those to the table."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, zip_longest
from typing import NamedTuple

from bowlgame.league.averages import Bowlers, Rated
from bowlgame.league.fixture import Fixture
from bowlgame.league.format import Format
from bowlgame.league.lineup import lined_up
from bowlgame.league.roster import Team
from bowlgame.league.schedule import Pairing, position_round
from bowlgame.league.season import Season
from bowlgame.match.points import ZERO, Award, Place, award, positions_of
from bowlgame.text import name_key

_USUAL_PLAYERS = 6


class RatedSide(NamedTuple):
    team: str
    players: list[Rated]
    forfeits: bool

    @property
    def scratch(self) -> int:
        return sum(player.scratch for player in self.players)

    def games(self, handicaps: int) -> list[int]:
        """Its totals, with the handicaps added (1), taken off (-1) or left out (0)."""
        return [
            sum(filter(None, game))
            for game in zip_longest(*(p.scores for p in self.places(handicaps)))
        ]

    def places(self, handicaps: int, lanes: int = 0) -> list[Place]:
        """Whoever stopped before the last of so many lanes has 0 on the others."""
        return [
            Place(
                [None if score is None else score + handicaps * p.handicap for score in p.scores],
                p.entry.lanes and p.entry.lanes + (0,) * (lanes - len(p.entry.lanes)),
                p.entry.sets,
            )
            for p in self.players
        ]


class Outcome(NamedTuple):
    fixture: Fixture
    sides: list[RatedSide]
    pins: list[int]
    """With handicaps."""
    points: list[Fraction] | None
    """None while it is undecided."""
    award: Award | None
    note: str
    stake: Fraction
    """What a team does not earn of this, it has lost."""


@dataclass
class Row:
    team: str
    place: int = 0
    played: int = 0
    points: Fraction = ZERO
    lost: Fraction = ZERO
    second: Fraction = ZERO
    """Team points or ranking points, in the formats that break a tie by them."""
    pins: int = 0
    scratch: int = 0
    nights: list[RatedSide] = field(default_factory=list)


class Standings(NamedTuple):
    season: Season
    week: int
    table: list[Row]
    outcomes: list[Outcome]
    bowlers: Bowlers

    def next_pairings(self) -> list[Pairing]:
        planned = self.season.schedule.get(self.week + 1, [])
        return position_round([row.team for row in self.table]) if planned is None else planned


def standings_of(season: Season, fixtures: list[Fixture], week: int | None = None) -> Standings:
    """After that week, or after the latest that has a result."""
    form, bowlers = season.format, Bowlers(season, fixtures)
    if week is None:
        week = max(
            (
                f.week
                for f in fixtures
                if f.override or any(s.entries or s.forfeits for s in f.sides)
            ),
            default=0,
        )
    played = sorted((f for f in fixtures if f.week <= week), key=lambda fixture: fixture.week)
    outcomes = [_outcome(season, fixture, bowlers) for fixture in played]
    first = form.second_half if form.second_half and form.second_half <= week else 0
    named = [Team(side.team) for fixture in fixtures for side in fixture.sides]
    rows = {
        team.name: Row(team.name)
        if first
        else Row(team.name, 0, team.played, team.points, pins=team.pins)
        for team in (*named, *season.teams.values())
    }
    for outcome in outcomes:
        for at, side in enumerate(outcome.sides):
            rows[side.team].nights += [side] * bool(side.players)
            if outcome.points is not None and outcome.fixture.week >= first:
                _enter(form, rows[side.team], outcome, at)
    return Standings(season, week, _ranked(form, list(rows.values())), outcomes, bowlers)


def _outcome(season: Season, fixture: Fixture, bowlers: Bowlers) -> Outcome:
    form = season.format
    sign = -1 if form.lowest_wins else 1
    size = form.players or min(len(side.entries) for side in fixture.sides)
    sides = [
        RatedSide(
            side.team,
            [bowlers.rate(side.team, entry) for entry in lined_up(form, side.entries, size)],
            side.forfeits,
        )
        for side in fixture.sides
    ]
    pins = [side.scratch + sign * sum(p.handicaps for p in side.players) for side in sides]
    games = form.games or max((len(p.scores) for side in sides for p in side.players), default=1)
    came = [side for side in sides if not side.forfeits]
    lanes = max((len(p.entry.lanes) for side in sides for p in side.players), default=0)
    are_lanes_due = bool(form.games) and 0 < lanes < form.lanes
    are_done = all(_has_games(side, games) for side in came) and not are_lanes_due
    points, awarded, stake = None, None, None
    if len(came) == 2 and are_done:
        has_duels = all(p.entry.kind != "team" for side in sides for p in side.players)
        scoring = form.scoring if has_duels else form.scoring._replace(duel_points=ZERO)
        home, guests = (side.places(sign, lanes) for side in came)
        awarded = award(scoring, home, guests, form.lowest_wins)
        points = list(awarded.points)
    elif (len(came) < len(sides) or fixture.is_bye) and (are_done or form.forfeit_margin is None):
        points = [ZERO if side.forfeits else _unopposed(form, side) for side in sides]
        if form.forfeit_margin is not None:
            size = max(len(positions_of(side.places(0))) for side in sides)
            stake = _all_points(form, size, games)
    overrides = (season.overrides.get((fixture.week, side.team)) for side in sides)
    if override := fixture.override or next(filter(None, overrides), None):
        earned = zip(sides, points or [ZERO] * len(sides), strict=True)
        points = [override.points.get(side.team, own) for side, own in earned]
    if override or stake is None:
        stake = sum(points or (), ZERO)
    return Outcome(fixture, sides, pins, points, awarded, override.note if override else "", stake)


def _has_games(side: RatedSide, games: int) -> bool:
    known = {at for p in side.players for at, score in enumerate(p.scores) if score is not None}
    return known >= set(range(games))


def _unopposed(form: Format, side: RatedSide) -> Fraction:
    """Against its own averages less the margin; without a margin, against nothing."""
    if form.forfeit_margin is None:
        size = len(side.players) or form.players or _USUAL_PLAYERS
        return _all_points(form, size, form.games or 1)
    margin = form.forfeit_margin * (-1 if form.lowest_wins else 1)
    marks = [
        Place([None if score is None else (p.average or 0) - margin for score in p.scores])
        for p in side.players
    ]
    return award(form.scoring, side.places(0), marks, form.lowest_wins, level_wins=True).points[0]


def _all_points(form: Format, size: int, games: int) -> Fraction:
    scoring = form.scoring
    a_game = scoring.game_points + scoring.duel_points * size
    return a_game * games + scoring.series_points + scoring.rank_points


def _enter(form: Format, row: Row, outcome: Outcome, at: int) -> None:
    assert outcome.points
    side, own = outcome.sides[at], outcome.points[at]
    others = outcome.stake - own
    row.played += 1
    row.pins, row.scratch = row.pins + outcome.pins[at], row.scratch + side.scratch
    if form.win_points:
        row.second += own if form.scoring.set_points else 0
        own = ZERO if own < others or not own else form.win_points / (1 + (own == others))
        others = form.win_points - own
    elif outcome.award:
        row.second += outcome.award.ranking[at]
    row.points, row.lost = row.points + own, row.lost + others


def _ranked(form: Format, rows: list[Row]) -> list[Row]:
    by_points = form.scoring.set_points or form.scoring.rank_points

    def rank(row: Row) -> tuple[Fraction, Fraction | int]:
        return -row.points, -row.second if by_points else row.pins * (1 if form.lowest_wins else -1)

    rows.sort(key=lambda row: (rank(row), name_key(row.team)))
    place = 1
    for _, level in groupby(rows, rank):
        for row in (tied := list(level)):
            row.place = place
        place += len(tied)
    return rows
