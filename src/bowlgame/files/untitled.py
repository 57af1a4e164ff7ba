"""Choosing the layout of lines that have no titles."""

from itertools import product

from bowlgame.files.cells import is_shots, is_sum_label, plain
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.lines import GameLines, ShotLines, Tail, TotalLines, split_line
from bowlgame.files.sampling import Layout, is_one_shot, mostly, shots_in_a_row
from bowlgame.files.shots import InSequence
from bowlgame.notation import tokens_of


def untitled_layout(judge: Judge, rows: list[list[str]]) -> Layout | None:
    rules = judge.reading.variant.rules
    lines = [split_line(rules, cells) for cells in rows]
    lines = [line for line in lines if line.values and not is_sum_label(line.name or "")]
    has_names = any(line.name for line in lines)
    words = [tokens_of(" ".join(map(plain, line.values))[:2000]) for line in lines]
    if mostly(len(row) == 1 and is_one_shot(judge, row[0]) for row in words):
        return ShotLines(judge, has_names)

    def games_read(tail: Tail) -> int:
        return sum(
            InSequence(rules).score(tail.part(rules, line.values)[0]) is not None for line in lines
        )

    tails = [Tail(*flags) for flags in product((False, True), repeat=2)]
    if not mostly(
        any((number_in(word) or 0) > sum(rules.pin_values) for word in row[-3:]) for row in words
    ):
        tails = [tail for tail in tails if not tail.has_total]
    tail = max(tails, key=games_read)
    is_totals = (
        len(row) < 9 and all(map(_is_total, row)) and any(len(w) == 3 for w in row) for row in words
    )
    if not games_read(tail) and mostly(is_totals):
        return TotalLines(judge, has_names)
    if not games_read(tail) and not mostly(
        is_shots(rules, " ".join(row)) and (len(row) > 1 or len(row[0]) > 5) for row in words
    ):
        return None
    shots = shots_in_a_row(judge, [tail.part(rules, line.values)[0] for line in lines], False)
    return GameLines(judge, has_names, shots, tail)


def _is_total(word: str) -> bool:
    return word == "0" or (word.isdigit() and 1 < len(word) < 4) or word[0] in "AB-"
