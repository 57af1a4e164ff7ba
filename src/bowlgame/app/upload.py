"""Importing a file that was handed over as bytes, and showing first how it would be read."""

from contextlib import suppress
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.importing import Importer, StoreImport, Trial
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlError
from bowlgame.files.findings import Reading
from bowlgame.files.outline import LeftOut, Outline, outlines, rows_left_out
from bowlgame.files.read import opened
from bowlgame.limits import MOST_ROWS_PREVIEWED
from bowlgame.locale import Text


class Upload(NamedTuple):
    name: str
    content: bytes
    reading: Reading
    skips_faulty: bool = False


class Preview(NamedTuple):
    sheets: list[str]
    """None for a text."""
    tables: list[Outline]
    left_out: list[LeftOut]
    notes: list[Text]
    faulty: int
    trial: Trial | None
    refusal: BowlError | None


def preview(book: Book, upload: Upload) -> Preview:
    notes: list[Text] = []
    importer, trial, refusal = Importer(upload.reading, notes.append, False), None, None
    tables, left_out = list[Outline](), list[LeftOut]()
    with opened(upload.name, upload.reading, upload.content) as source:
        try:
            importer.read(source)
            trial = importer.try_out(book, MOST_ROWS_PREVIEWED)
        except BowlError as error:
            refusal = error
        if importer.notes.plans or refusal:
            with suppress(BowlError):  # the refusal says why it has no rows
                tables = outlines(source, upload.reading, importer.notes)
                left_out = rows_left_out(source, importer.notes)
        sheets = list(source.sheet_names())
    return Preview(sheets, tables, left_out, notes, importer.faulty, trial, refusal)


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
