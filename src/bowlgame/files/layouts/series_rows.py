"""Tables with a column for each game of a series."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bowlgame.engine.notation import read_game, tokens_of
from bowlgame.files.cells import absentee_total, is_filler, is_yes, name_in, plain
from bowlgame.files.detect.header import Header
from bowlgame.files.findings import Finding
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.titled_rows import TitledRows

TitlesAre = Literal["games", "dates", "players"]


class SeriesRows(TitledRows):
    def __init__(
        self, judge: Judge, header: Header, width: int, columns: list[int], titles_are: TitlesAre
    ) -> None:
        super().__init__(judge, header, width, total_columns=columns)
        self.titles_are = titles_are

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        for line, cells in self.padded(rows):
            if self.is_no_game(line, cells, has_shots=False):
                continue
            if overflow := self.overflow(line, cells):
                yield overflow
                continue
            findings = [
                f for column in self.total_columns if (f := self._game(line, cells, column))
            ]
            yield from findings
            stated = number_in(self.cell(cells, "total"))
            total = sum(finding.total or 0 for finding in findings)
            if stated not in (None, total) and "handicap" not in self.header.roles:
                self.judge.doubt(line, "files.series-mismatch", total=total, recorded=stated)

    def _game(self, line: int, cells: list[str], column: int) -> Finding | None:
        text = plain(cells[column])
        claim, title = self.claim(line, cells, text), self.header.titles[column]
        if self.titles_are == "dates":
            claim = claim._replace(date=self.judge.date(line, title, None))
        elif self.titles_are == "players":
            claim = claim._replace(player=name_in(title))
        is_number = number_in(text) is not None or absentee_total(text) is not None
        if is_number or is_filler(text) or (len(text) < 8 and len(tokens_of(text)) < 3):
            return self.judge.total_only(claim, is_yes(self.cell(cells, "absent")))
        finding, _ = self.judge.play(claim._replace(recorded=""), partial(read_game, shots=text))
        return finding
