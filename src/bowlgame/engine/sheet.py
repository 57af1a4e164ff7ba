"""The score sheet: a fold over the moves that credits each bonus back to its frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from bowlgame.engine.record import Move, Record
from bowlgame.rules.base import Shot

GIVEN = -1
"""In place of the number of a shot that nobody threw."""


@dataclass(frozen=True)
class SheetFrame:
    shots: tuple[int, ...]
    """The pins of each shot."""
    marks: tuple[str, ...]
    """The shots and decisions as a scorer writes them."""
    total: int | None
    """The running total, or None until the frame and its bonus are known."""


@dataclass(frozen=True)
class Sheet:
    game: str
    total: int
    complete: bool
    frames: tuple[SheetFrame, ...]
    """The frames that have begun."""


def make_sheet(game: str, record: Record) -> Sheet:
    totals = zip(moves_by_frame(record), running_totals(record), strict=True)
    frames = tuple(sheet_frame(record, moves, total) for moves, total in totals)
    return Sheet(game, record.score, record.is_over, frames)


def sheet_frame(record: Record, moves: list[Move], total: int | None) -> SheetFrame:
    shots = tuple(
        move.action.pins for move in moves if isinstance(move.action, Shot) and move.shot != GIVEN
    )
    return SheetFrame(shots, tuple(map(record.mark_of, moves)), total)


def moves_by_frame(record: Record) -> list[list[Move]]:
    return [list(moves) for _, moves in groupby(_with_given(record.moves), lambda move: move.frame)]


def _with_given(moves: list[Move]) -> Iterator[Move]:
    """With a move for each frame that was given, and not thrown."""
    for move in moves:
        if not (given := move.step.given):
            yield move
            continue
        own = move.step.points - sum(step.points for *_, step in given)
        yield move._replace(step=move.step._replace(points=own))
        for frame, (before, shot, step) in enumerate(given, move.frame + 1):
            yield Move(shot, before, step, frame, GIVEN)


def frame_points(record: Record) -> tuple[list[int], int]:
    """What each begun frame has earned so far, and how many frames are settled."""
    points = [0] * (record.frame + record.in_frame)
    waiting: dict[int, int] = {}
    for move in _with_given(record.moves):
        for frame in waiting:
            points[frame] += move.step.value
        points[move.frame] += move.step.points - move.step.value * len(waiting)
        waiting = {frame: shots - 1 for frame, shots in waiting.items() if shots > 1}
        if move.step.bonus_shots:
            waiting[move.frame] = move.step.bonus_shots
    return points, min(waiting, default=record.frame)


def running_totals(record: Record) -> list[int | None]:
    points, settled = frame_points(record)
    totals: list[int | None] = []
    total = 0
    for frame, earned in enumerate(points):
        total += earned
        totals.append(total if frame < settled else None)
    if record.is_over:
        totals[-1] = record.score  # after any penalty for fouls
    return totals
