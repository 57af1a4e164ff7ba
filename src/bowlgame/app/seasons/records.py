"""A season in the book: its typed grids, with the games that were scored at the lane."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bowlgame.book.storage.store import Book
from bowlgame.book.tables import seasons
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons import Link
from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.engine.lanes import lanes_of
from bowlgame.files.league.entries import Cells, read_entry
from bowlgame.files.league.grid import Grid, fixture_of, score_columns
from bowlgame.files.league.rows import week_cells
from bowlgame.league.pairing import Fault, WeekRow
from bowlgame.league.season import Season, read_week
from bowlgame.league.standings import Standings, standings_of
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.match.stored import StoredMatch
from bowlgame.text import name_key, shortened


class BookSeason:
    """Use it within one transaction."""

    def __init__(self, book: Book, number: int, season: Season | None = None) -> None:
        self.book, self.stored = book, seasons.load_season(book, number)
        season = season or self.stored.season()
        games = 1 if season.format.lanes else score_columns(season.format)
        self.season = replace(season, format=replace(season.format, games=games))
        self.grids, self.links = seasons.grids_of(book, number), seasons.links_of(book, number)
        self.fixtures = [fixture_of(self.season, self.with_live_games(grid)) for grid in self.grids]

    @property
    def weeks(self) -> list[int]:
        return sorted({*self.season.schedule, *(grid.week for grid in self.grids)})

    def standings(self, week: int | None = None) -> Standings:
        return standings_of(self.season, self.fixtures, week)

    def week(self, week: int) -> list[Grid]:
        """Each fixture in the order of the lanes. Those without cells get their likely names."""
        typed = [grid for grid in self.grids if grid.week == week]
        planned: list[tuple[str, ...]] = list(self.standings(week - 1).next_pairings())
        if planned and self.season.format.forfeit_margin is not None:
            busy = {team for pair in planned for team in pair}
            planned += [(t.name,) for t in self.season.teams.values() if t.name not in busy]
        taken = {team for grid in typed for team in grid.teams}
        grids = typed + [self.blank(week, pair) for pair in planned if taken.isdisjoint(pair)]
        order = {team: at for at, pair in enumerate(planned) for team in pair}
        return sorted(grids, key=lambda grid: order.get(grid.teams[0], len(order)))

    def links_at(self, grid: Grid) -> list[Link]:
        return [link for link in self.links if (link.week, link.home) == (grid.week, grid.teams[0])]

    def with_live_games(self, grid: Grid) -> Grid:
        """A cell that was typed wins."""
        for link in self.links_at(grid):
            match = load_match(self.book, link.match, with_log=False)
            for side, name, scores in self._live_scores(match, link) if match.is_over else ():
                rows = [name_key(grid.cell(side, row, "name")) for row in range(grid.rows(side))]
                first = name_key(name[0])
                row = rows.index(first) if first in rows else len(rows)
                live = {
                    f"{side}-{row}-{link.game + at}": str(pins) for at, pins in enumerate(scores)
                }
                grid = grid._replace(
                    cells=live
                    | dict(grid.cells)
                    | {f"{side}-{row}-name": _joined(name, self.season)}
                )
        return grid

    def _live_scores(
        self, match: StoredMatch, link: Link
    ) -> Iterator[tuple[int, list[str], list[int]]]:
        names = [*link.names, *match.names[len(link.names) :]]
        for game in stored_games(self.book, match.id):
            side = next(at for at, r in enumerate(match.results) if game.row.number in r.members)
            throwers = (names[match.names.index(thrower)] for thrower in game.throwers)
            who = list(dict.fromkeys([names[game.row.number], *throwers]))
            lanes = (
                lanes_of(match.variant.rules, game.played().moves)
                if self.season.format.lanes
                else []
            )
            yield min(side, 1), who, [lane.pins for lane in lanes] or [game.row.total]

    def blank(self, week: int, teams: tuple[str, ...]) -> Grid:
        cells: dict[str, str] = {}
        for side, team in enumerate(teams):
            listed = self.season.teams.get(name_key(team))
            names = [member.name for member in listed.members] if listed else []
            earlier = (s for f in self.fixtures if f.week < week for s in f.sides if s.team == team)
            names = names or [e.name for s in list(earlier)[-1:] for e in s.entries]
            cells |= {
                f"{side}-{row}-name": n for row, n in enumerate(names[: self.season.format.players])
            }
        return Grid(week, teams, cells)


def _joined(names: list[str], season: Season) -> str:
    """A substitute's name stands behind that of the player whose sheet it is."""
    return shortened(" / ".join(names), MOST_NAME_LENGTH) if season.format.lanes else names[0]


def imported_rows(book: Book, season: Season, fault: Fault) -> Iterator[WeekRow]:
    """From the imported games that have a team, by the other cells that their rows had."""
    wanted = season.format.game
    games = (
        g
        for g in stored_games(book)
        if g.row.file and g.row.team and (not wanted or g.row.game == wanted.id)
    )
    for (_, file, place), own in groupby(games, lambda g: (g.item, g.row.file, g.row.place)):
        first, *others = own
        row, (sheet, _, line) = first.row, place.rpartition("!")
        where, cells = (
            (file, sheet or None, int(line) if line.isdigit() else 0),
            week_cells(json.loads(row.columns)),
        )
        scores = ["a" * (g.row.kind != "bowled") + str(g.row.total) for g in (first, *others)]
        handicap = str(row.handicap or "")
        try:
            typed = Cells(
                first.name or "", scores, (), (), "", cells["sets"], cells["average"], handicap
            )
            week = read_week(cells["week"]) if cells["week"] else row.date
            if week is None:
                raise BowlBadOption(Text("league.bad-week", text=""))
            lane = int(cells["lane"]) if cells["lane"].isdecimal() else None
            yield WeekRow(
                where,
                week,
                row.team,
                cells["opponent"],
                lane,
                read_entry(season.format, row.team, typed),
            )
        except BowlError as error:
            fault(where, error)
