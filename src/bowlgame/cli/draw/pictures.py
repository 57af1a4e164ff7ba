"""What players would chalk on the board, in characters."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len

from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.draw.tables import fitted
from bowlgame.locale import say
from bowlgame.rules.pictures import Coffin, Grid, Lap, Strokes, Track, Tree
from bowlgame.text import printable
from bowlgame.views.board import (
    SeatView,
)
from bowlgame.views.names import short_names

_TRACK, _LAP = 50, 44
_COFFIN_WIDTH = 16
_WIDTHS_SIDE_BY_SIDE: dict[type, int] = {Tree: 40, Coffin: _COFFIN_WIDTH, Grid: 20}
# Each stroke of the coffin, and beside it the number of the part that it belongs to.
_COFFIN = (
    (" ___ ", " 111 "),
    ("/   \\", "2   3"),
    ("\\ + /", "4 7 5"),
    (" \\_/ ", " 465 "),
)


def with_short_names(rows: list[SeatView], width: int) -> list[SeatView]:
    names = short_names([printable(row.name) for row in rows], width, cell_len)
    return [row._replace(name=name) for row, name in zip(rows, names, strict=True)]


def row_label(row: SeatView) -> str:
    return ("▶ " if row.is_up else "  ") + row.name


def draw_pictures(rows: list[SeatView], lang: str) -> Iterator[str]:
    yield ""
    width = _WIDTHS_SIDE_BY_SIDE.get(type(rows[0].picture))
    drawings = [_drawing(row, lang) for row in with_short_names(rows, (width or 40) - 3)]
    if width:
        yield from _side_by_side(drawings, width)
    else:
        yield from (line for drawing in drawings for line in drawing)


def _drawing(row: SeatView, lang: str) -> list[str]:
    match row.picture:
        case Tree():
            return _tree(row, row.picture)
        case Track():
            return _track(row, row.picture, lang)
        case Coffin():
            return _coffin(row, row.picture)
        case Lap():
            run = round(row.picture.share * _LAP)
            return [f"{fitted(row_label(row), 28)}{'█' * run}{'·' * (_LAP - run)}│{row.score:>5}"]
        case Strokes(count):
            marks = " ".join("|" * min(5, count - done) for done in range(0, min(count, 25), 5))
            return [f"{fitted(row_label(row), 28)}{row.score:>4}  {marks}  {row.remark}".rstrip()]
        case Grid():
            return [row_label(row).strip(), *draw_cells(row.picture), str(row.score), ""]
    return [f"{fitted(row_label(row), 44)}{row.score:>6}  {row.remark}".rstrip()]


def draw_cells(grid: Grid) -> list[str]:
    signs = {"first": "●", "crossed": "×", "free": "·", "none": " "}
    return [
        " ".join(
            cell.text if cell.text and cell.look != "crossed" else signs[cell.look] for cell in row
        )
        for row in grid.rows
    ]


def _track(row: SeatView, track: Track, lang: str) -> list[str]:
    role, sign = ("sheet.fox", "█") if track.runner == "fox" else ("sheet.hunters", "▒")
    length = min(_TRACK, -(-track.reached * _TRACK // track.goal))
    members = fitted(row.subtitle or say(role, lang), WIDTH - 5 - cell_len(row.name)).rstrip()
    return [
        f"{row_label(row)} ({members})",
        f"  {sign * length}{'·' * (_TRACK - length)}│ {row.score}",
    ]


def _tree(row: SeatView, tree: Tree) -> list[str]:
    branches = [
        " ".join(str(number) * open_ones + "·" * (size - open_ones))
        for number, (size, open_ones) in enumerate(zip(tree.sizes, tree.left, strict=True), 1)
        if size
    ]
    return [row_label(row).strip(), "★", *branches, "║", f"{row.score}/{tree.goal}"]


def _coffin(row: SeatView, coffin: Coffin) -> list[str]:
    drawing = [
        "".join(
            stroke if part == " " or int(part) <= coffin.parts else " " if stroke == "+" else "."
            for stroke, part in zip(*line, strict=True)
        )
        for line in _COFFIN
    ]
    count = f"{row.score}/{coffin.goal} {row.remark}".strip()
    return [row_label(row).strip(), *drawing, count, ""]


def _side_by_side(blocks: list[list[str]], width: int) -> Iterator[str]:
    across = WIDTH // width
    for start in range(0, len(blocks), across):
        for lines in zip_longest(*blocks[start : start + across], fillvalue=""):
            centred = (" " * ((width - cell_len(line)) // 2) + line for line in lines)
            yield "".join(fitted(line, width) for line in centred).rstrip()
