"""A recap as the cells that a secretary types, and back."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.league.entries import read_mark, read_name, read_sets, read_whole
from bowlgame.league.checks import read_points
from bowlgame.league.fixture import Blind
from bowlgame.league.format import Format
from bowlgame.league.recap import MOST_OF_A_TEAM, SAT_OUT, Mark, Recap, RecapRow, highest_score
from bowlgame.locale import Text
from bowlgame.model.line import read_note
from bowlgame.text import name_key
from bowlgame.values.numbers import shown
from bowlgame.values.points import plain_number

DETAILS = ("total", "sets", "average", "handicap")
_KEY = re.compile(
    r"(?P<side>[01])-(?:forfeit|points|"
    rf"(?P<row>[0-9]{{1,6}})-(?P<column>name|[0-9]{{1,2}}|{'|'.join(DETAILS)}))"
)
_SPARE_ROWS = 100


class Grid(NamedTuple):
    recap: Recap
    cells: Mapping[str, str]
    """`0-2-name` is the third name of the home side, and `0-2-1` its second game or lane.

    The others are `0-2-` with one of `DETAILS`, `0-forfeit`, `0-points` and `note`.
    """

    @property
    def teams(self) -> tuple[str, ...]:
        return self.recap.teams

    def cell(self, *key: object) -> str:
        return self.cells.get("-".join(map(str, key)), "")

    def rows(self, side: int) -> int:
        return len(self.recap.lineups[side].rows)


def grid_of(recap: Recap) -> Grid:
    cells: dict[str, object] = {}
    for side, lineup in enumerate(recap.lineups):
        for at, row in enumerate(lineup.rows):
            own: dict[object, object] = {"name": row.name(lineup.team)}
            own |= {column: _text(mark) for column, mark in enumerate(row.marks)}
            own |= {"total": _text(row.total), "sets": row.sets and plain_number(row.sets)}
            own |= {"average": row.average, "handicap": row.handicap}
            cells |= {f"{side}-{at}-{key}": value for key, value in own.items()}
        cells[f"{side}-forfeit"] = "1" if lineup.forfeits else ""
        cells[f"{side}-points"] = lineup.points and plain_number(lineup.points)
    cells["note"] = recap.note
    return Grid(recap, {key: str(value) for key, value in cells.items() if value not in (None, "")})


def with_cells(form: Format, recap: Recap, cells: Mapping[str, str]) -> Recap:
    """The names come first, as they say what a row's scores may be."""
    for key in sorted(cells, key=lambda key: not key.endswith("name")):
        try:
            _require_cell(form, recap, key)
            recap = with_cell(form, recap, key, read_note(cells[key]))
        except BowlError as error:
            raise error._within(Text("league.week", week=recap.week)) from None
    return recap


def with_cell(form: Format, recap: Recap, key: str, text: str, any_score: bool = False) -> Recap:
    """The key must be one of the grid's. With `any_score`, the game's highest does not matter."""
    if key == "note":
        return recap._replace(note=text)
    side, *rest = key.split("-")
    lineup = recap.lineups[int(side)]
    if rest == ["forfeit"]:
        lineup = lineup._replace(forfeits=bool(text))
    elif rest == ["points"]:
        lineup = lineup._replace(points=read_points(text) if text else None)
    else:
        at, column = int(rest[0]), rest[1]
        row = lineup.rows[at] if at < len(lineup.rows) else RecapRow()
        most = MOST_OF_A_TEAM if any_score else highest_score(form, row.kind)
        try:
            lineup = lineup.with_row(at, _with_text(form, lineup.team, row, column, text, most))
        except BowlError as error:
            who = f"{lineup.team}, {row.name(lineup.team) or at + 1}"
            raise error._within(Text("match.name", name=who)) from None
    return recap.with_lineup(int(side), lineup)


def _with_text(
    form: Format, team: str, row: RecapRow, column: str, text: str, most: int
) -> RecapRow:
    match column:
        case "name" if name_key(text) == name_key(row.name(team)) and row.people:
            return row
        case "name":
            named = read_name(bool(form.lanes), team, text)
            return row._replace(kind=named.kind, people=named.people, label=named.label)
        case "total":
            return row._replace(total=read_mark(text, most))
        case "sets":
            return row._replace(sets=read_sets(text))
        case "average":
            return row._replace(average=read_whole(text))
        case "handicap":
            return row._replace(handicap=read_whole(text))
    return row.with_mark(int(column), read_mark(text, most))


def _require_cell(form: Format, recap: Recap, key: str) -> None:
    if (found := _KEY.fullmatch(key)) and int(found["side"]) < len(recap.lineups):
        rows, column = len(recap.lineups[int(found["side"])].rows), found["column"] or ""
        is_in_grid = not column.isdigit() or int(column) < form.columns
        if is_in_grid and int(found["row"] or 0) < rows + _SPARE_ROWS:
            return
    if key != "note":
        raise BowlBadOption(Text("web.unknown-key", name=shown(key), known="-"))


def _text(mark: Mark) -> str:
    if isinstance(mark, Blind):
        return "blind" if mark.pins is None else f"a{mark.pins}"
    return "" if mark is None else "-" if mark == SAT_OUT else str(mark)
