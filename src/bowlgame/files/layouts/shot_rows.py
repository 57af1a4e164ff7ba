"""One shot or one frame in each row, with the players interleaved."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadNotation, BowlError
from bowlgame.engine.entry import enter
from bowlgame.engine.record import Record
from bowlgame.files.cells import is_filler, plain
from bowlgame.files.detect.header import Header
from bowlgame.files.detect.sampling import is_one_shot
from bowlgame.files.findings import Claim, Finding
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.titled_rows import NewHeader, TitledRows
from bowlgame.files.sums import is_perhaps_name
from bowlgame.text import name_key


class ShotLine(NamedTuple):
    claim: Claim
    shot: str
    game: Hashable = None
    """The date and number of the game, as far as the row gives them."""
    frame: int | None = None


@dataclass
class _OpenGame:
    first: ShotLine
    record: Record
    fault: Finding | None = None


def gather_games(judge: Judge, rows: Iterator[ShotLine]) -> Iterator[Finding]:
    games: dict[tuple[str, Hashable], _OpenGame] = {}
    in_doubt: set[tuple[str, Hashable]] = set()
    last_frames: dict[tuple[str, Hashable], int] = {}
    try:
        for row in rows:
            key = name_key(row.claim.player or ""), row.game
            reached = games[key].record.frame if key in games else last_frames.get(key)
            if row.frame and row.frame == reached and is_filler(plain(row.shot)):
                continue  # the place of a shot that was not thrown, as after a strike
            if key not in games:
                games[key] = _OpenGame(row, Record(row.claim.variant.rules))
                if key in in_doubt:
                    judge.doubt(row.claim.line, "files.after-fault")
            game = games[key]
            try:
                if row.frame not in (None, game.record.frame + 1) and not game.record.in_fill:
                    raise game.record.refusal(BowlBadNotation, "files.other-frame", frame=row.frame)
                enter(game.record, plain(row.shot))
            except BowlError as error:
                game.fault = game.fault or judge.fault(row.claim, "illegal", error)
                in_doubt.add(key)
                # A miss in its place keeps count of the frames, so that the next game is found.
                game.record.apply(game.record.rules.actions(game.record.state)[0])
            if game.record.is_over:
                last_frames[key] = game.record.frame
                yield _finding(judge, games.pop(key))
    except NewHeader:
        yield from (_finding(judge, game) for game in games.values())
        raise
    yield from (_finding(judge, game) for game in games.values())


def _finding(judge: Judge, game: _OpenGame) -> Finding:
    return game.fault or judge.played(game.first.claim, game.record)


class ShotRows(TitledRows):
    def __init__(self, judge: Judge, header: Header, width: int, columns: list[int]) -> None:
        super().__init__(judge, header, width)
        self.columns = columns

    def game_columns(self) -> dict[str, list[int]]:
        return {"shots": self.columns}

    def columns_read(self) -> set[int]:
        numbering = self.header.fitting("frame") + self.header.fitting("shot")
        return super().columns_read() | {*self.columns, *numbering}

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        return gather_games(self.judge, self._shots(rows))

    def _shots(self, rows: Iterator[Row]) -> Iterator[ShotLine]:
        for line, cells in self.padded(rows):
            shots = [cells[column] for column in self.columns if plain(cells[column])]
            is_shot = any(is_one_shot(self.judge, plain(shot)) for shot in shots)
            if not (is_shot and is_perhaps_name(self.label(cells))) and self.is_no_game(
                line, cells, has_shots=bool(shots)
            ):
                continue
            claim = self.claim(line, cells, "")
            game = claim.date, plain(self.cell(cells, "game"))
            frame = number_in(self.cell(cells, "frame"))
            yield from (ShotLine(claim, shot, game, frame) for shot in shots)
            if not shots:
                self.judge.skip(line, "files.skipped-text")
