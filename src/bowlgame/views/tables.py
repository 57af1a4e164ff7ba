"""A table that the terminal, a page and a workbook all show."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from bowlgame.files.formats.xlsx_writer import Cell, Heading, workbook_bytes
from bowlgame.locale import day_text, decimal
from bowlgame.values.money import Money


class Table(NamedTuple):
    caption: str
    titles: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    """A `Heading` among them is a sum."""

    @property
    def text_columns(self) -> list[int]:
        columns = enumerate(zip(*self.rows, strict=True))
        return [at for at, cells in columns if all(isinstance(c, str | date | None) for c in cells)]


def cell_text(cell: Cell, lang: str) -> str:
    if isinstance(cell, Money):
        return cell.explain(lang)
    if isinstance(cell, date):
        return day_text(cell.isoformat(), lang)
    if isinstance(cell, Fraction) and cell.denominator > 1:
        return decimal(float(cell), lang, 2).rstrip("0")
    return "" if cell is None else str(cell)


def as_workbook(title: str, sheets: dict[str, Sequence[Table]]) -> bytes:
    def rows(tables: Sequence[Table]) -> Iterator[Sequence[Cell]]:
        yield Heading([title])
        for table in tables:
            yield from ([], Heading([table.caption]), Heading(table.titles), *table.rows)

    return workbook_bytes({name: rows(tables) for name, tables in sheets.items()})
