"""Importing files: all are read first, and then all are stored or none."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.book.exchange.importing import NewGame, import_games, new_games
from bowlgame.book.exchange.json_import import read_export
from bowlgame.book.exchange.merging.books import merge_books
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.file import copy_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.results import games_from
from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.findings import FAULTS, Finding, Reading, at_row
from bowlgame.files.formats.source import Progress, Source
from bowlgame.files.notes import Notes
from bowlgame.files.read import Reader
from bowlgame.locale import Text
from bowlgame.model.result import Result

_EXPORT = re.compile(r'^\s*\{.*?"(?:format|tables)"', re.DOTALL)
_MOST_FAULTS_TOLD = 50


class Trial(NamedTuple):
    outcome: Outcome
    games: list[Result]

    @property
    def notes(self) -> list[Text]:
        """All of a merge's, but only the first of a file's, which may have one for each row."""
        doubts, conflicts = self.outcome.doubts, self.outcome.conflicts
        return doubts + conflicts if self.outcome.is_merge else doubts[:5]


@dataclass
class Importer:
    reading: Reading
    warn: Callable[[Text], None]
    tells_faults: bool = True
    _contents: list[tuple[str, Book | list[NewGame]]] = field(default_factory=list)
    faulty: int = 0
    notes: Notes = field(default_factory=Notes)
    """Those of the latest file."""

    def read(self, source: Source, progress: Progress | None = None) -> None:
        if not source.is_workbook and _EXPORT.search(source.start()):
            self._contents.append((source.path, read_export(source.path, source.texts)))
            return
        self.notes = Notes()
        reader = Reader(source, self.reading._replace(details=True, needs_dates=True), self.notes)
        faults: list[Text] = []
        games = list(self._good_games(source.path, reader.findings(progress), faults))
        self._contents.append((source.path, games))
        reader.tell(self.warn, self.warn)
        for fault in faults if self.tells_faults else ():
            self.warn(fault)

    def refuse_faults(self) -> None:
        if self.faulty:
            raise BowlFileError(Text("book.faulty", count=self.faulty))

    def store(self, book: Book, all_new: bool = False) -> Outcome:
        outcome = Outcome(skipped=self.faulty)
        with book.writing():
            for file, content in self._contents:
                if isinstance(content, Book):
                    merge_books(book, content, outcome)
                else:
                    import_games(book, file, content, outcome, all_new, self.notes)
        return outcome

    def try_out(self, book: Book, most: int, all_new: bool = False) -> Trial:
        """Stores into a copy, and shows the first games that were added."""
        with closing((copy := copy_of(book)).db):
            outcome = self.store(copy, all_new)
            return Trial(outcome, games_from(copy, outcome.item or 0, 0, most))

    def _good_games(
        self, file: str, findings: Iterator[Finding], faults: list[Text]
    ) -> Iterator[NewGame]:
        for finding in findings:
            cause = finding.message
            if finding.status not in FAULTS:
                try:
                    yield from new_games(finding)
                    continue
                except BowlError as error:
                    cause = Text("files.cause", cause=error)
            self.faulty += 1
            self.notes.leave_out(finding.sheet, finding.line, Text("files.cause", cause=cause))
            if self.faulty <= _MOST_FAULTS_TOLD:
                faults.append(at_row(file, finding, cause))


class StoreImport(Command[Outcome], frozen=True):
    is_long = True
    importer: Importer
    all_new: bool = False

    def run(self, book: Book) -> Outcome:
        return self.importer.store(book, self.all_new)
