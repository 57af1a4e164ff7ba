"""The rows of a league's or a tournament's files. A table without some of them would be wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.findings import Reading, at_line
from bowlgame.files.notes import Notes
from bowlgame.files.read import Reader, opened, read_each
from bowlgame.league.pairing import Place
from bowlgame.locale import Text

_MOST_TOLD = 20


@dataclass
class EventFiles:
    """It names the rows that do not fit, and then refuses."""

    warn: Callable[[Text], None]
    faults: list[Text] = field(default_factory=list)

    def rows(
        self, files: Sequence[str], reading: Reading, read_as: str, content: bytes | None = None
    ) -> list[Any]:
        """Those of the reading's layout. `content` is that of an upload."""
        rows: list[Any] = []
        read_each(
            files, lambda file: rows.extend(self._of(file, reading, read_as, content)), self.warn
        )
        return rows

    def fault(self, place: Place, cause: Text | BowlError) -> None:
        file, sheet, line = place
        self.faults.append(Text("files.in-file", file=file, text=at_line(sheet, line, cause)))

    def refuse_faults(self) -> None:
        for fault in self.faults[:_MOST_TOLD]:
            self.warn(fault)
        if self.faults:
            raise BowlFileError(Text("league.faulty", count=len(self.faults)))

    def tell(self, doubts: Sequence[Text]) -> None:
        distinct = list({doubt.explain("en"): doubt for doubt in doubts}.values())
        for doubt in distinct[:_MOST_TOLD]:
            self.warn(doubt)
        if distinct[_MOST_TOLD:]:
            self.warn(Text("league.and-more", count=len(distinct) - _MOST_TOLD))

    def _of(
        self, file: str, reading: Reading, read_as: str, content: bytes | None
    ) -> Iterator[Any]:
        with opened(file, reading, content) as source:
            reader = Reader(source, reading, Notes())
            for finding in reader.findings():
                if finding.claim and finding.claim.event_row:
                    yield finding.claim.event_row
                else:
                    self.fault((file, finding.sheet, finding.line), finding.message or Text(""))
            reader.tell(self.warn, self.warn, Text("league.in-format", name=read_as))
