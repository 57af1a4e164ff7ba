"""A file as its owner sees it: each table's columns with their roles, and the rows left out."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bowlgame.files.cells import is_date
from bowlgame.files.detect.told import told_columns, told_on
from bowlgame.files.findings import Plan, Reading, short_place
from bowlgame.files.formats.delimited import Row
from bowlgame.files.formats.source import Source
from bowlgame.files.judge import number_in
from bowlgame.files.notes import Notes
from bowlgame.files.read import chosen_sheets, filled_rows
from bowlgame.limits import MOST_ROWS_ABOVE_TITLES
from bowlgame.locale import Text

_ROWS_SHOWN = 3


class Column(NamedTuple):
    title: str
    address: str
    """As `--column` finds it."""
    role: str
    """Empty if nothing reads it."""
    cells: list[str]
    is_asked: bool


class Outline(NamedTuple):
    sheets: list[str]
    """All that have these titles."""
    columns: list[Column]
    needs_a_look: bool
    """It is not read, or only as the user has said."""


class LeftOut(NamedTuple):
    place: str
    cells: list[str]
    causes: list[Text]


def outlines(source: Source, reading: Reading, notes: Notes) -> list[Outline]:
    chosen, _ = chosen_sheets(source, reading)
    found: dict[tuple[str, ...], Outline] = {}
    for sheet, rows in source.sheets():
        plans = [plan for plan in notes.plans + notes.asked if plan.sheet == sheet]
        if not (plans or sheet is None or sheet in chosen):
            continue
        for plan, below in _tables(sheet, plans, filled_rows(sheet, rows)):
            columns = list(_columns(plan, below, reading, len(chosen) > 1))
            key = tuple(column.address for column in columns)
            if key not in found or plan.asked:
                is_told = told_columns(plan.titles, told_on(sheet, reading.columns))
                found[key] = Outline([], columns, bool(is_told) or plan not in notes.plans)
            found[key].sheets.extend([sheet] if sheet else [])
    return sorted(found.values(), key=lambda table: not any(c.is_asked for c in table.columns))


def _tables(
    sheet: str | None, plans: list[Plan], rows: Iterator[Row]
) -> Iterator[tuple[Plan, list[list[str]]]]:
    """Each with its first rows."""
    last = max((plan.line for plan in plans), default=0)
    first = list(islice(rows, last + MOST_ROWS_ABOVE_TITLES))
    if first and not plans:  # the likeliest titles are the fullest row of words
        words = (row for row in first if not any(map(_is_value, row[1])))
        line, titles = max(words, key=lambda row: _filled(row[1]), default=(0, []))
        is_titles = 2 * _filled(titles) > max(_filled(cells) for _, cells in first)
        plans = [Plan(sheet, line, titles if is_titles else [], {}, [])]
    for plan in plans:
        below = (cells for line, cells in first if line > plan.line or not any(plan.titles))
        yield plan, list(islice(below, _ROWS_SHOWN))


def _columns(
    plan: Plan, rows: list[list[str]], reading: Reading, is_one_of_many: bool
) -> Iterator[Column]:
    width = max(map(len, [plan.titles, *rows]))
    titles = plan.titles + [""] * (width - len(plan.titles))
    told = told_columns(titles, told_on(plan.sheet, reading.columns))
    roles = {
        at: role for own in (plan.roles, told) for role, columns in own.items() for at in columns
    }
    for at, title in enumerate(titles):
        cells = ["".join(row[at : at + 1]) for row in rows]
        address = plan.address(at, is_one_of_many)
        yield Column(
            title.strip() or plan.title(at), address, roles.get(at, ""), cells, at in plan.asked
        )


def _is_value(cell: str) -> bool:
    return number_in(cell) is not None or is_date(cell)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def rows_left_out(source: Source, notes: Notes) -> list[LeftOut]:
    causes = defaultdict(list)
    for sheet, line, cause in notes.left_out:
        causes[sheet, line].append(cause)
    return [
        LeftOut(short_place(sheet, line), cells, causes[sheet, line])
        for sheet, rows in (source.sheets() if causes else ())
        for line, cells in rows
        if (sheet, line) in causes
    ]
