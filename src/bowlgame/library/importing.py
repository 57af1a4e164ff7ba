"""Importing files: all are read first, and then all are stored or none."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bowlgame.book.importing import NewGame, Outcome, import_games, new_games
from bowlgame.book.json_import import read_export
from bowlgame.book.merging import merge_books
from bowlgame.book.store import Book
from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.findings import FAULTS, Finding, Reading, at_row
from bowlgame.files.formats.source import Progress
from bowlgame.files.read import opened, read_source
from bowlgame.locale import Text
from bowlgame.text import decode


@dataclass
class Importer:
    reading: Reading
    warn: Callable[[Text], None]
    _contents: list[tuple[str, Book | list[NewGame]]] = field(default_factory=list)
    _left_out: Counter[str] = field(default_factory=Counter)

    def read(self, file: str, progress: Progress | None = None) -> None:
        reading = self.reading._replace(details=True, needs_dates=True)
        with opened(file) as source:
            if decode(source.start()).lstrip().startswith("{"):
                self._contents.append((file, read_export(file, b"".join(source.chunks()))))
            else:
                findings = read_source(source, reading, self.warn, progress)
                self._contents.append((file, list(self._good_games(file, findings))))

    def refuse_faults(self) -> None:
        if self._left_out["faulty"]:
            raise BowlFileError(Text("book.faulty", count=self._left_out["faulty"]))

    def store(self, book: Book, all_new: bool = False) -> Outcome:
        outcome = Outcome(skipped=self._left_out.total())
        with book.writing():
            for file, content in self._contents:
                if isinstance(content, Book):
                    merge_books(book, content, outcome)
                else:
                    import_games(book, file, content, outcome, all_new)
        return outcome

    def _good_games(self, file: str, findings: Iterator[Finding]) -> Iterator[NewGame]:
        for finding in findings:
            cause = finding.message
            if finding.status in FAULTS:
                self._left_out["faulty"] += 1
            elif finding.game and finding.game.kind != "bowled":
                self._left_out["absent"] += 1
            else:
                try:
                    yield from new_games(finding)
                    continue
                except BowlError as error:
                    self._left_out["faulty"] += 1
                    cause = Text("files.cause", cause=error)
            self.warn(at_row(file, finding, cause))
