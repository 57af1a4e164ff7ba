"""Scoring many games at once: the transition table, walked by NumPy."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowlgame.bowlexception import BowlBadNotation, BowlError
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.limits import MOST_ENTRIES
from bowlgame.locale import Text
from bowlgame.odds.graph import graph_within_budget
from bowlgame.rules.base import Rules, is_plain_count
from bowlgame.values.numbers import whole_number

# Games at a time, so that the work stays in the processor's cache: as bytes, and as given.
_CHUNK, _BLOCK = 32_768, 2048
_MOST_CELLS = 600_000
_OFFSET_BITS = 36
_PADDING = 0
"""A symbol is a count plus one, which makes -1 the padding. The highest stands for all else."""


@dataclass(frozen=True, eq=False)
class Scores:
    totals: NDArray[np.int64]
    """0 where the row is no valid game."""
    valid: NDArray[np.bool_]


class _Table(NamedTuple):
    cells: NDArray[np.int64]
    """By state and symbols: the points in the high bits, the next state's offset in the low."""
    symbols: int
    shots_per_cell: int
    is_end: NDArray[np.bool_]


def score_rows(games: Any, rules: Rules[Any]) -> Scores:
    """Rows of different lengths are scored a length at a time, so that none widens the others."""
    if not (_is_row(games) and any(map(_is_row, games))):
        return _score_array(_as_array(games), rules)
    rows, by_length = list(games), defaultdict(list)
    scores = Scores(np.zeros(len(rows), np.int64), np.zeros(len(rows), np.bool_))
    for place, row in enumerate(rows):
        if _is_row(row):
            by_length[len(row)].append(place)
    for places in by_length.values():
        part = _score_array(_as_array([rows[place] for place in places]), rules)
        scores.totals[places], scores.valid[places] = part.totals, part.valid
    for place in np.flatnonzero(~scores.valid).tolist():
        if _is_row(row := rows[place]) and all(isinstance(entry, str) for entry in row):
            scores.totals[place], scores.valid[place] = _score_slowly(rules, row)
    return scores


def _score_array(array: NDArray[Any], rules: Rules[Any]) -> Scores:
    scores = Scores(np.zeros(len(array), np.int64), np.zeros(len(array), np.bool_))
    table, most = _table(rules), sum(rules.pin_values)
    for start in range(0, len(array), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        blocks = range(start, min(start + _CHUNK, len(array)), _BLOCK)
        symbols = np.concatenate([_symbols(array[at : at + _BLOCK], most) for at in blocks])
        if table and array.shape[1] <= MOST_ENTRIES:
            scores.totals[chunk], scores.valid[chunk] = _walk(table, symbols)
        else:
            for index, row in enumerate(symbols, start):
                counts = [int(symbol) - 1 for symbol in np.trim_zeros(row, "b")]
                scores.totals[index], scores.valid[index] = _score_slowly(rules, counts)
    return scores


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1


def _as_array(games: Any) -> NDArray[Any]:
    try:
        array = np.asarray(games)
        if np.ma.is_masked(games):
            array = np.where(games.mask, np.nan, array)
        elif array.dtype.kind not in "iubf":
            array = np.asarray(games, dtype=object)
    except ValueError:
        array = np.empty(1)
    if array.shape == (0,):
        return array.reshape(0, 0)
    if array.ndim != 2:
        raise BowlBadNotation(Text("errors.not-a-table"))
    return array


def _symbols(counts: NDArray[Any], most: int) -> NDArray[np.uint8]:
    if counts.dtype.kind == "O":
        counts = np.vectorize(lambda count: _as_float(count, most), otypes=[float])(counts)
    if counts.dtype.kind == "f":
        counts = np.where(np.isnan(counts), -1, counts)
        counts = np.where(counts == np.floor(counts), counts, most + 1)
    if counts.size and (counts.min() < -1 or counts.max() > most):
        counts = np.where((counts < -1) | (counts > most), most + 1, counts)
    symbols = counts.astype(np.int8).view(np.uint8)
    symbols += 1
    return symbols


def _as_float(count: object, most: int) -> float:
    is_missing = count is None or type(count).__name__ == "NAType"  # that of pandas
    if is_missing or (isinstance(count, float) and count != count):
        return -1
    try:
        number = whole_number(count)
    except BowlError:
        number = None
    return number if number is not None and -1 <= number <= most else most + 1


def _walk(table: _Table, symbols: NDArray[np.uint8]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    games, shots = symbols.shape
    columns = np.zeros((shots + -shots % table.shots_per_cell, games), np.uint8)
    columns[:shots] = symbols.T
    codes = columns[:: table.shots_per_cell].astype(np.uint16)
    for shot in range(1, table.shots_per_cell):
        codes *= table.symbols
        codes += columns[shot :: table.shots_per_cell]
    offsets, cells, sums = np.zeros((3, games), np.int64)
    for code in codes:
        offsets += code
        table.cells.take(offsets, out=cells, mode="clip")  # in range: "clip" only skips a copy
        sums += cells  # the offsets pile up below the points, and never reach them
        np.bitwise_and(cells, (1 << _OFFSET_BITS) - 1, out=offsets)
    valid = table.is_end.take(offsets)
    return (sums >> _OFFSET_BITS) * valid, valid


def _score_slowly(rules: Rules[Any], shots: object) -> tuple[int, bool]:
    record = Record(rules)
    try:
        read_game(record, shots)
    except BowlError:
        return 0, False
    return record.score * record.is_over, record.is_over


@lru_cache(maxsize=8)
def _table(rules: Rules[Any]) -> _Table | None:
    graph = graph_within_budget(rules)
    if graph is None:
        return None
    symbols, refused = sum(rules.pin_values) + 3, len(graph.edges)
    targets = np.full((refused + 1, symbols), refused, np.int64)
    points = np.zeros_like(targets)
    for state, edges in enumerate(graph.edges):
        if not edges:
            targets[state, _PADDING] = state
        for action, target, earned in edges:
            if is_plain_count(action):
                targets[state, action.pins + 1], points[state, action.pins + 1] = target, earned
    # Several shots a look-up, as far as the table stays small and their code fits 16 bits.
    one_shot, one_shot_points, shots_per_cell = targets, points, 1
    while targets.size * symbols <= _MOST_CELLS and symbols ** (shots_per_cell + 1) < 2**16:
        targets, points = one_shot[targets], points[..., None] + one_shot_points[targets]
        shots_per_cell += 1
    row = symbols**shots_per_cell
    is_end = np.repeat([not edges for edges in graph.edges] + [False], row)
    return _Table(
        ((points << _OFFSET_BITS) + targets * row).ravel(), symbols, shots_per_cell, is_end
    )
