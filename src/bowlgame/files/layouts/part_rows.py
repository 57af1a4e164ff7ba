"""Tables in which several columns add up to one game, as Volle and Abräumen do, or four lanes."""

from collections.abc import Iterator

from bowlgame.files.cells import plain
from bowlgame.files.detect.header import Header
from bowlgame.files.findings import Finding
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.titled_rows import TitledRows
from bowlgame.locale import Text
from bowlgame.values.numbers import shown


class PartRows(TitledRows):
    def __init__(self, judge: Judge, header: Header, width: int, columns: list[int]) -> None:
        super().__init__(judge, header, width, total_columns=columns)

    def game_columns(self) -> dict[str, list[int]]:
        return {"part": list(self.total_columns), "score": self.recorded_column()}

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        for line, cells in self.padded(rows):
            if not self.is_no_game(line, cells, has_shots=False):
                yield from filter(None, [self.overflow(line, cells) or self._game(line, cells)])

    def _game(self, line: int, cells: list[str]) -> Finding | None:
        parts = {at: plain(cells[at]) for at in self.total_columns}
        claim = self.claim(line, cells, plain(self.cell(cells, "total")))
        absence = self.absence(line, cells)
        if all(text in ("", "-") for text in parts.values()):
            return self.judge.total_only(claim, absence)
        if set(parts.values()) == {"0"} and len(parts) > 1:
            return self.judge.total_only(claim._replace(recorded=""), absence)
        for column, text in parts.items():
            if number_in(text) is None:
                key = "files.bad-part" if text else "files.blank-part"
                cause = Text(key, title=self.header.titles[column], text=shown(text))
                return self.judge.fault(claim, "illegal" if text else "unfinished", cause)
        total = sum(number_in(text) or 0 for text in parts.values())
        finding = self.judge.total_only(claim._replace(recorded=str(total)), absence)
        if finding and finding.total is not None:
            return self.judge.compared(finding, claim, "files.parts-mismatch")
        return finding
