"""A table that the terminal, a page and a workbook all show."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from bowlgame.files.formats.xlsx_writer import Cell, Heading, workbook_bytes
from bowlgame.locale import day_text, say
from bowlgame.values.money import Money
from bowlgame.values.points import points_text

_STYLE = (
    "body{font:9pt sans-serif}caption{font-weight:700;text-align:left;padding:.3em 0}"
    "table{display:inline-table;min-width:47%;margin:0 2% 1em 0;border-collapse:collapse;"
    "vertical-align:top;break-inside:avoid}td,th{padding:.15em .4em;border-top:1px solid #999;"
    "text-align:right}.text{text-align:left}.sum{font-weight:700}"
)


class Table(NamedTuple):
    caption: str
    titles: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    """A `Heading` among them is a sum."""

    @property
    def text_columns(self) -> list[int]:
        columns = enumerate(zip(*self.rows, strict=True))
        return [at for at, cells in columns if all(isinstance(c, str | date | None) for c in cells)]

    def without_blank_columns(self) -> "Table":
        kept = [at for at in range(len(self.titles)) if any(r[at] is not None for r in self.rows)]
        rows = [(Heading if type(r) is Heading else list)(r[at] for at in kept) for r in self.rows]
        return Table(self.caption, [self.titles[at] for at in kept], rows)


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


def as_page(title: str, tables: Iterable[Table], lang: str) -> str:
    """One file to print or to send, which needs no server."""

    def row(cells: Sequence[Cell], tag: str, texts: list[int]) -> str:
        marked = (
            f"<{tag}{' class=text' * (at in texts)}>{escape(cell_text(cell, lang))}"
            for at, cell in enumerate(cells)
        )
        return f"<tr{' class=sum' * isinstance(cells, Heading)}>{''.join(marked)}"

    lines = [f"<!doctype html><html lang={lang}><meta charset=utf-8><title>{escape(title)}</title>"]
    lines += [f"<style>{_STYLE}</style><h1>{escape(title)}</h1>"]
    for table in (table for table in tables if table.rows):
        texts = table.text_columns
        lines += [
            f"<table><caption>{escape(table.caption)}</caption>",
            row(table.titles, "th", texts),
        ]
        lines += [*(row(cells, "td", texts) for cells in table.rows), "</table>"]
    return "\n".join(lines) + "\n"
