"""A match for points as it stands: its duels, for the TV, the terminal and the match report."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from bowlgame.engine.lanes import lanes_of
from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.league.fixture import Entry
from bowlgame.league.format import Format
from bowlgame.league.lineup import lined_up
from bowlgame.league.recap import Lineup, Recap
from bowlgame.locale import Text, say
from bowlgame.match.log import MatchLog
from bowlgame.match.points import Place, award
from bowlgame.match.position import Seat
from bowlgame.match.standings import award_of, results_of, with_handicap
from bowlgame.views.tables import Table, cell_text, titled


class Lane(NamedTuple):
    """Its halves may not have been written down."""

    volle: int | None
    clearing: int | None
    misses: int | None
    pins: int


class Duelist(NamedTuple):
    seat: int
    name: str
    lanes: list[Lane]
    """Those that have begun."""
    pins: int
    sets: Fraction | None
    points: Fraction | None
    lane_sets: list[Fraction]
    changes: list[tuple[int, Text]]
    """Each substitute's first shot, with its lane counted from 0."""
    finished: int
    """How many of the lanes are."""


class TeamSheet(NamedTuple):
    name: str
    players: list[Duelist]
    pins: int
    points: Fraction
    ranking: int
    lanes: int
    """How many each player has."""

    def projection(self) -> int | None:
        """Everybody goes on as in their finished lanes, or else as the team has in its own."""
        done = [[lane.pins for lane in p.lanes[: p.finished]] for p in self.players]
        if not (every := [pins for own in done for pins in own]):
            return None
        means = (Fraction(sum(own or every), len(own or every)) for own in done)
        return round(sum(means) * self.lanes)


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
                [Lane(*each, each.pins) for each in lanes_of(position.rules, seat.record.moves)],
                seat.score,
                award.duels[at].sets[side] if award.duels else None,
                award.duels[at].points[side] if award.duels else None,
                [lane[side] for lane in award.duels[at].lanes] if award.duels else [],
                list(_changes(log, seat)),
                seat.frames,
            )
            for at, (index, seat) in enumerate(seats)
        ]
        pins = with_handicap(position.rules, result.score, result.handicap)
        points = award.points[side] if position.has_begun else Fraction(0)
        ranking = award.ranking[side] if position.has_begun else 0
        name, lanes = result.standing(log.names).name, len(position.rules.frame_sizes)
        teams.append(TeamSheet(name, players, pins, points, ranking, lanes))
    return teams


def typed_sheets(form: Format, recap: Recap) -> list[TeamSheet]:
    """Of a fixture of Sport Kegeln as far as it is written down; none for any other."""
    if not (form.lanes and recap.lineups[1:]):
        return []
    sheets = [_sheets(form, lineup) for lineup in recap.lineups]
    places = [[Place([_pins(e)], e.lanes, e.sets) for e in own] for own in sheets]
    awarded = award(form.scoring, places[0], places[1], form.lowest_wins)
    has_begun, teams = any(place.pins for own in places for place in own), []
    for side, (lineup, own) in enumerate(zip(recap.lineups, sheets, strict=True)):
        duels = [*awarded.duels, *[None] * len(own)]
        players = [
            Duelist(
                at,
                entry.name,
                _typed_lanes(lineup, entry),
                _pins(entry),
                duel.sets[side] if duel else None,
                duel.points[side] if duel else None,
                [lane[side] for lane in duel.lanes] if duel else [],
                [],
                len(entry.lanes),
            )
            for at, (entry, duel) in enumerate(zip(own, duels, strict=False))
        ]
        standing = (awarded.points[side], awarded.ranking[side]) if has_begun else (Fraction(0), 0)
        teams.append(TeamSheet(lineup.team, players, sum(map(_pins, own)), *standing, form.lanes))
    return teams


def _sheets(form: Format, lineup: Lineup) -> list[Entry]:
    """Whoever is yet to play keeps their duel. A reserve below the line-up has none."""
    entries = [
        entry or Entry(row.name(lineup.team), row.kind, (None,))
        for at, row in enumerate(lineup.rows)
        if (entry := row.entry(lineup.team, 0)) or (row.people and at < (form.sheets or 0))
    ]
    return lined_up(form, entries, form.sheets or 0)


def _pins(entry: Entry) -> int:
    return sum(entry.bowled)


def _typed_lanes(lineup: Lineup, sheet: Entry) -> list[Lane]:
    names = {sheet.name, *sheet.name.split(" / ")}
    rows = [row for row in lineup.rows if row.name(lineup.team) in names]
    return [
        Lane._make([*(_total(row.halves_of(at)[half] for row in rows) for half in range(3)), pins])
        for at, pins in enumerate(sheet.lanes)
    ]


def _total(numbers: Iterable[int | None]) -> int | None:
    known = [number for number in numbers if number is not None]
    return sum(known) if known else None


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
    ranks = f" · {say('league.rank-points', lang)} {ranking}" if ahead.ranking else ""
    return say("league.lead" if lead else "league.level", lang, name=ahead.name, pins=lead) + ranks


def projection_line(teams: Sequence[TeamSheet], lang: str) -> str:
    """The Hochrechnung, once both teams have finished a lane and until all have."""
    projected = [team.projection() for team in teams]
    is_over = all(player.finished >= team.lanes for team in teams for player in team.players)
    if is_over or None in projected:
        return ""
    return say("league.projection", lang, pins=" : ".join(map(str, projected)))


def duel_tables(teams: Sequence[TeamSheet], lang: str, with_lanes: bool = False) -> list[Table]:
    """With the lanes, it is the match report."""
    return [_table(team, lang, with_lanes) for team in teams]


def _table(team: TeamSheet, lang: str, with_lanes: bool) -> Table:
    def sums(lanes: list[Lane]) -> list[Cell]:
        return [_total(lane[part] for lane in lanes) for part in range(3)]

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
        yield [label, *lane, sets, None]
