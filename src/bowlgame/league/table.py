"""From decided fixtures to a ranked table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bowlgame.league.format import USUAL_PLAYERS, Format
from bowlgame.league.outcome import Outcome
from bowlgame.league.roster import Team
from bowlgame.match.points import ZERO
from bowlgame.stats.ranking import ranked
from bowlgame.text import name_key


@dataclass
class Row:
    team: str
    place: int = 0
    played: int = 0
    points: Fraction = ZERO
    lost: Fraction = ZERO
    team_points: Fraction = ZERO
    """Those of its fixtures, where the table counts wins."""
    set_points: Fraction = ZERO
    ranking_points: int = 0
    pins: int = 0
    scratch: int = 0
    against: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """Its points by opponent."""


def table_of(form: Format, teams: Iterable[Team], outcomes: Iterable[Outcome]) -> list[Row]:
    rows = {t.name: Row(t.name, 0, t.played, t.points, pins=t.pins) for t in teams}
    for outcome in outcomes:
        for at, side in enumerate(outcome.sides if outcome.points is not None else ()):
            _enter(form, rows[side.team], outcome, at)

    def figure(name: str, row: Row, level: Sequence[Row]) -> Fraction | int:
        """The higher, the better."""
        if name == "head-to-head":
            return sum(row.against.get(other.team, ZERO) for other in level)
        if name == "fewer-lost":
            return -row.lost
        own: Fraction | int = getattr(row, name.replace("-", "_"))
        return -own if form.lowest_wins and name in ("pins", "scratch") else own

    in_order = sorted(rows.values(), key=lambda row: name_key(row.team))
    placed = ranked(in_order, ("points", *form.tie_breaks), figure)
    for place, row in placed:
        row.place = place
    return [row for _, row in placed]


def _enter(form: Format, row: Row, outcome: Outcome, at: int) -> None:
    assert outcome.points
    side, own = outcome.sides[at], outcome.points[at]
    others = outcome.stake - own
    row.played += 1
    row.pins, row.scratch = row.pins + outcome.pins[at], row.scratch + side.scratch
    row.team_points += own if form.win_points else Fraction(0)
    if outcome.award:
        row.set_points += sum(duel.sets[at] for duel in outcome.award.duels)
        row.ranking_points += 0 if form.win_points else outcome.award.ranking[at]
    elif own and not others and not form.old_rules:  # a win without play is the best there can be
        size = form.players or len(side.players) or USUAL_PLAYERS
        row.set_points += form.scoring.set_points * form.lanes * size
        row.ranking_points += bool(form.scoring.rank_points) * size * (3 * size + 1) // 2
    if form.win_points:
        own = ZERO if own < others or not own else form.win_points / (1 + (own == others))
        others = form.win_points - own
    row.points, row.lost = row.points + own, row.lost + others
    row.against[outcome.sides[at - 1].team] += own if len(outcome.sides) == 2 else Fraction(0)
