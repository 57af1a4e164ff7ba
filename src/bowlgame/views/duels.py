"""A match for points as it stands: its duels, for the TV, the terminal and the match report."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bowlgame.engine.lanes import lanes_of
from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import say
from bowlgame.match.log import MatchLog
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
            )
            for at, (index, seat) in enumerate(seats)
        ]
        pins = with_handicap(position.rules, result.score, result.handicap)
        points = award.points[side] * position.has_begun
        ranking = award.ranking[side] * position.has_begun
        teams.append(TeamSheet(result.standing(log.names).name, players, pins, points, ranking))
    return teams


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
        for number, lane in enumerate(player.lanes if with_lanes else (), 1):
            rows.append([say("sheet.lane", lang, lane=number), *lane, lane.pins, None, None])
    for_team = team.points - sum(player.points or 0 for player in team.players)
    if with_lanes and for_team:
        rows.append([say("league.for-team", lang), *[None] * 5, for_team])
    every = [lane for player in team.players for lane in player.lanes]
    sets = sum(player.sets or 0 for player in team.players) or None
    rows.append(Heading([say("sheet.total", lang), *sums(every), team.pins, sets, team.points]))
    return titled("league.report", lang, rows)._replace(caption=team.name)
