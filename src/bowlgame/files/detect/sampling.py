"""What a sample of rows can show, with or without titles."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from bowlgame.bowlexception import BowlAmbiguous
from bowlgame.engine.notation import tokens_of
from bowlgame.files.cells import absentee_total, is_shots
from bowlgame.files.findings import Finding, Plan
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.shots import ByPlace, InSequence, Shots
from bowlgame.locale import Text


class Layout(Protocol):
    def read(self, rows: Iterator[Row]) -> Iterator[Finding]: ...

    def plan(self) -> Plan: ...


def mostly(truths: Iterator[bool]) -> bool:
    votes = list(truths)
    return 2 * sum(votes) > len(votes)


def is_total(judge: Judge, cell: str) -> bool:
    """Whether the cell is too much for one shot."""
    most = sum(judge.reading.variant.rules.pin_values)
    return abs(number_in(cell) or 0) > most + 1 or absentee_total(cell) is not None


def is_one_shot(judge: Judge, cell: str) -> bool:
    rules, number = judge.reading.variant.rules, number_in(cell)
    if number is None:
        is_short = is_shots(rules, cell) and len(cell) < 8
        return len(tokens_of(cell[:100])) == 1 and (is_short or ":" in cell)
    return 0 <= number <= max(11, sum(rules.pin_values))


def shots_in_a_row(judge: Judge, rows: Sequence[list[str]], is_padded: bool) -> Shots:
    """Shots without frames are only those thrown, or have a place each, with 0 after a strike."""
    rules, told = judge.reading.variant.rules, judge.reading.strike_filler
    thrown = InSequence(rules, is_padded)
    if not rules.bowling_marks or told is False:
        return thrown
    placed = ByPlace(rules)
    pairs = [] if told else [(thrown.score(cells), placed.score(cells)) for cells in rows]
    for_thrown = sum(one is not None and other is None for one, other in pairs)
    for_placed = sum(one is None and other is not None for one, other in pairs)
    differ = [pair for pair in pairs if None not in pair and pair[0] != pair[1]]
    if differ and is_padded and for_thrown == for_placed:
        raise BowlAmbiguous(Text("files.ambiguous-filler", totals=differ[0]))
    return placed if told or for_placed > for_thrown else thrown
