"""The book as CSV for a spreadsheet, and as JSON that holds all of it."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bowlgame.book.storage.file import checked_copy
from bowlgame.book.storage.schema import tables_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.results import counted_results
from bowlgame.files.formats.csv_writer import csv_text
from bowlgame.files.formats.xlsx_writer import Heading, workbook_bytes
from bowlgame.locale import say
from bowlgame.rules.stored import stored_variant
from bowlgame.rules.variant import spell_option

FORMAT = "bowlgame-scorebook"
_ROWS_A_BATCH = 1000
_TITLES = "date player game options shots total id throwers team handicap absent"


def game_table(book: Book) -> Iterator[Sequence[str | int | None]]:
    """The titles, and a row for each complete game."""
    yield _TITLES.split()
    for item, row, name, throwers, _ in counted_results(book):
        options = stored_variant(row.game, row.options).options
        settings = " ".join(f"{option}={spell_option(value)}" for option, value in options.items())
        by = json.dumps(throwers, ensure_ascii=False) if throwers else None
        more = row.team, row.handicap or None, None if row.kind == "bowled" else row.kind
        yield row.date, name, row.game, settings, row.entries, row.total, item or None, by, *more


def csv_export(book: Book, lang: str) -> str:
    """A German spreadsheet wants semicolons, and any wants the BOM."""
    separator = say("language.csv-separator", lang)
    return "\ufeff" + csv_text(game_table(book), separator)


def xlsx_export(book: Book) -> bytes:
    titles, *rows = game_table(book)
    dated = ([day and date.fromisoformat(str(day)), *rest] for day, *rest in rows)
    return workbook_bytes({"games": chain([Heading(titles)], dated)})


def write_json_export(book: Book, write: Callable[[str], object]) -> None:
    """A batch of rows at a time, from a copy, so that memory stays flat and no writer waits."""
    with (
        TemporaryDirectory() as folder,
        closing((copy := checked_copy(book, Path(folder, "copy"))).db),
    ):
        head = {"format": FORMAT, "version": copy.value("PRAGMA user_version")}
        write(json.dumps(head).removesuffix("}") + ', "tables": {')
        for number, table in enumerate(tables_of(copy)):
            write(f'{", " * bool(number)}"{table.name}": [')
            rows, comma = table.each_row(copy), ""
            while batch := list(islice(rows, _ROWS_A_BATCH)):
                write(comma + json.dumps(batch)[1:-1])
                comma = ", "
            write("]")
        write("}}\n")
