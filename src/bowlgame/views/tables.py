"""A table that the terminal, a page and a workbook all show."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.files.formats.xlsx_writer import Cell, Heading, workbook_bytes
from bowlgame.locale import day_text, say
from bowlgame.values.money import Money
from bowlgame.values.points import points_text


class Table(NamedTuple):
    caption: str
    titles: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    """A `Heading` among them is a sum."""

    @property
    def text_columns(self) -> list[int]:
        columns = enumerate(zip(*self.rows, strict=True))
        return [at for at, cells in columns if all(isinstance(c, str | date | None) for c in cells)]

    def only(self, columns: Sequence[int]) -> "Table":
        rows = [
            (Heading if type(r) is Heading else list)(r[at] for at in columns) for r in self.rows
        ]
        return Table(self.caption, [self.titles[at] for at in columns], rows)

    def without_blank_columns(self) -> "Table":
        columns = range(len(self.titles))
        if not self.rows:
            return self
        return self.only([at for at in columns if any(row[at] is not None for row in self.rows)])


def titled(key: str, lang: str, rows: Sequence[Sequence[Any]], **values: object) -> Table:
    """Its caption is the message `key`, and its titles are `key-columns`."""
    return Table(say(key, lang, **values), say(f"{key}-columns", lang).split("|"), rows)


def cell_text(cell: Cell, lang: str) -> str:
    if isinstance(cell, Money):
        return cell.explain(lang)
    if isinstance(cell, date):
        return day_text(cell.isoformat(), lang)
    if isinstance(cell, Fraction):
        return points_text(cell, lang)
    return "" if cell is None else str(cell)


def as_workbook(title: str, sheets: Mapping[str, Sequence[Table]]) -> bytes:
    def rows(tables: Sequence[Table]) -> Iterator[Sequence[Cell]]:
        yield Heading([title])
        for table in (table for table in tables if table.rows):
            yield from ([], Heading([table.caption]), Heading(table.titles), *table.rows)

    return workbook_bytes({name: rows(tables) for name, tables in sheets.items()})
