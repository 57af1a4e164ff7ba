"""Files without a header: a game, a few totals or one shot on each line, after a name or none."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple

from bowlgame.engine.notation import looks_like_shots, tokens_of
from bowlgame.files.cells import absentee_total, is_date, is_shots, name_in, plain
from bowlgame.files.detect.sampling import is_one_shot
from bowlgame.files.findings import Claim, Finding, Plan
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.shot_rows import ShotLine, gather_games
from bowlgame.files.layouts.shots import InSequence, Shots
from bowlgame.files.layouts.titled_rows import are_running_totals
from bowlgame.files.sums import Sums, is_perhaps_name, is_sum_label
from bowlgame.rules.base import Rules

_NUMBERED_NAME = re.compile(
    r"player|spieler|spielerin|bowler|kegler|team|mannschaft", re.IGNORECASE
)
_HEADING = re.compile(r"(week|woche|spieltag|lane|bahn|round|runde) [0-9]+:?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)[0-9]{2}([-/][0-9]+)?")
_MOST_WORDS_IN_A_NAME = 20
_MOST_NAMES_KEPT = 10_000


class Line(NamedTuple):
    name: str | None
    date: str
    date_column: int
    values: list[str]
    unused: list[str]
    """Further text between the name and the values."""


def split_line(rules: Rules[Any], cells: list[str]) -> Line:
    """Parts a row into what leads it (a number, a name, a date, a place) and its values."""
    texts: list[str] = []
    date, date_column = "", 0
    is_numbered = len(cells) > 3 and cells[0].strip().isdigit() and _is_name(rules, cells[1])
    for column, cell in enumerate(cells):
        if not plain(cell) or (is_numbered and not column) or _HEADING.fullmatch(cell.strip()):
            continue
        if is_date(cell):
            date, date_column = cell, column
            continue
        lead, words = _split_cell(rules, cell, is_whole_line=len(cells) == 1)
        if words or (texts and absentee_total(cell) is not None):
            if lead and is_date(lead[0]):
                date = lead.pop(0)
            elif lead and is_date(lead[-1]):
                date = lead.pop()
            rest = cells[column + 1 :]
            is_one_of_many = any(map(plain, rest)) and not lead
            values = [cell] if is_one_of_many or not words else words
            name = ", ".join(filter(None, [*texts[:1], " ".join(lead) if words else ""]))
            return Line(name_in(name.rstrip(":")), date, date_column, values + rest, texts[1:])
        if texts and len(plain(cell)) <= 2:  # a mistyped first shot, and no second name
            return Line(name_in(texts[0]), date, date_column, cells[column:], texts[1:])
        texts.append(cell.strip().rstrip(":"))
    return Line(name_in(texts[0]) if texts else None, date, date_column, [], [])


def _is_name(rules: Rules[Any], cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 2 and not is_shots(rules, cell)


def _split_cell(rules: Rules[Any], cell: str, is_whole_line: bool) -> tuple[list[str], list[str]]:
    """The words of a name, and those of the shots after it."""
    name, colon, rest = cell.partition(": ")
    if colon and rest.strip():
        return name.split(), rest.split()
    words, start = cell.split(), _start_of_shots(rules, cell, is_whole_line)
    return words[:start], words[start:]


@lru_cache(maxsize=4096)
def _start_of_shots(rules: Rules[Any], cell: str, is_whole_line: bool) -> int:
    """How many words come before them: all, if there are none."""
    words = cell.split()
    start = next(
        (
            i
            for i, word in enumerate(words[:_MOST_WORDS_IN_A_NAME])
            if is_shots(rules, word) and not is_date(word)
        ),
        None,
    )
    if start is None:
        return len(words)
    if start and (
        _NUMBERED_NAME.fullmatch(words[start - 1]) and len(words) > start + is_whole_line
    ):
        start += 1
    is_game = len(words) - start > (2 if start else 0) and is_shots(rules, " ".join(words[start:]))
    return start if is_whole_line or is_game else len(words)


class Lines:
    holds: ClassVar[str] = "shots"

    def __init__(self, judge: Judge, has_names: bool) -> None:
        self.judge = judge
        self.rules = judge.reading.variant.rules
        self.has_names = has_names
        self._has_begun = False
        self._sums = Sums(judge.is_too_high)

    def plan(self) -> Plan:
        return Plan(self.judge.sheet, 1, [], {self.holds: []}, [])

    def split(self, number: int, cells: list[str]) -> tuple[Claim, list[str]] | None:
        """None for a row that is blank, or noted as a title or a sum."""
        filled = [cell.strip() for cell in cells if cell.strip()]
        if not filled:
            return None
        line = split_line(self.rules, cells)
        if (
            self.has_names
            and not line.name
            and line.values[1:]
            and line.values[0].strip().isalpha()
        ):
            line = self._with_short_name(line)
        if line.name and not line.values and self._has_begun and len(filled) > 1 + bool(line.date):
            line = line._replace(values=filled[-1:])  # a mistyped shot
        is_title = not self._has_begun and not self._starts_a_game(line.values)
        if not line.name and self._numbers_frames(line.values):
            is_title = True
        if is_title or not line.values or filled[0].startswith("#"):
            self.judge.skip(number, "files.skipped-text")
        elif self._is_sum(line):
            self.judge.skip(number, "files.skipped-sums")
        else:
            if line.unused and not self._has_begun:
                self.judge.doubt(number, "files.unused-text", name=line.name, texts=line.unused)
            self._has_begun = True
            date = self.judge.date(number, line.date, line.date_column)
            name = line.name or (None if self.has_names else self.judge.sheet_owner)
            return Claim(number, name, date, "", self.judge.reading.variant), line.values
        return None

    def _is_sum(self, line: Line) -> bool:
        is_sum = is_sum_label(line.name) if line.name else are_running_totals(line.values)
        return is_sum and not self._is_game(line.values)

    def _numbers_frames(self, values: list[str]) -> bool:
        frames = [str(number) for number in range(1, len(self.rules.frame_sizes) + 1)]
        return list(filter(None, map(plain, values))) == frames and not self._is_game(values)

    def _with_short_name(self, line: Line) -> Line:
        """Among named lines, a leading G or X is a name, unless the game needs it."""
        if self._is_game(line.values):
            return line
        return line._replace(name=line.values[0].strip(), values=line.values[1:])

    def _starts_a_game(self, values: list[str]) -> bool:
        words = tokens_of(" ".join(map(plain, values))[:2000])
        is_year = len(words) < 3 and any(map(_YEAR.fullmatch, words))
        shots = sum(looks_like_shots(self.rules, word) for word in words)
        return 2 * shots > len(words) and not is_year

    def _is_game(self, values: list[str]) -> bool:
        return InSequence(self.rules).score(values) is not None


class ShotLines(Lines):
    holds = "shot"

    def _is_sum(self, line: Line) -> bool:
        is_shot = is_one_shot(self.judge, plain(line.values[0]))
        return super()._is_sum(line) and not (is_shot and is_perhaps_name(line.name or ""))

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        lines = filter(None, (self.split(*row) for row in rows))
        shots = (ShotLine(claim, " ".join(values), claim.date) for claim, values in lines)
        return gather_games(self.judge, shots)


class TotalLines(Lines):
    holds = "score"
    ends_with_sum = False

    def _is_sum(self, line: Line) -> bool:
        values = [value for value in line.values if value.strip()]
        games = values[:-1] if self.ends_with_sum and values[1:] else values
        totals = dict(enumerate(map(number_in, games)))
        if self._sums.is_sum(line.name or "", totals):
            self._sums.start_anew()
            return True
        self._sums.add([line.name or ""], totals)
        return False

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        for claim, values in filter(None, (self.split(*row) for row in rows)):
            totals = [value for value in values if value.strip()]
            games = totals[:-1] if self.ends_with_sum and totals[1:] else totals
            yield from filter(
                None, (self.judge.total_only(claim._replace(recorded=g)) for g in games)
            )


class GameLines(Lines):
    has_legal_games = False

    def __init__(self, judge: Judge, has_names: bool, shots: Shots, margins: "Margins") -> None:
        super().__init__(judge, has_names)
        self.shots, self.margins = shots, margins

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        # As in a table, a row like one seen before is only looked up: by its first cell.
        names: dict[str, str | None] = {}
        is_simple = self.margins == Margins() and not self.judge.reading.details
        known_total, sheet, new = self.shots.known_total, self.judge.sheet, tuple.__new__
        for number, cells in rows:
            first = cells[0] if cells else ""
            if first in names:
                name = names[first]
                total = known_total(cells[1:] if name else cells)
                if total is not None:
                    yield new(
                        Finding, (sheet, number, name, None, total, None, "ok", None, None, None)
                    )
                    continue
            if not (line := self.split(number, cells)):
                continue
            claim, values = line
            if self.margins.has_lead and values[0].strip().isalpha():  # an initial
                claim = claim._replace(player=f"{claim.player} {values[0].strip()}")
            shots, recorded = self.margins.part(self.rules, values)
            total = known_total(shots) if is_simple else None
            if total is None:
                finding = self._judged(claim._replace(recorded=recorded), shots)
            else:
                finding = Finding(sheet, number, claim.player, claim.date, total, None, "ok")
            is_regular = values == (cells[1:] if claim.player else cells) and not claim.date
            if is_simple and is_regular and is_shots(self.rules, first) != bool(claim.player):
                if len(names) > _MOST_NAMES_KEPT:
                    names.clear()
                names[first] = claim.player
            if finding:
                yield finding

    def _judged(self, claim: Claim, shots: list[str]) -> Finding | None:
        if not any(map(plain, shots)):
            return self.judge.total_only(claim)
        return self.judge.play(claim, lambda record: self.shots.read(record, shots))[0]


class Margins(NamedTuple):
    """What stands around the shots on each line."""

    has_remarks: bool = False
    total: Literal["none", "last", "first"] = "none"
    has_lead: bool = False
    """A dash, an initial or the number of the game."""

    def part(self, rules: Rules[Any], values: list[str]) -> tuple[list[str], str]:
        """The shots, and the recorded total."""
        if self == Margins():
            return values, ""
        values = [value for value in values[self.has_lead :] if value.strip() != "="]
        while values and not (
            is_shots(rules, values[-1]) if self.has_remarks else plain(values[-1])
        ):
            values.pop()
        if self.total == "none" or not values or InSequence(rules).score(values) is not None:
            return values, ""
        *shots, total = values if self.total == "last" else [*values[1:], values[0]]
        total = total.strip(" ()")
        return (values, "") if number_in(total) is None else (shots, total)
