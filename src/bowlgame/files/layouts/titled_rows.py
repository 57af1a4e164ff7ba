"""What all tables with a header share: names, dates, and the rows that are no games."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from bowlgame.files.cells import is_shots, name_in, plain
from bowlgame.files.detect.header import Header, read_header
from bowlgame.files.findings import Claim, Finding, Plan
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.attendance import Attendance
from bowlgame.files.sums import Sums, is_sum_label
from bowlgame.locale import Text

_ROLES_READ = ("player", "first_name", "team", "date", "total", "handicap")


class NewHeader(Exception):
    """Another table begins below the first."""

    def __init__(self, row: Row) -> None:
        self.row = row


class TitledRows(ABC):
    may_carry: ClassVar[bool] = True
    """Whether a blank name or date may be taken for the one above."""

    def __init__(
        self, judge: Judge, header: Header, width: int, total_columns: Sequence[int] = ()
    ) -> None:
        self.judge, self.header, self.width = judge, header, width
        self.total_columns = total_columns
        """Where the games are, in a table that has only their totals."""
        self.carries_down: list[str] = []
        """The roles in which a blank means "as above"."""
        self.line = 1
        self.unread: list[int] = []
        self.owners: dict[int, int] = {}
        """Where several players stand in a row, the column of each result's player."""
        self.attendance = Attendance(judge, header, [])
        self.watch: Callable[[list[str]], None] = lambda cells: None
        """It raises the question that a row brings up."""
        self._above: dict[str, str] = {}
        self._sums = Sums(judge.is_too_high)

    @abstractmethod
    def read(self, rows: Iterator[Row]) -> Iterator[Finding]: ...

    def cell(self, cells: list[str], role: str) -> str:
        column = self.header.roles.get(role)
        return "" if column is None else cells[column]

    def absence(self, line: int, cells: list[str]) -> str:
        self.watch(cells)
        return self.attendance.absence(line, cells)

    def player(self, cells: list[str]) -> str | None:
        if not self.header.roles.keys() & {"first_name", "player"}:
            return name_in(self.cell(cells, "team")) or self.judge.sheet_owner
        names = (name_in(self.cell(cells, role)) for role in ("first_name", "player"))
        return " ".join(filter(None, names)) or None

    def claim(self, line: int, cells: list[str], recorded: str) -> Claim:
        for role in self.carries_down:
            self._above[role] = self.cell(cells, role).strip() or self._above.get(role, "")
            cells[self.header.roles[role]] = self._above[role]
        date = self.judge.date(line, self.cell(cells, "date"), self.header.roles.get("date", 0))
        variant, handicap = self.judge.reading.variant, self.cell(cells, "handicap")
        claim = Claim(line, self.player(cells), date, recorded, variant, handicap)
        if not self.judge.reading.details:
            return claim
        others = {title: text for at, title in self._other_titles if (text := cells[at].strip())}
        return claim._replace(team=name_in(self.cell(cells, "team")), columns=others)

    def plan(self) -> Plan:
        roles, throwers = self.header.roles, self.header.by_shot.get("throwers", {}).values()
        names = [roles[role] for role in ("first_name", "player") if role in roles] or [*throwers]
        others = {role: [roles[role]] for role in ("team", "date") if role in roles}
        columns = {"name": names} | others | self.game_columns() | self.attendance.columns
        filled = {role: own for role, own in columns.items() if own}
        return Plan(self.judge.sheet, self.line, self.header.titles, filled, self.unread)

    def game_columns(self) -> dict[str, list[int]]:
        """By role; it may give `name` too."""
        return {"score": list(self.total_columns)}

    def recorded_column(self) -> list[int]:
        return [self.header.roles["total"]] if "total" in self.header.roles else []

    def columns_read(self) -> set[int]:
        header = self.header
        roles = (column for role, column in header.roles.items() if role in _ROLES_READ)
        details = (column for places in header.by_shot.values() for column in places.values())
        flags = (column for own in self.attendance.columns.values() for column in own)
        return {*roles, *details, *flags, *header.columns("running"), *self.total_columns}

    @cached_property
    def _other_titles(self) -> list[tuple[int, str]]:
        read, titles = self.columns_read(), enumerate(map(str.strip, self.header.titles))
        return [(column, title) for column, title in titles if title and column not in read]

    def padded(self, rows: Iterator[Row]) -> Iterator[Row]:
        for line, cells in rows:
            yield line, cells + [""] * (self.width - len(cells))

    def overflow(self, line: int, cells: list[str]) -> Finding | None:
        """A row that is wider than the table has slipped, and its cells mean something else."""
        if not any(cell.strip() for cell in cells[self.width :]):
            return None
        claim = Claim(line, self.player(cells), None, "", self.judge.reading.variant)
        return self.judge.fault(claim, "illegal", Text("files.wide-row", width=self.width))

    def filled(self, line: int, cells: list[str]) -> list[str]:
        """None of the titles again. Other titles end the table."""
        filled = [] if self._is_header(cells) else [cell for cell in cells if cell.strip()]
        header = (
            None if not filled or any(plain(c).isdigit() for c in filled) else read_header(cells)
        )
        if header and header.size > 1 and 2 * header.size > len(filled):
            raise NewHeader((line, cells))
        return filled

    def is_no_game(self, line: int, cells: list[str], has_shots: bool) -> bool:
        """Whether the row is blank, a header again, a sum or a remark. The last two are noted."""
        if not (filled := self.filled(line, cells)):
            return True
        label, stated = self.label(cells), self._stated_totals(cells)
        totals = {column: number_in(text) for column, text in stated.items()}
        is_labelled_sum = bool(label) and self._sums.is_sum(label, totals)
        if not is_labelled_sum and self._is_remark(filled, has_shots):
            self.judge.skip(line, "files.skipped-text")
        elif is_labelled_sum or (not has_shots and self._is_unlabelled_sum(cells)):
            self.judge.skip(line, "files.skipped-sums")
            self._sums.start_anew()
        else:
            self._sums.add((self.cell(cells, role) for role in ("player", "team")), totals)
            return False
        return True

    def label(self, cells: list[str]) -> str:
        """The cell that may make the row a sum."""
        name = self.cell(cells, "player").strip()
        if name or "player" not in self.header.roles:
            cells = [name or next(filter(str.strip, cells), "")]
        return next(filter(is_sum_label, cells), "")

    def _is_header(self, cells: list[str]) -> bool:
        titles = self.header.titles
        return trimmed(cells[:1]) == trimmed(titles[:1]) and trimmed(cells) == trimmed(titles)

    def _stated_totals(self, cells: list[str]) -> dict[int, str]:
        return {at: text for at in self.total_columns if (text := plain(cells[at]))}

    def _is_remark(self, filled: list[str], has_shots: bool) -> bool:
        """One cell of text, or a ruled line."""
        if len(filled) > 1:
            return not "".join(filled).strip("-=_: ")
        is_game = has_shots and is_shots(self.judge.reading.variant.rules, filled[0])
        return self.header.size > 1 and number_in(filled[0]) is None and not is_game

    def _is_unlabelled_sum(self, cells: list[str]) -> bool:
        """A nameless total may also be a game below a merged name, unless its numbers add up."""
        if "player" not in self.header.roles or self.player(cells):
            return False
        if not self.total_columns:
            return not (self.cell(cells, "date").strip() or "player" in self.carries_down)
        stated = self._stated_totals(cells)
        are_numbers = all(re.sub("[,.]", "", text).isdigit() for text in stated.values())
        return are_numbers and self._sums.add_up_to({at: number_in(t) for at, t in stated.items()})


def are_running_totals(cells: Sequence[str]) -> bool:
    totals = [number_in(cell) for cell in cells if plain(cell)]
    numbers = [total for total in totals if total is not None]
    return totals == sorted(numbers) and len(set(numbers)) > 4 and numbers[-1] > 30


def trimmed(cells: list[str]) -> list[str]:
    texts = [cell.strip().lstrip("\ufeff").lower() for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts
