"""A recap as the cells that a secretary types, and back."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.judge import number_in
from bowlgame.files.league.entries import is_forfeit, read_mark, read_name, read_sets, read_whole
from bowlgame.league.checks import read_day, read_points
from bowlgame.league.fixture import Blind
from bowlgame.league.format import Format
from bowlgame.league.recap import (
    MOST_OF_A_TEAM,
    REPORT_DETAILS,
    SAT_OUT,
    Lineup,
    Mark,
    Recap,
    RecapRow,
    highest_score,
)
from bowlgame.locale import Text
from bowlgame.model.line import read_note
from bowlgame.rules.specified import TENPIN
from bowlgame.text import name_key
from bowlgame.values.numbers import shown
from bowlgame.values.points import plain_number

DETAILS = ("total", "sets", "average", "handicap")
HALVES = "vaf"
"""After a lane's number: its Volle, Abräumen and misses (Fehlwürfe)."""

_KEY = re.compile(
    r"(?P<side>[01])-(?:forfeit(?P<game>[0-9]{0,2})|points|(?P<row>[0-9]{1,6})-"
    rf"(?:name|(?P<column>[0-9]{{1,2}})[{HALVES}]?|{'|'.join(DETAILS)}))"
)
_SPARE_ROWS = 100


class Grid(NamedTuple):
    recap: Recap
    cells: Mapping[str, str]
    """`0-2-name` is the third name of the home side, and `0-2-1` its second game or lane.

    The others are `0-2-` with one of `DETAILS`, or with a lane and one of `HALVES`; `0-forfeit`,
    `0-forfeit1` for the second game alone, `0-points`, `note`, `date` and the `REPORT_DETAILS`.
    """

    @property
    def teams(self) -> tuple[str, ...]:
        return self.recap.teams

    def cell(self, *key: object) -> str:
        return self.cells.get("-".join(map(str, key)), "")

    def rows(self, side: int) -> int:
        return len(self.recap.lineups[side].rows)


def grid_of(recap: Recap, planned: str | None = None, with_sums: bool = False) -> Grid:
    """`planned` is its week's date. A lane that has its halves needs no sum of its own."""
    cells: dict[str, object] = {"date": recap.date or planned, **dict(recap.details)}
    for side, lineup in enumerate(recap.lineups):
        for at, row in enumerate(lineup.rows):
            own: dict[object, object] = {"name": row.name(lineup.team)}
            own |= {column: _text(mark) for column, mark in enumerate(row.marks)}
            own |= {"total": _text(row.total), "sets": row.sets and plain_number(row.sets)}
            own |= {"average": row.average, "handicap": row.handicap}
            for lane, halves in enumerate(row.halves):
                own |= {} if with_sums or None in halves[:2] else {lane: None}
                own |= {f"{lane}{half}": pins for half, pins in zip(HALVES, halves, strict=True)}
            cells |= {f"{side}-{at}-{key}": value for key, value in own.items()}
        cells[f"{side}-forfeit"] = "1" if lineup.forfeits else ""
        cells |= {f"{side}-forfeit{game}": "1" for game in lineup.forfeited}
        cells[f"{side}-points"] = lineup.points and plain_number(lineup.points)
    cells["note"] = recap.note
    return Grid(recap, {key: str(value) for key, value in cells.items() if value not in (None, "")})


def with_cells(form: Format, recap: Recap, cells: Mapping[str, str]) -> Recap:
    """The names come first, as they say what a row's scores may be, and then the halves."""
    for key in sorted(cells, key=lambda key: (not key.endswith("name"), key[-1:] not in HALVES)):
        _require_cell(form, recap, key)
        recap = with_cell(form, recap, key, read_note(cells[key]))
    return recap


def with_cell(form: Format, recap: Recap, key: str, text: str, any_score: bool = False) -> Recap:
    """The key must be one of the grid's. With `any_score`, the game's highest does not matter."""
    if key == "note":
        return recap._replace(note=text)
    if key == "date":
        return recap._replace(date=read_day(text))
    if key in REPORT_DETAILS:
        details = dict(recap.details) | {key: text}
        return recap._replace(
            details=tuple((k, details[k]) for k in REPORT_DETAILS if details.get(k))
        )
    side, *rest = key.split("-")
    lineup = recap.lineups[int(side)]
    if rest == ["forfeit"]:
        lineup = lineup._replace(forfeits=bool(text))
    elif rest[0].startswith("forfeit"):
        lineup = _forfeiting(lineup, int(rest[0].removeprefix("forfeit")), bool(text))
    elif rest[-1].isdigit() and is_forfeit(text) and not any_score:
        lineup = (
            lineup._replace(forfeits=True)
            if form.lanes
            else _forfeiting(lineup, int(rest[1]), True)
        )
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
    if column[-1] in HALVES:
        return _with_half(form, row, int(column[:-1]), HALVES.index(column[-1]), text)
    mark, (volle, clearing, _) = read_mark(text, most), row.halves_of(int(column))
    if volle is not None and clearing is not None and mark != volle + clearing:
        if not text:
            return row
        raise BowlBadOption(Text("league.parts-differ", sums=[text or "–", volle + clearing]))
    return row.with_mark(int(column), mark)


def _with_half(form: Format, row: RecapRow, lane: int, half: int, text: str) -> RecapRow:
    rules = (form.game or TENPIN).rules
    shots, pins = rules.frame_sizes[0], sum(rules.pin_values)
    most = (pins * rules.volle_shots, pins * (shots - rules.volle_shots), shots)[half]
    number = number_in(text) if text else None
    if text and not (number is not None and 0 <= number <= most):
        raise BowlBadOption(Text("league.bad-half", text=shown(text), most=most, lane=lane + 1))
    volle, clearing, misses = (
        number if at == half else own for at, own in enumerate(row.halves_of(lane))
    )
    return row.with_halves(lane, (volle, clearing, misses))


def _forfeiting(lineup: Lineup, game: int, forfeits: bool) -> Lineup:
    games = {*lineup.forfeited, game} if forfeits else set(lineup.forfeited) - {game}
    return lineup._replace(forfeited=tuple(sorted(games)))


def _require_cell(form: Format, recap: Recap, key: str) -> None:
    if (found := _KEY.fullmatch(key)) and int(found["side"]) < len(recap.lineups):
        rows, column = (
            len(recap.lineups[int(found["side"])].rows),
            found["column"] or found["game"] or 0,
        )
        if int(column) < form.columns and int(found["row"] or 0) < rows + _SPARE_ROWS:
            return
    if key not in ("note", "date", *REPORT_DETAILS):
        raise BowlBadOption(Text("web.unknown-key", name=shown(key), known="-"))


def _text(mark: Mark) -> str:
    if isinstance(mark, Blind):
        return "blind" if mark.pins is None else f"a{mark.pins}"
    return "" if mark is None else "-" if mark == SAT_OUT else str(mark)
