"""What a fixture comes to: who has forfeited which game, whether it is decided, and its points."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, zip_longest
from typing import Literal, NamedTuple

from bowlgame.league.averages import Bowlers, Rated
from bowlgame.league.fixture import Fixture, Side
from bowlgame.league.format import USUAL_PLAYERS, Format
from bowlgame.league.lineup import lined_up
from bowlgame.league.season import Override, Season
from bowlgame.match.points import ZERO, Award, Place, Scoring, award, positions_of

_State = Literal["open", "played", "short", "forfeited"]
"""A side's game. It is short where too few bowlers were there."""


class Night(NamedTuple):
    """The shape of a season's usual fixture, for one in which nobody has bowled."""

    games: int
    players: int


class RatedSide(NamedTuple):
    team: str
    players: list[Rated]
    forfeits: bool
    forfeited: tuple[int, ...] = ()
    """The games in which its pins do not count."""

    @property
    def scratch(self) -> int:
        return self.pins(0)

    def pins(self, handicaps: int) -> int:
        return sum(place.pins for place in self.places(handicaps))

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
                [
                    None
                    if score is None or at in self.forfeited
                    else score + handicaps * p.handicap
                    for at, score in enumerate(p.scores)
                ],
                p.entry.lanes and p.entry.lanes + (0,) * (lanes - len(p.entry.lanes)),
                p.entry.sets,
            )
            for p in self.players
        ]


class Outcome(NamedTuple):
    fixture: Fixture
    date: str | None
    sides: list[RatedSide]
    pins: list[int]
    """With handicaps."""
    points: list[Fraction] | None
    """None while it is undecided."""
    award: Award | None
    note: str
    stake: Fraction
    """What a team does not earn of this, it has lost."""


def outcome_of(season: Season, fixture: Fixture, bowlers: Bowlers, usual: Night) -> Outcome:
    form = season.format
    size = form.players or min(len(side.entries) for side in fixture.sides)
    lineups = [
        [bowlers.rate(side.team, entry) for entry in lined_up(form, side.entries, size)]
        for side in fixture.sides
    ]
    players = [player for lineup in lineups for player in lineup]
    games = form.games or max((len(p.scores) for p in players), default=usual.games)
    states = [
        [_state(form, side, lineup, game) for game in range(games)]
        for side, lineup in zip(fixture.sides, lineups, strict=True)
    ]
    is_begun = [any(_has_bowled(p, game) for p in players) for game in range(games)]
    sides = []
    for side, lineup, own in zip(fixture.sides, lineups, states, strict=True):
        # Absentees are often written down before the others bowl.
        own[:] = ["open" if s == "short" and not is_begun[at] else s for at, s in enumerate(own)]
        lost = tuple(at for at, state in enumerate(own) if state in ("short", "forfeited"))
        sides.append(
            RatedSide(side.team, lineup, len(lost) == games, () if form.old_rules else lost)
        )
    points, awarded, stake = None, None, None
    if _is_decided(form, fixture, sides, states):
        points, awarded = _points(form, sides, games)
        stake = _stake(form, sides, games, usual)
    if override := _override(season, fixture):
        earned = zip(sides, points or [ZERO] * len(sides), strict=True)
        points = [override.points.get(side.team, own) for side, own in earned]
    if override or stake is None:
        stake = sum(points or (), ZERO)
    day, pins = fixture.date or season.date_of(fixture.week), [s.pins(_sign(form)) for s in sides]
    return Outcome(
        fixture, day, sides, pins, points, awarded, override.note if override else "", stake
    )


def _override(season: Season, fixture: Fixture) -> Override | None:
    """Of a team's several fixtures that day, it is for the one with the teams that it names."""
    found = filter(None, (season.overrides.get((fixture.week, team)) for team in fixture.teams))
    fitting = (o for o in found if {*o.points} <= {*fixture.teams} or season.format.old_rules)
    return fixture.override or next(
        (o for o in fitting if len(o.points) > 1 or not fixture.round), None
    )


def _sign(form: Format) -> int:
    return -1 if form.lowest_wins else 1


def _has_bowled(player: Rated, game: int) -> bool:
    return any(isinstance(score, int) for score in player.entry.scores[game : game + 1])


def _state(form: Format, side: Side, lineup: list[Rated], game: int) -> _State:
    if side.forfeits or game in side.forfeited:
        return "forfeited"
    given = [p for p in lineup if p.scores[game : game + 1] not in ([], [None])]
    if not given:
        return "open"
    if form.old_rules or any(player.entry.kind == "team" for player in given):
        return "played"
    present, named = (
        sum(_has_bowled(p, game) for p in given),
        sum(bool(p.entry.name) for p in given),
    )
    may_come = side.waiting and (present < form.legal_lineup or named < (form.sheets or 0))
    if may_come or (not present and len(given) < len(lineup)):
        return "open"
    return "played" if present >= form.legal_lineup else "short"


def _is_decided(
    form: Format, fixture: Fixture, sides: list[RatedSide], states: list[list[_State]]
) -> bool:
    is_unopposed = fixture.is_bye or any(side.forfeits for side in sides)
    if is_unopposed and form.forfeit_margin is None:
        return True
    lanes = max((len(p.entry.lanes) for side in sides for p in side.players), default=0)
    # One short sheet is an injury. With one on each side, the last duels are still under way.
    are_short = all(
        any(0 < len(p.entry.lanes) < form.lanes for p in side.players) for side in sides
    )
    are_lanes_due = bool(form.games) and (
        0 < lanes < form.lanes or (are_short and not form.old_rules)
    )
    is_open = are_lanes_due or any("open" in own for own in states)
    return not is_open and (is_unopposed or len(sides) == 2)


def _points(
    form: Format, sides: list[RatedSide], games: int
) -> tuple[list[Fraction], Award | None]:
    """Each game by itself, and then the series."""
    own = [[g for g in range(games) if not (s.forfeits or g in s.forfeited)] for s in sides]
    if len(sides) == 1 or not all(own):
        alone = (_unopposed(form, form.scoring, *pair) for pair in zip(sides, own, strict=True))
        return list(alone), None
    has_duels = all(p.entry.kind != "team" for side in sides for p in side.players)
    scoring = form.scoring if has_duels else form.scoring._replace(duel_points=ZERO)
    lanes = max((len(p.entry.lanes) for side in sides for p in side.players), default=0)
    home, guests = (side.places(_sign(form), lanes) for side in sides)
    if not form.old_rules:
        home, guests = _with_lost_lanes(home, guests), _with_lost_lanes(guests, home)
    both = [game for game in own[0] if game in own[1]]
    if len(both) == games:
        awarded = award(scoring, home, guests, form.lowest_wins)
        return list(awarded.points), awarded
    by_game = scoring._replace(series_points=ZERO, rank_points=ZERO)
    series = scoring._replace(game_points=ZERO, duel_points=ZERO)
    parts = [
        award(series, home, guests, form.lowest_wins).points,
        award(by_game, _only(home, both), _only(guests, both), form.lowest_wins).points,
        [
            _unopposed(form, by_game, side, [game for game in played if game not in both])
            for side, played in zip(sides, own, strict=True)
        ],
    ]
    return [sum(side, ZERO) for side in zip(*parts, strict=True)], None


def _with_lost_lanes(side: list[Place], opponents: list[Place]) -> list[Place]:
    """An empty place loses each lane that its opponent plays."""
    facing = zip_longest(side, opponents, fillvalue=Place(()))
    return [
        own if own.pins or own.lanes else own._replace(lanes=(0,) * len(other.lanes))
        for own, other in islice(facing, len(side))
    ]


def _only(places: Sequence[Place], games: list[int]) -> list[Place]:
    return [Place([position.get(game) for game in games]) for position in positions_of(places)]


def _unopposed(form: Format, scoring: Scoring, side: RatedSide, games: list[int]) -> Fraction:
    """It earns a point by bowling its averages less the margin. Without a margin, it gets all."""
    if not games:
        return ZERO
    if form.forfeit_margin is None:
        return _all_points(scoring, _size(form, [side], USUAL_PLAYERS), len(games))
    sign, bowled, marks, duels = _sign(form), [], [], 0
    for player, place in zip(side.players, side.places(0), strict=True):
        mark = (player.average or 0) - sign * form.forfeit_margin
        scores = [dict(enumerate(place.scores)).get(game) for game in games]
        bowled.append(place._replace(scores=scores))
        marks.append(Place([None if score is None else mark for score in scores]))
        own = (s for game, s in zip(games, scores, strict=True) if _has_bowled(player, game))
        duels += sum(sign * (score or 0) >= sign * mark for score in own)
    if not (form.old_rules or scoring.set_points):  # an absentee or a vacancy wins no duel
        earned, scoring = duels * scoring.duel_points, scoring._replace(duel_points=ZERO)
    else:
        earned = ZERO
    return earned + award(scoring, bowled, marks, form.lowest_wins, level_wins=True).points[0]


def _stake(form: Format, sides: list[RatedSide], games: int, usual: Night) -> Fraction | None:
    """None where the two teams share out all that there is."""
    if len(sides) == 2 and not any(side.forfeits or side.forfeited for side in sides):
        return None
    if form.forfeit_margin is not None:
        return _all_points(form.scoring, _size(form, sides, usual.players), games)
    came = [side for side in sides if not side.forfeits]
    return (
        None
        if form.old_rules
        else _all_points(form.scoring, _size(form, came, USUAL_PLAYERS), games)
    )


def _size(form: Format, sides: list[RatedSide], usual: int) -> int:
    """How many duels there would have been."""
    size = max((len(positions_of(side.places(0))) for side in sides), default=0)
    if form.old_rules and form.forfeit_margin is not None:
        return size
    return size or form.players or usual


def _all_points(scoring: Scoring, size: int, games: int) -> Fraction:
    a_game = scoring.game_points + scoring.duel_points * size
    return a_game * games + scoring.series_points + scoring.rank_points
