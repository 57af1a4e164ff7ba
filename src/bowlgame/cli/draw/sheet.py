"""Score sheets in box-drawing characters, within 80 columns."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from bowlgame.engine.record import Record
from bowlgame.engine.sheet import moves_by_frame
from bowlgame.locale import say
from bowlgame.odds.bounds import best_possible
from bowlgame.rules.variant import Variant
from bowlgame.views.boxes import Box, aligned, boxes_of, marks_of, notes_of
from bowlgame.views.describe import game_name

WIDTH = 80
_WIDEST_BOX = 31
_MOST_RULED_ROWS = 5

Cell = list[str]
"""The lines of one cell."""


class Column(NamedTuple):
    """A heading, and a cell for each row."""

    cells: list[Cell]
    is_left_aligned: bool = False

    @property
    def width(self) -> int:
        return max((cell_len(line) for cell in self.cells for line in cell), default=0)


def draw_sheet(variant: Variant, record: Record, lang: str) -> str:
    total = Column([[say("sheet.total", lang)], [str(record.score)]])
    lines = [game_name(variant, lang)]
    lines += draw_grid([], box_columns([boxes_of(record, lang)]), [total])
    if record.rules.sheet_style == "halves":
        for frame, moves in enumerate(moves_by_frame(record), 1):
            marks = " ".join(marks_of(record, moves, lang))
            lines += wrap(f"{say('sheet.lane', lang, lane=frame)}: {marks}", WIDTH)
    lines += notes_of(record, lang)
    if (best := best_possible(record)) is not None:
        lines.append(say("sheet.best", lang, best=best))
    return "\n".join(lines)


def box_columns(rows: list[list[Box]], with_totals: bool = True) -> list[Column]:
    columns = []
    with_totals = with_totals and any(box.total is not None for row in rows for box in row)
    for boxes in zip(*aligned(rows), strict=True):
        labels = boxes[0].labels
        cells = [[boxes[0].heading, *([" ".join(labels)] if labels else [])]]
        for box in boxes:
            widths = [len(label) for label in labels] or [1] * len(box.marks)
            marks = " ".join(m.rjust(width) for m, width in zip(box.marks, widths, strict=True))
            lines = wrap(marks, _WIDEST_BOX) if len(marks) > _WIDEST_BOX else [marks]
            total = "" if box.total is None else str(box.total)
            cells.append([*lines, total] if with_totals else lines)
        columns.append(Column(cells))
    return columns


def draw_grid(
    left: list[Column], middle: list[Column], right: list[Column], focus: int | None = None
) -> list[str]:
    """Pads the cells if there is room, and breaks the middle into bands if there is none.

    With a `focus`, only the band with that column of the middle is drawn.
    """

    def fits(columns: list[Column], padding: int) -> bool:
        return 1 + sum(c.width + 2 * padding + 1 for c in (*left, *columns, *right)) <= WIDTH

    padding = int(fits(middle, 1) or not fits(middle, 0))
    bands: list[list[Column]] = [[]]
    for column in middle:
        if bands[-1] and not fits([*bands[-1], column], padding):
            bands.append([])
        bands[-1].append(column)
    if focus is not None:
        bands = [band for band in bands if any(column is middle[focus] for column in band)]
    bands[-1] += right
    return [line for band in bands for line in _draw_band(left + band, " " * padding)]


def _draw_band(columns: list[Column], padding: str) -> Iterator[str]:
    widths = [column.width for column in columns]

    def rule(first: str, between: str, last: str) -> str:
        return first + between.join("─" * (w + 2 * len(padding)) for w in widths) + last

    yield rule("┌", "┬", "┐")
    rows = list(zip(*(column.cells for column in columns), strict=True))
    for number, cells in enumerate(rows):
        if number == 1 or 0 < number < len(rows) <= _MOST_RULED_ROWS + 1:
            yield rule("├", "┼", "┤")
        for lines in zip_longest(*cells, fillvalue=""):
            texts = []
            for line, column, width in zip(lines, columns, widths, strict=True):
                free = width - cell_len(line)
                before = 0 if column.is_left_aligned else free if number else (free + 1) // 2
                texts.append(padding + " " * before + line + " " * (free - before) + padding)
            yield "│" + "│".join(texts) + "│"
    yield rule("└", "┴", "┘")
