"""A match for points as it stands: its duels, for the TV, the terminal and the match report."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from bowlgame.engine.lanes import lanes_of
from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import Text, say
from bowlgame.match.log import MatchLog
from bowlgame.match.position import Seat
from bowlgame.match.standings import award_of, results_of, with_handicap
from bowlgame.rules.kegeln.lane_results import LaneResult
from bowlgame.views.tables import Table, cell_text, titled


class Duelist(NamedTuple):
    seat: int
    name: str
    lanes: list[LaneResult]
    """Those that have begun."""
    pins: int
    sets: Fraction | None
    points: Fraction | None
    lane_sets: list[Fraction]
    changes: list[tuple[int, Text]]
    """Each substitute's first shot, with its lane counted from 0."""


class TeamSheet(NamedTuple):
    name: str
    players: list[Duelist]
    pins: int
    points: Fraction
    ranking: int


def team_sheets(log: MatchLog) -> list[TeamSheet]:
    """None for a plain match."""
    position = log.position
    if not position.scoring:
        return []
    award, teams = award_of(position), []
    for side, result in enumerate(results_of(position)):
        seats = [(index, seat) for index, seat in enumerate(position.seats) if seat.side == side]
        players = [
            Duelist(
                index,
                " / ".join(log.names[member] for member in seat.members),
                lanes_of(position.rules, seat.record.moves),
                seat.score,
                award.duels[at].sets[side] if award.duels else None,
                award.duels[at].points[side] if award.duels else None,
                [lane[side] for lane in award.duels[at].lanes] if award.duels else [],
                list(_changes(log, seat)),
            )
            for at, (index, seat) in enumerate(seats)
        ]
        pins = with_handicap(position.rules, result.score, result.handicap)
        points = award.points[side] * position.has_begun
        ranking = award.ranking[side] * position.has_begun
        teams.append(TeamSheet(result.standing(log.names).name, players, pins, points, ranking))
    return teams


def _changes(log: MatchLog, seat: Seat) -> Iterator[tuple[int, Text]]:
    sizes = log.position.rules.frame_sizes
    for before, played in zip(
        [seat.members[0], *(p.player for p in seat.played)], seat.played, strict=False
    ):
        if played.player != before:
            shot = sum(sizes[: played.move.frame]) + played.move.shot + 1
            yield (
                played.move.frame,
                Text("league.from-shot", name=log.names[played.player], shot=shot),
            )


def score_line(teams: Sequence[TeamSheet], lang: str) -> str:
    return " : ".join(cell_text(team.points, lang) for team in teams)


def lead_line(teams: Sequence[TeamSheet], lang: str) -> str:
    behind, ahead = sorted(teams, key=lambda team: team.pins)
    lead = ahead.pins - behind.pins
    ranking = " : ".join(str(team.ranking) for team in teams)
    ranks = f" · {say('league.rank-points', lang)} {ranking}" * bool(ahead.ranking)
    return say("league.lead" if lead else "league.level", lang, name=ahead.name, pins=lead) + ranks


def duel_tables(teams: Sequence[TeamSheet], lang: str, with_lanes: bool = False) -> list[Table]:
    """With the lanes, it is the match report."""
    return [_table(team, lang, with_lanes) for team in teams]


def _table(team: TeamSheet, lang: str, with_lanes: bool) -> Table:
    def sums(lanes: list[LaneResult]) -> list[Cell]:
        return [sum(lane[part] for lane in lanes) if lanes else None for part in range(3)]

    rows: list[Sequence[Cell]] = []
    for player in team.players:
        whole = [player.name, *sums(player.lanes), player.pins, player.sets, player.points]
        rows.append(Heading(whole) if with_lanes else whole)
        rows += _lane_rows(player, lang) if with_lanes else ()
    for_team = team.points - sum(player.points or 0 for player in team.players)
    if with_lanes and for_team:
        rows.append([say("league.for-team", lang), *[None] * 5, for_team])
    every = [lane for player in team.players for lane in player.lanes]
    sets = sum(player.sets or 0 for player in team.players) or None
    rows.append(Heading([say("sheet.total", lang), *sums(every), team.pins, sets, team.points]))
    return titled("league.report", lang, rows)._replace(caption=team.name)


def _lane_rows(player: Duelist, lang: str) -> Iterator[Sequence[Cell]]:
    for at, (lane, sets) in enumerate(zip_longest(player.lanes, player.lane_sets)):
        changes = (change.explain(lang) for own, change in player.changes if own == at)
        label = ", ".join([say("sheet.lane", lang, lane=at + 1), *changes])
        yield [label, *lane, lane.pins, sets, None]
