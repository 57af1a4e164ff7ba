"""Tables with a header and a game in each row."""

import json
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from bowlgame.bowlexception import BowlError
from bowlgame.engine.entry import enter
from bowlgame.engine.notation import tokens_of
from bowlgame.engine.record import Record
from bowlgame.files.cells import (
    is_filler,
    plain,
)
from bowlgame.files.detect.header import Header
from bowlgame.files.findings import Claim, Finding, Plan
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.frame_details import DetailedRow, has_details
from bowlgame.files.layouts.shots import ByPlace, InOneCell, Shots
from bowlgame.files.layouts.titled_rows import TitledRows, are_running_totals, trimmed
from bowlgame.rules.choose import find_game
from bowlgame.rules.variant import Variant

_UNSEEN = -(10**12)
_MOST_NUMBERS_KEPT = 10_000


class GameRows(TitledRows):
    """The shots of one game in each row, or only its total."""

    def __init__(
        self, judge: Judge, header: Header, width: int, shots: Shots | None, columns: list[int]
    ) -> None:
        total = header.roles.get("total")
        super().__init__(judge, header, width, [total] if total is not None and not shots else [])
        self.shots, self.shot_columns = shots, columns
        self.names_games = False
        """Whether the column `game` says which game each row is."""
        self.spills = isinstance(shots, InOneCell) and columns == [len(trimmed(header.titles)) - 1]
        self.shot_cells: Callable[[list[str]], Sequence[str]]
        if not columns or columns == list(range(columns[0], columns[-1] + 1)):
            end = None if self.spills else max(columns, default=-1) + 1
            self.shot_cells = itemgetter(slice(min(columns, default=0), end))
        else:
            self.shot_cells = itemgetter(*columns)

    def game_columns(self) -> dict[str, list[int]]:
        named = {"game": self.header.fitting("game")[:1]} if self.names_games else {}
        totals = self.recorded_column() or self.header.columns("running")[-1:]
        return named | {"shots": self.shot_columns, "score": totals}

    def plan(self) -> Plan:
        return super().plan()._replace(names_games=self.names_games)

    def columns_read(self) -> set[int]:
        roles = ("game", "options", "throwers_cell") if self.names_games else ()
        named = (column for role in roles for column in self.header.fitting(role)[:1])
        return super().columns_read() | {*self.shot_columns, *named}

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        needs_more = has_details(self.header) or self.names_games or self.judge.reading.details
        has_flags = any(self.attendance.columns.values())
        if self.shots and not (needs_more or has_flags or self.carries_down):
            return self._read_quickly(rows, self.shots)
        return filter(None, (self.read_row(*row) for row in self.padded(rows)))

    def _read_quickly(self, rows: Iterator[Row], shots: Shots) -> Iterator[Finding]:
        """This loop runs a million times, so it only looks up what `read_row` has found out."""
        known_total, shot_cells, width = shots.known_total, self.shot_cells, self.width
        roles, sheet, dates = self.header.roles, self.judge.sheet, self.judge.dates
        name_at, date_at, total_at = (roles.get(role, -1) for role in ("player", "date", "total"))
        has_one_name = "first_name" not in roles
        numbers: dict[str, int | None] = {"": None}
        new = tuple.__new__  # skips the keyword handling of a named tuple
        for line, cells in rows:
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            total = known_total(shot_cells(cells)) if len(cells) == width or self.spills else None
            cells.append("")  # what the column -1 of a missing role holds
            recorded = numbers.get(cells[total_at], _UNSEEN)
            if total is not None and recorded in (total, None) and cells[date_at] in dates:
                name, date = cells[name_at].strip(), dates[cells[date_at]]
                player = name if has_one_name and name[:1].isalnum() else self.player(cells)
                yield new(
                    Finding, (sheet, line, player, date, total, recorded, "ok", None, None, None)
                )
            elif total is not None:
                if number_in(cells[total_at]) and len(numbers) < _MOST_NUMBERS_KEPT:
                    numbers[cells[total_at]] = number_in(cells[total_at])
                yield self.judge.scored(self.claim(line, cells, plain(cells[total_at])), total)
            elif finding := self.read_row(line, cells):
                yield finding

    def read_row(self, line: int, cells: list[str]) -> Finding | None:
        judge, shots, shot_cells = self.judge, self.shots, self.shot_cells(cells)
        has_shots = any(map(plain, shot_cells))
        if plain(self.cell(cells, "total")) == "-" and all(map(is_filler, map(plain, shot_cells))):
            has_shots = False
        is_below_game = shots and are_running_totals(shot_cells)
        if is_below_game and shots and shots.score(shot_cells) is None:
            judge.skip(line, "files.skipped-sums")
            return None
        # A complete, legal game is one, even if its player is called "Total".
        is_game = (
            shots
            and self.label(cells)
            and (self.names_games or shots.score(shot_cells) is not None)
        )
        if not is_game and self.is_no_game(line, cells, has_shots):
            return None
        if not self.spills and (overflow := self.overflow(line, cells)):
            return overflow
        running = [cells[column] for column in self.header.columns("running")]
        claim = self.claim(line, cells, plain(self.cell(cells, "total")) or "".join(running[-1:]))
        if self.names_games:
            return self._read_named_game(claim, cells, has_shots)
        if not (shots and has_shots):
            return judge.total_only(claim, self.absence(line, cells))
        details = DetailedRow(judge, self.header, line, cells)
        if isinstance(shots, ByPlace) and has_details(self.header):
            finding = details.read(claim, shots, shot_cells)
        else:
            played = judge.play(claim, lambda record: shots.read(record, shot_cells))
            finding = details.with_running_totals(*played)
        return judge.as_absent(finding, claim, self.attendance.absence(line, cells))

    def _read_named_game(self, claim: Claim, cells: list[str], has_shots: bool) -> Finding | None:
        try:
            variant = self._variant(cells)
            claim = claim._replace(variant=variant)
            if not (has_shots and self.shots):
                return self.judge.total_only(claim, self.absence(claim.line, cells))
            record, shots = Record(variant.rules), self.shot_cells(cells)
            if variant.rules.is_table:
                moves = [enter(Record(variant.rules), shot) for shot in tokens_of(" ".join(shots))]
            else:
                self.shots.for_rules(variant.rules).read(record, shots)
                moves = record.moves
        except BowlError as error:
            return self.judge.fault(claim, "illegal", error)
        throwers = _throwers(self.cell(cells, "throwers_cell"), len(moves))
        if variant.rules.is_table:  # one side's shots do not tell its score
            return self.judge.total_only(claim, moves=moves, throwers=throwers)
        return self.judge.played(
            claim, record, throwers, may_lose_race="options" in self.header.roles
        )

    def _variant(self, cells: list[str]) -> Variant:
        chosen, name = self.judge.reading.variant, self.cell(cells, "game").strip()
        variant = find_game(name) if name else chosen
        if "options" not in self.header.roles:
            return chosen if variant.id == chosen.id else variant
        pairs = (pair.partition("=") for pair in self.cell(cells, "options").split())
        return variant.with_options({name: value for name, _, value in pairs})


def _throwers(cell: str, entries: int) -> list[str]:
    """As `book export` writes them for a shared sheet: a JSON list, a name for each entry."""
    try:
        names = json.loads(cell)
    except (ValueError, RecursionError):
        return []
    is_fit = isinstance(names, list) and len(names) == entries
    return names if is_fit and all(isinstance(name, str) for name in names) else []
