"""Choosing the layout of lines that have no titles."""

from collections.abc import Iterator
from typing import Literal

from bowlgame.engine.notation import tokens_of
from bowlgame.files.cells import absentee_total, is_filler, is_shots, plain
from bowlgame.files.detect.sampling import Layout, is_one_shot, is_total, mostly, shots_in_a_row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.lines import GameLines, Line, Margins, ShotLines, TotalLines, split_line
from bowlgame.files.layouts.shots import InSequence
from bowlgame.files.sums import is_sure_sum

_MOST_GAMES_IN_A_SERIES = 8


def untitled_layout(judge: Judge, rows: list[list[str]]) -> Layout | None:
    rules = judge.reading.variant.rules
    lines = [split_line(rules, cells) for cells in rows]
    lines = [line for line in lines if line.values and not is_sure_sum(line.name or "")]
    has_names = any(line.name for line in lines)
    words = [tokens_of(" ".join(map(plain, line.values))[:2000]) for line in lines]
    if mostly(len(row) == 1 and is_one_shot(judge, row[0]) for row in words):
        return ShotLines(judge, has_names)

    def games_read(margins: Margins) -> int:
        reader = InSequence(rules)
        return sum(reader.score(margins.part(rules, line.values)[0]) is not None for line in lines)

    margins = max(_possible_margins(judge, lines, words), key=games_read)
    if not games_read(margins):
        if _are_totals(judge, words):
            totals = TotalLines(judge, has_names)
            numbers = ([number_in(word) or 0 for word in row] for row in words)
            totals.ends_with_sum = mostly(
                len(row) > 2 and sum(row[:-1]) == row[-1] for row in numbers
            )
            return totals
        rows_of_shots = (is_shots(rules, " ".join(row)) and len("".join(row)) > 5 for row in words)
        if not mostly(rows_of_shots):
            return None
    shots = shots_in_a_row(judge, [margins.part(rules, line.values)[0] for line in lines], False)
    layout = GameLines(judge, has_names, shots, margins)
    layout.has_legal_games = games_read(margins) > 0
    return layout


def _possible_margins(judge: Judge, lines: list[Line], words: list[list[str]]) -> Iterator[Margins]:
    """The plainest first. A surplus shot must never pass for a margin, so each needs its sign."""
    totals: list[Literal["none", "last", "first"]] = ["none"]
    if any(is_total(judge, word) for row in words for word in row[-3:]):
        totals.append("last")
    if mostly(any(is_total(judge, word) for word in row[:1]) for row in words):
        totals.append("first")
    firsts = [line.values[0].strip() for line in lines if line.name]
    numbers = {"1", "2", "3", "4", "5", "6"}
    is_numbering = len(firsts) > 1 and firsts[0] == "1" and set(firsts) <= numbers
    is_sign = mostly(first in ("-", "–", "G", "F") for first in firsts)
    for has_lead in (False, True) if is_numbering or is_sign else (False,):
        for total in totals:
            yield from (Margins(has_remarks, total, has_lead) for has_remarks in (False, True))


def _are_totals(judge: Judge, words: list[list[str]]) -> bool:
    def is_no_frame(word: str) -> bool:
        is_frame = len(word) == 2 and word.isdigit() and sum(map(int, word)) <= 10
        return is_total(judge, word) and not (
            is_frame and judge.reading.variant.rules.bowling_marks
        )

    def fits(word: str) -> bool:
        return is_total(judge, word) or is_filler(word) or absentee_total(word) is not None

    are_short = mostly(len(row) <= _MOST_GAMES_IN_A_SERIES and all(map(fits, row)) for row in words)
    return are_short and any(is_no_frame(word) for row in words for word in row)
