"""Tables with a column for each game of a series."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal

from bowlgame.engine.notation import read_game, tokens_of
from bowlgame.files.cells import absentee_total, is_filler, name_in, plain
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
            stated = _series_in(self.cell(cells, "total"))
            # A league fills in an absentee's games, and leaves their series at 0.
            is_filled_in = stated == 0 and self.judge.reading.variant.rules.bowling_marks
            absence = self.absence(line, cells) or ("absentee" if is_filled_in else "")
            games = (self._game(line, cells, column, absence) for column in self.total_columns)
            findings = list(filter(None, games))
            yield from findings
            if stated is not None and not absence:
                self._check_series(
                    line, stated, findings, number_in(self.cell(cells, "handicap")) or 0
                )

    def game_columns(self) -> dict[str, list[int]]:
        if self.titles_are != "games":
            return {
                "name" if self.titles_are == "players" else "date": list(self.total_columns),
                "score": list(self.total_columns),
            }
        names = {"name": sorted(set(self.owners.values()))} if self.owners else {}
        return names | super().game_columns()

    def columns_read(self) -> set[int]:
        return super().columns_read() | set(self.owners.values())

    def _check_series(self, line: int, stated: int, games: list[Finding], handicap: int) -> None:
        """It may include the handicap, once or for each game, and leave out an absentee's games."""
        total = sum(game.total or 0 for game in games)
        bowled = sum(game.total or 0 for game in games if not game.message)
        if stated not in (total, bowled, total + handicap, total + handicap * len(games)):
            self.judge.doubt(line, "files.series-mismatch", total=total, recorded=stated)

    def _game(self, line: int, cells: list[str], column: int, absence: str) -> Finding | None:
        text = plain(cells[column])
        claim, title = self.claim(line, cells, text), self.header.titles[column]
        if column in self.owners:
            claim = claim._replace(player=name_in(cells[self.owners[column]]))
            if not (claim.player or text):
                return None
        if self.titles_are == "dates":
            claim = claim._replace(date=self.judge.date(line, title, None))
        elif self.titles_are == "players":
            claim = claim._replace(player=name_in(title))
        is_number = number_in(text) is not None or absentee_total(text) is not None
        if (
            is_number
            or is_filler(text)
            or (len(text) < 8 and len(tokens_of(text)) < 3)
            or text[0] == "#"
        ):
            return self.judge.total_only(claim, absence)
        finding, _ = self.judge.play(claim._replace(recorded=""), partial(read_game, shots=text))
        return self.judge.as_absent(finding, claim, absence)


def _series_in(cell: str) -> int | None:
    """A series may pass a thousand, and be written `1.111` or `1,111`."""
    return number_in(re.sub(r"^(\d{1,2})[.,' \u202f\xa0](\d{3})$", r"\1\2", cell.strip()))
