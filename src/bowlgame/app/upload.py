"""Importing a file that was handed over as bytes, and showing first how it would be read."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.importing import Importer, StoreImport, Trial
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlError
from bowlgame.files.findings import Plan, Reading
from bowlgame.files.formats.source import Source
from bowlgame.files.judge import number_in
from bowlgame.files.read import opened
from bowlgame.limits import MOST_ROWS_ABOVE_TITLES
from bowlgame.locale import Text
from bowlgame.text import name_key

_GAMES_SHOWN, _ROWS_SHOWN = 12, 3


class Upload(NamedTuple):
    name: str
    content: bytes
    reading: Reading
    skips_faulty: bool = False


class Column(NamedTuple):
    title: str
    role: str
    """Empty if nothing reads it."""
    cells: list[str]


class Preview(NamedTuple):
    sheets: list[str]
    columns: list[Column]
    """Of the first table."""
    notes: list[Text]
    faulty: int
    trial: Trial | None
    refusal: BowlError | None


def preview(book: Book, upload: Upload) -> Preview:
    notes: list[Text] = []
    importer, trial, refusal, columns = Importer(upload.reading, notes.append), None, None, []
    with opened(upload.name, upload.reading, upload.content) as source:
        try:
            importer.read(source)
            trial = importer.try_out(book, _GAMES_SHOWN)
        except BowlError as error:
            refusal = error
        if importer.plans or refusal:
            with suppress(BowlError):  # the refusal says why it has no rows
                columns = _columns(source, upload.reading, next(iter(importer.plans), None))
        return Preview(list(source.sheet_names()), columns, notes, importer.faulty, trial, refusal)


class StoreUpload(Command[Outcome], frozen=True):
    is_long = True
    upload: Upload

    def prepare(self, book: Book) -> Command[Outcome]:
        importer = Importer(self.upload.reading, warn=lambda shown_in_the_preview: None)
        with opened(self.upload.name, self.upload.reading, self.upload.content) as source:
            importer.read(source)
        if not self.upload.skips_faulty:
            importer.refuse_faults()
        return StoreImport(importer)


def _columns(source: Source, reading: Reading, plan: Plan | None) -> list[Column]:
    wanted = [plan.sheet] if plan else reading.worksheets
    tables = ((name, rows) for name, rows in source.sheets() if not wanted or name in wanted)
    sheet, rows = next(tables, (None, iter(())))
    filled = (row for row in rows if "".join(row[1]).strip())
    first = list(islice(filled, MOST_ROWS_ABOVE_TITLES + _ROWS_SHOWN))
    if not first:
        return []
    if not plan:
        line, titles = max(first, key=lambda row: sum(map(_is_word, row[1])))
        plan = Plan(sheet, line, titles, {}, [])
    below = [cells for line, cells in first if line > plan.line or not plan.titles][:_ROWS_SHOWN]
    roles = {column: role for role, columns in plan.roles.items() for column in columns}
    told = {name_key(title): role for role, titles in reading.columns.items() for title in titles}
    return [
        Column(
            plan.title(at),
            told.get(name_key(plan.title(at))) or roles.get(at, ""),
            ["".join(cells[at : at + 1]) for cells in below],
        )
        for at in range(max(map(len, [plan.titles, *below])))
    ]


def _is_word(cell: str) -> bool:
    return bool(cell.strip()) and number_in(cell) is None
