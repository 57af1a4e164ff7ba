"""A fixture as the cells that a secretary types, which is also how the book keeps it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.league.entries import Cells, read_entry
from bowlgame.league.fixture import Blind, Entry, Fixture, Score, Side
from bowlgame.league.format import Format
from bowlgame.league.season import Override, Season, read_points
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.values.points import plain_number

DETAILS = ("total", "sets", "average", "handicap")
_USUAL_GAMES = 3


class Grid(NamedTuple):
    week: int
    teams: tuple[str, ...]
    """One, for a bye."""
    cells: Mapping[str, str]
    """`0-2-name` is the third name of the home side, and `0-2-1` its second game or lane.

    The others are `0-2-` with one of `DETAILS`, `0-forfeit`, `0-points` and `note`.
    """

    def cell(self, *key: object) -> str:
        return self.cells.get("-".join(map(str, key)), "")

    def rows(self, side: int) -> int:
        keys = (key.split("-") for key, text in self.cells.items() if text)
        return max((int(k[1]) + 1 for k in keys if len(k) == 3 and k[0] == str(side)), default=0)


def score_columns(form: Format) -> int:
    return form.lanes or form.games or _USUAL_GAMES


def is_cell(form: Format, grid: Grid, key: str) -> bool:
    columns = "|".join(["name", *DETAILS, *map(str, range(score_columns(form)))])
    shape = rf"note|alone|[0-{len(grid.teams) - 1}]-(forfeit|points|[1-9]?[0-9]-({columns}))"
    return bool(re.fullmatch(shape, key))


def fixture_of(season: Season, grid: Grid) -> Fixture:
    try:
        teams = [season.team_named(team) for team in grid.teams]
        sides = [
            Side(team, list(_entries(season.format, grid, at)), bool(grid.cell(at, "forfeit")))
            for at, team in enumerate(teams)
        ]
        points = {t: read_points(p) for at, t in enumerate(teams) if (p := grid.cell(at, "points"))}
    except BowlError as error:
        raise error._within(Text("league.week", week=grid.week)) from None
    override = Override(points, grid.cell("note")) if points else None
    is_bye = len(teams) == 1 and not grid.cell("alone")
    return Fixture(grid.week, sides, is_bye, override)


def _entries(form: Format, grid: Grid, side: int) -> Iterator[Entry]:
    team, seen = grid.teams[side], set()
    for row in range(grid.rows(side)):
        name, scores = (
            grid.cell(side, row, "name"),
            [grid.cell(side, row, at) for at in range(score_columns(form))],
        )
        games, lanes = ([], scores) if form.lanes else (scores, [])
        cells = Cells(name, games, lanes, **{key: grid.cell(side, row, key) for key in DETAILS})
        try:
            entry = read_entry(form, team, cells)
        except BowlError as error:
            raise error._within(Text("match.name", name=f"{team}, {name or row + 1}")) from None
        if entry and name_key(name) in seen and entry.kind != "vacant":
            raise BowlBadOption(Text("league.twice", name=name, week=grid.week))
        if entry:
            seen.add(name_key(name))
            yield entry


def grid_of(form: Format, fixture: Fixture) -> Grid:
    cells = {"alone": "1" * (len(fixture.sides) == 1 and not fixture.is_bye)}
    for at, side in enumerate(fixture.sides):
        cells[f"{at}-forfeit"] = "1" * side.forfeits
        for row, entry in enumerate(side.entries):
            sets = None if entry.sets is None else plain_number(entry.sets)
            total = entry.scores[0] if form.lanes and not entry.lanes else None
            own = {
                "name": entry.name,
                "total": _text(total),
                "sets": "" if sets is None else str(sets),
            }
            own |= {"average": _text(entry.average), "handicap": _text(entry.handicap)}
            own |= {
                str(n): _text(s) for n, s in enumerate(entry.lanes if form.lanes else entry.scores)
            }
            cells |= {f"{at}-{row}-{key}": text for key, text in own.items()}
    teams = tuple(side.team for side in fixture.sides)
    return Grid(fixture.week, teams, {key: text for key, text in cells.items() if text})


def _text(score: Score) -> str:
    if isinstance(score, Blind):
        return "blind" if score.pins is None else f"a{score.pins}"
    return "" if score is None else str(score)
