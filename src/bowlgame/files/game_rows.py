"""Tables with a header and a game, or a series of totals, in each row."""

import json
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from bowlgame.bowlexception import BowlError
from bowlgame.files.cells import (
    absentee_total,
    is_filler,
    is_shots,
    is_sum_label,
    is_yes,
    name_in,
    plain,
)
from bowlgame.files.delimited import Row
from bowlgame.files.findings import Finding
from bowlgame.files.frame_details import DetailedRow, has_details
from bowlgame.files.header import Header, read_header
from bowlgame.files.judge import Claim, Judge, number_in
from bowlgame.files.shots import ByPlace, InOneCell, Shots
from bowlgame.locale import Text
from bowlgame.notation import read_game, tokens_of
from bowlgame.record import Record
from bowlgame.rules.catalogue import find_game
from bowlgame.rules.table import TableRules
from bowlgame.rules.variant import Variant


class NewHeader(Exception):
    """Another table begins below the first."""

    def __init__(self, row: Row) -> None:
        self.row = row


class Table:
    """What all tables with a header share: names, dates, and the rows that are no games."""

    def __init__(self, judge: Judge, header: Header, width: int) -> None:
        self.judge, self.header, self.width = judge, header, width

    def cell(self, cells: list[str], role: str) -> str:
        column = self.header.roles.get(role)
        return "" if column is None else cells[column]

    def player(self, cells: list[str]) -> str | None:
        names = (name_in(self.cell(cells, role)) for role in ("first_name", "player"))
        return " ".join(filter(None, names)) or name_in(self.cell(cells, "team"))

    def claim(self, line: int, cells: list[str], recorded: str) -> Claim:
        date = self.judge.date(line, self.cell(cells, "date"), self.header.roles.get("date", 0))
        return Claim(line, self.player(cells), date, recorded, self.judge.reading.variant)

    def is_sum(self, cells: list[str]) -> bool:
        name = self.cell(cells, "player")
        if name.strip() or "player" not in self.header.roles:
            return is_sum_label(name.strip() or next(filter(str.strip, cells), ""))
        return any(map(is_sum_label, cells))

    def is_no_game(self, line: int, cells: list[str], has_shots: bool) -> bool:
        """Whether the row is blank, a header again, a sum or a remark. The last two are noted."""
        filled = [cell for cell in cells if cell.strip()]
        if not filled or _trimmed(cells) == _trimmed(self.header.titles):
            return True
        header = None if any(plain(cell).isdigit() for cell in filled) else read_header(cells)
        if header and header.size > 1 and 2 * header.size > len(filled):
            raise NewHeader((line, cells))
        is_unnamed = "player" in self.header.roles and not self.cell(cells, "player").strip()
        is_undated = not self.cell(cells, "date").strip()
        is_remark = len(filled) == 1 and self.header.size > 1 and number_in(filled[0]) is None
        is_ruling = len(filled) > 2 and not "".join(filled).strip("-=_: ")
        if is_ruling:
            self.judge.skip(line, "files.skipped-text")
        elif self.is_sum(cells):
            self.judge.skip(line, "files.skipped-sums")
        elif is_remark and (
            not has_shots or not is_shots(self.judge.reading.variant.rules, filled[0])
        ):
            self.judge.skip(line, "files.skipped-text")
        elif is_unnamed and is_undated and not has_shots:
            self.judge.skip(line, "files.skipped-sums")
        else:
            return False
        return True

    def overflow(self, line: int, cells: list[str]) -> Finding | None:
        """A row that is wider than the table has slipped, and its cells mean something else."""
        if not any(cell.strip() for cell in cells[self.width :]):
            return None
        claim = Claim(line, self.player(cells), None, "", self.judge.reading.variant)
        return self.judge.fault(claim, "illegal", Text("files.wide-row", width=self.width))

    def padded(self, rows: Iterator[Row]) -> Iterator[Row]:
        for line, cells in rows:
            yield line, cells + [""] * (self.width - len(cells))


class GameRows(Table):
    """The shots of one game in each row, or only its total."""

    def __init__(
        self, judge: Judge, header: Header, width: int, shots: Shots | None, columns: list[int]
    ) -> None:
        super().__init__(judge, header, width)
        self.shots = shots
        self.names_games = False
        """Whether the column `game` says which game each row is."""
        self.spills = isinstance(shots, InOneCell) and columns == [len(_trimmed(header.titles)) - 1]
        self.shot_cells: Callable[[list[str]], Sequence[str]]
        if not columns or columns == list(range(columns[0], columns[-1] + 1)):
            end = None if self.spills else max(columns, default=-1) + 1
            self.shot_cells = itemgetter(slice(min(columns, default=0), end))
        else:
            self.shot_cells = itemgetter(*columns)

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        roles, judge, width = self.header.roles, self.judge, self.width
        is_simple = not (has_details(self.header) or self.names_games or judge.reading.details)
        if not (self.shots and is_simple):
            yield from filter(None, (self.read_row(*row) for row in self.padded(rows)))
            return
        # This loop runs a million times, so it only looks up what the slow one has found out.
        known_total, shot_cells, sheet, dates = (
            self.shots.known_total,
            self.shot_cells,
            judge.sheet,
            judge.dates,
        )
        name_at, date_at, total_at = (roles.get(role, -1) for role in ("player", "date", "total"))
        has_one_name = not roles.keys() & {"first_name", "team"}
        numbers: dict[str, int | None] = {"": None}
        new = tuple.__new__
        for line, cells in rows:
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            total = known_total(shot_cells(cells)) if len(cells) == width or self.spills else None
            cells.append("")  # what the column -1 of a missing role holds
            recorded = numbers.get(cells[total_at], _UNSEEN)
            if (
                total is not None
                and (recorded is None or recorded == total)
                and cells[date_at] in dates
            ):
                name = cells[name_at]
                player = name if has_one_name and name.isalnum() else self.player(cells)
                date = dates[cells[date_at]]
                yield new(Finding, (sheet, line, player, date, total, recorded, "ok", None, None))
            elif finding := self.read_row(line, cells):
                if finding.status == "ok" and len(numbers) < _MOST_NUMBERS_KEPT:
                    numbers[cells[total_at]] = finding.recorded
                yield finding

    def read_row(self, line: int, cells: list[str]) -> Finding | None:
        judge, shots, shot_cells = self.judge, self.shots, self.shot_cells(cells)
        has_shots = any(map(plain, shot_cells))
        # A complete, legal game is one, even if its player is called "Total".
        is_game = shots and self.is_sum(cells) and shots.score(shot_cells) is not None
        if not is_game and self.is_no_game(line, cells, has_shots):
            return None
        if not self.spills and (overflow := self.overflow(line, cells)):
            return overflow
        running = [cells[column] for column in self.header.columns("running")]
        claim = self.claim(line, cells, plain(self.cell(cells, "total")) or "".join(running[-1:]))
        if self.names_games:
            return self._read_named_game(claim, cells, has_shots)
        if not (shots and has_shots):
            return judge.total_only(claim, is_yes(self.cell(cells, "absent")))
        details = DetailedRow(judge, self.header, line, cells)
        if isinstance(shots, ByPlace) and has_details(self.header):
            return details.read(claim, shots, shot_cells)
        finding, record = judge.play(claim, lambda record: shots.read(record, shot_cells))
        return details.with_running_totals(finding, record)

    def _read_named_game(self, claim: Claim, cells: list[str], has_shots: bool) -> Finding | None:
        try:
            variant = self._variant(cells)
            claim = claim._replace(variant=variant)
            if isinstance(variant.rules, TableRules) or not (has_shots and self.shots):
                return self.judge.total_only(claim)
            record = Record(variant.rules)
            self.shots.for_rules(variant.rules).read(record, self.shot_cells(cells))
        except BowlError as error:
            return self.judge.fault(claim, "illegal", error)
        return self.judge.played(
            claim, record, _throwers(self.cell(cells, "throwers_cell"), record)
        )

    def _variant(self, cells: list[str]) -> Variant:
        chosen, name = self.judge.reading.variant, self.cell(cells, "game").strip()
        variant = find_game(name) if name else chosen
        if "options" not in self.header.roles:
            return chosen if variant.id == chosen.id else variant
        pairs = (pair.partition("=") for pair in self.cell(cells, "options").split())
        return variant.with_options({name: value for name, _, value in pairs})


_UNSEEN = -(10**12)
_MOST_NUMBERS_KEPT = 10_000


def _throwers(cell: str, record: Record) -> list[str]:
    """As `book export` writes them for a shared sheet: a JSON list, a name for each entry."""
    try:
        names = json.loads(cell)
    except (ValueError, RecursionError):
        return []
    is_fit = isinstance(names, list) and len(names) == len(record.moves)
    return names if is_fit and all(isinstance(name, str) for name in names) else []


class SeriesRows(Table):
    """A column for each game of a series."""

    def __init__(self, judge: Judge, header: Header, width: int, columns: list[int]) -> None:
        super().__init__(judge, header, width)
        self.columns = columns

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        for line, cells in self.padded(rows):
            if self.is_no_game(line, cells, has_shots=False):
                continue
            if overflow := self.overflow(line, cells):
                yield overflow
                continue
            findings = [f for column in self.columns if (f := self._game(line, cells, column))]
            yield from findings
            stated = number_in(self.cell(cells, "total"))
            total = sum(finding.total or 0 for finding in findings)
            if stated not in (None, total) and "handicap" not in self.header.roles:
                self.judge.doubt(line, "files.series-mismatch", total=total, recorded=stated)

    def _game(self, line: int, cells: list[str], column: int) -> Finding | None:
        text = plain(cells[column])
        claim = self.claim(line, cells, text)
        is_total = (
            number_in(text) is not None or is_filler(text) or absentee_total(text) is not None
        )
        if is_total or (len(text) < 8 and len(tokens_of(text)) < 3):
            return self.judge.total_only(claim, is_yes(self.cell(cells, "absent")))
        return self.judge.play(claim._replace(recorded=""), lambda record: read_game(record, text))[
            0
        ]


def _trimmed(cells: list[str]) -> list[str]:
    texts = [cell.strip().lstrip("\ufeff").lower() for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts
