"""A table as a page shows it: ranked, sortable, and within a phone's width."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.text import printable
from bowlgame.values.money import Money
from bowlgame.views.tables import Table, cell_text

_RANK = "#"
_FIGURE = re.compile(r"[-–−+\d\s.,:/%½]*")
_LAST_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?)%?$")
_LETTERS_ON_A_PHONE, _LETTERS_OF_A_NAME, _LETTERS_BETWEEN = 41, 10, 1.5
_FEWEST_TO_SORT, _SMALL_LETTER = 3, 0.85


class ListedCell(NamedTuple):
    text: str
    order: float | str
    is_text: bool


class ListedRow(NamedTuple):
    place: str
    cells: list[ListedCell]
    is_sum: bool
    link: str | None


class Listing(NamedTuple):
    caption: str
    titles: list[ListedCell]
    rows: list[ListedRow]
    across: int
    """On a phone the first cell may need a line of its own. Then so many others fill a line."""
    is_sortable: bool

    @property
    def repeats_titles(self) -> bool:
        """Where a row takes several lines, titles at the top would not be enough."""
        return 0 < self.across < len(self.titles) - 1


def listing_of(table: Table, links: Mapping[str, str] | None = None, *, lang: str) -> Listing:
    """`links` has an address for the names in the first column."""
    start = int(table.titles[0] == _RANK)
    titles, cells = table.titles[start:], [row[start:] for row in table.rows]
    columns = [[printable(cell_text(c, lang)) for c in own] for own in zip(*cells, strict=True)]
    by_column = enumerate(zip(zip(*cells, strict=True), columns, strict=True))
    are_text = [not at or not _are_figures(own, texts) for at, (own, texts) in by_column]
    rows = [
        ListedRow(
            cell_text(row[0], lang) if start else "",
            [
                ListedCell(columns[at][number], _order(cell, are_text[at]), are_text[at])
                for at, cell in enumerate(row[start:])
            ],
            isinstance(row, Heading),
            (links or {}).get(str(row[start])),
        )
        for number, row in enumerate(table.rows)
    ]
    widths = [_width(*column) for column in zip(titles, columns, are_text, strict=False)]
    is_sortable = len(rows) >= _FEWEST_TO_SORT and not any(row.is_sum for row in rows[:-1])
    return Listing(
        table.caption,
        [ListedCell(title, "", is_text) for title, is_text in zip(titles, are_text, strict=False)],
        rows,
        _across(widths[1:]) if sum(widths) + 3 * start > _LETTERS_ON_A_PHONE else 0,
        is_sortable and all(row.cells[0].text for row in rows),
    )


def _are_figures(cells: Sequence[Cell], texts: Sequence[str]) -> bool:
    has_number = any(isinstance(cell, Money | int | Fraction) for cell in cells)
    return has_number or all(map(_FIGURE.fullmatch, texts))


def _width(title: str, texts: Sequence[str], is_text: bool) -> float:
    """In letters."""
    longest = max(map(len, texts))
    if is_text:  # it wraps
        own_words = (len(word) for text in texts for word in re.split("[ -]", text))
        longest = max(min(longest, _LETTERS_OF_A_NAME), *own_words)
    words = (_SMALL_LETTER * len(word) for word in title.split())
    return max(longest, 4, *words) + _LETTERS_BETWEEN


def _across(widths: Sequence[float]) -> int:
    """The fewest lines, evenly filled."""
    most = max(1, min(6, int(_LETTERS_ON_A_PHONE / max(widths, default=1))))
    return ceil(len(widths) / ceil(len(widths) / most)) if widths else 0


def _order(cell: Cell, is_text: bool) -> float | str:
    if isinstance(cell, Money):
        return cell.cents
    if isinstance(cell, int | Fraction):
        return float(cell)
    if is_text or isinstance(cell, date):
        return str(cell or "")
    number = _LAST_NUMBER.search(str(cell or ""))
    return float(number[1].replace(",", ".")) if number else ""
