"""What all tables with a header share: names, dates, and the rows that are no games."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence

from bowlgame.files.cells import is_shots, is_sum_label, name_in, plain
from bowlgame.files.delimited import Row
from bowlgame.files.findings import Finding
from bowlgame.files.header import Header, read_header
from bowlgame.files.judge import Claim, Judge, number_in
from bowlgame.locale import Text


class NewHeader(Exception):
    """Another table begins below the first."""

    def __init__(self, row: Row) -> None:
        self.row = row


class Table(ABC):
    def __init__(
        self, judge: Judge, header: Header, width: int, total_columns: Sequence[int] = ()
    ) -> None:
        self.judge, self.header, self.width = judge, header, width
        self.total_columns = total_columns
        """Where the games are, in a table that has only their totals."""
        self.carries_down: list[str] = []
        """The roles in which a blank means "as above"."""
        self._above: dict[str, str] = {}
        self._sums: Counter[int] = Counter()
        self._rows_summed = 0

    @abstractmethod
    def read(self, rows: Iterator[Row]) -> Iterator[Finding]: ...

    def cell(self, cells: list[str], role: str) -> str:
        column = self.header.roles.get(role)
        return "" if column is None else cells[column]

    def player(self, cells: list[str]) -> str | None:
        if not self.header.roles.keys() & {"first_name", "player"}:
            return name_in(self.cell(cells, "team"))
        names = (name_in(self.cell(cells, role)) for role in ("first_name", "player"))
        return " ".join(filter(None, names)) or None

    def claim(self, line: int, cells: list[str], recorded: str) -> Claim:
        for role in self.carries_down:
            self._above[role] = self.cell(cells, role).strip() or self._above.get(role, "")
            cells[self.header.roles[role]] = self._above[role]
        date = self.judge.date(line, self.cell(cells, "date"), self.header.roles.get("date", 0))
        variant, handicap = self.judge.reading.variant, self.cell(cells, "handicap")
        return Claim(line, self.player(cells), date, recorded, variant, handicap)

    def padded(self, rows: Iterator[Row]) -> Iterator[Row]:
        for line, cells in rows:
            yield line, cells + [""] * (self.width - len(cells))

    def overflow(self, line: int, cells: list[str]) -> Finding | None:
        """A row that is wider than the table has slipped, and its cells mean something else."""
        if not any(cell.strip() for cell in cells[self.width :]):
            return None
        claim = Claim(line, self.player(cells), None, "", self.judge.reading.variant)
        return self.judge.fault(claim, "illegal", Text("files.wide-row", width=self.width))

    def is_no_game(self, line: int, cells: list[str], has_shots: bool) -> bool:
        """Whether the row is blank, a header again, a sum or a remark. The last two are noted."""
        filled = [cell for cell in cells if cell.strip()]
        if not filled or trimmed(cells) == trimmed(self.header.titles):
            return True
        header = None if any(plain(cell).isdigit() for cell in filled) else read_header(cells)
        if header and header.size > 1 and 2 * header.size > len(filled):
            raise NewHeader((line, cells))
        is_labelled_sum = self.has_sum_label(cells)
        if not is_labelled_sum and self._is_remark(filled, has_shots):
            self.judge.skip(line, "files.skipped-text")
        elif is_labelled_sum or (not has_shots and self._is_unlabelled_sum(cells)):
            self.judge.skip(line, "files.skipped-sums")
            self._sums, self._rows_summed = Counter(), 0
        else:
            self._sums.update({at: number_in(cells[at]) or 0 for at in self.total_columns})
            self._rows_summed += 1
            return False
        return True

    def has_sum_label(self, cells: list[str]) -> bool:
        name = self.cell(cells, "player")
        if name.strip() or "player" not in self.header.roles:
            return is_sum_label(name.strip() or next(filter(str.strip, cells), ""))
        return any(map(is_sum_label, cells))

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
        stated = {at: plain(cells[at]) for at in self.total_columns if plain(cells[at])}
        rows = self._rows_summed

        def adds_up(column: int) -> bool:
            total = number_in(stated[column])
            if total is None:  # an average
                return stated[column].replace(",", "").replace(".", "").isdigit()
            return (rows > 1 and total == self._sums[column]) or self.judge.is_too_high(total)

        return all(map(adds_up, stated))


def are_running_totals(cells: Sequence[str]) -> bool:
    totals = [number_in(cell) for cell in cells if plain(cell)]
    numbers = [total for total in totals if total is not None]
    return totals == sorted(numbers) and len(set(numbers)) > 4 and numbers[-1] > 30


def trimmed(cells: list[str]) -> list[str]:
    texts = [cell.strip().lstrip("\ufeff").lower() for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts
