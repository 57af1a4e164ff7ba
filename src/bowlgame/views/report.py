"""A report is one value, drawn as a text, a picture, a page that stands alone, or a workbook."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from types import MappingProxyType
from typing import Any, NamedTuple

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import language_of, say
from bowlgame.text import printable
from bowlgame.views.tables import Table, as_workbook, cell_text

_MOST_ROWS_IN_SHORT = 24
_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
    "style-src 'unsafe-inline'\"><style>"
    "body{font:15px/1.3 system-ui,sans-serif;max-width:64em;margin:1em auto;padding:0 .7em}"
    "h1{font-size:1.5em}h1,p,caption{overflow-wrap:anywhere}"
    "div{display:inline-block;min-width:min(100%,28em);max-width:100%;margin:0 0 1em;"
    "box-sizing:border-box;padding-right:1em;"
    "overflow-x:auto;vertical-align:top;break-inside:avoid}"
    "table{width:100%;border-collapse:collapse}"
    "caption,summary{font-weight:700;text-align:left;padding:.5em 0}"
    "td,th{padding:.2em .35em;border-top:1px solid #999;text-align:right}"
    "td:not(.text){white-space:nowrap}"
    "@media screen and (max-width:30em){table{font-size:13px}div{padding:0}"
    "tr>:last-child:not(.text){position:sticky;right:0;background:#eee}}"
    ".text{text-align:left}.sum{font-weight:700}"
    "@media print{body{font-size:9pt}div{min-width:46%}details:not([open]){display:none}}</style>"
)


class Report(NamedTuple):
    """It is meant for everybody, so it holds no balance."""

    file_name: str
    """Plain letters and digits, without a suffix."""
    title: str
    lead: Sequence[str]
    gist: Sequence[Table]
    """The few columns that fit a chat."""
    parts: Mapping[str, Sequence[Table]]
    """By the name of a workbook's sheet."""
    archive: Mapping[str, Sequence[Table]] = MappingProxyType({})
    """What the files hold besides, folded away by its title."""

    @property
    def tables(self) -> list[Table]:
        return [table for part in self.parts.values() for table in part if table.rows]

    def text(self, lang: str) -> str:
        blocks = [[self.title, *self.lead], *(_lines(own, lang) for own in self._short(lang))]
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks)

    def picture(self, lang: str) -> dict[str, Any]:
        """What a browser draws, with its own fonts."""
        tables = [
            {
                "caption": table.caption,
                "texts": table.text_columns,
                "rows": [
                    {"cells": _texts(row, lang), "isBold": isinstance(row, Heading)}
                    for row in (table.titles, *table.rows)
                ],
            }
            for table in self._short(lang)
        ]
        return {"title": self.title, "lead": list(self.lead), "tables": tables}

    def page(self, lang: str) -> str:
        """It loads nothing, and needs no script."""
        title = escape(printable(self.title))
        lines = [f'<!doctype html><html lang="{language_of(lang)}">{_HEAD}<title>{title}</title>']
        lines += [f"<h1>{title}</h1>", *(f"<p>{escape(printable(own))}</p>" for own in self.lead)]
        lines += (_html(table, lang) for table in self.tables)
        for name, tables in self.archive.items():
            inside = "".join(_html(table, lang) for table in tables)
            lines.append(f"<details><summary>{escape(name)}</summary>{inside}</details>")
        return "\n".join(lines) + "\n"

    def workbook(self, lang: str) -> bytes:
        earlier = [
            table._replace(caption=f"{name} · {table.caption}")
            for name, tables in self.archive.items()
            for table in tables
        ]
        more = {say("league.weeks", lang): earlier} if earlier else {}
        return as_workbook(self.title, {**self.parts, **more})

    def _short(self, lang: str) -> Iterator[Table]:
        for table in (table for table in self.gist if table.rows):
            if len(rest := table.rows[_MOST_ROWS_IN_SHORT:]) > 1:
                last: list[Cell] = [None] * len(table.titles)
                last[table.titles[0] == "#"] = say("league.and-more", lang, count=len(rest))
                table = table._replace(rows=[*table.rows[:_MOST_ROWS_IN_SHORT], last])
            yield table


def _texts(row: Sequence[Cell], lang: str) -> list[str]:
    return [printable(cell_text(cell, lang)) for cell in row]


def _lines(table: Table, lang: str) -> list[str]:
    """`1. Ada: 12 · 3400`, below a caption that says what the figures are."""
    start = int(table.titles[0] == "#")
    legend = " · ".join(filter(None, table.titles[start + 1 :]))
    lines = [f"{table.caption} ({legend})" if table.caption and legend else table.caption or legend]
    for cells in (_texts(row, lang) for row in table.rows):
        place, figures = f"{cells[0]}. " if start and cells[0] else "", cells[start + 1 :]
        lines.append(
            ": ".join(filter(None, [place + cells[start], " · ".join(filter(None, figures))]))
        )
    return list(filter(None, lines))


def _html(table: Table, lang: str) -> str:
    texts = table.text_columns

    def row(cells: Sequence[Cell], tag: str) -> str:
        marked = "".join(
            f"<{tag} class=text>{escape(text)}" if at in texts else f"<{tag}>{escape(text)}"
            for at, text in enumerate(_texts(cells, lang))
        )
        return f"<tr class=sum>{marked}" if isinstance(cells, Heading) else f"<tr>{marked}"

    rows = "\n".join([row(table.titles, "th"), *(row(cells, "td") for cells in table.rows)])
    return f"<div><table><caption>{escape(printable(table.caption))}</caption>{rows}</table></div>"
