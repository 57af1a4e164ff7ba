"""A game as the boxes of its paper sheet. The terminal and the web pages both draw these."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from bowlgame.engine.lanes import lanes_of
from bowlgame.engine.record import Move, Record
from bowlgame.engine.sheet import GIVEN, moves_by_frame, running_totals
from bowlgame.locale import say
from bowlgame.rules.base import GUTTER, Rules
from bowlgame.rules.kegeln.slots import PLACES
from bowlgame.rules.kegeln.target import STOP

_GERMAN_MARKS = (GUTTER, STOP, *PLACES)


class Box(NamedTuple):
    heading: str
    marks: tuple[str, ...] = ()
    """One for each place in the box; empty where nothing was thrown."""
    total: int | None = None
    first: Move | None = None
    """The first of the moves that the box shows."""
    labels: tuple[str, ...] = ()
    """What each place means, where the places are sums and not shots."""


def boxes_of(record: Record, lang: str) -> list[Box]:
    styles = {"frames": _frames, "racks": _racks, "places": _places, "halves": _halves}
    return list(styles[record.rules.sheet_style](record, lang))


def local_mark(rules: Rules[Any], mark: str, lang: str) -> str:
    """A German Kegler writes P for a Pudel and Z for the tens. Both read back."""
    own = (other for other, name in rules.synonyms.items() if name == mark)
    is_german = say("language.marks", lang) == "german"
    return next(own, mark) if is_german and mark in _GERMAN_MARKS else mark


def decision_word(rules: Rules[Any], decision: str, lang: str) -> str:
    name = rules.decision_name(decision)
    return name.explain(lang) if name else decision


def marks_of(record: Record, moves: Iterable[Move], lang: str) -> tuple[str, ...]:
    return tuple(local_mark(record.rules, record.mark_of(move), lang) for move in moves)


def notes_of(record: Record, lang: str) -> list[str]:
    """What the boxes do not show."""
    if penalty := record.fouls * record.rules.foul_penalty:
        return [say("sheet.penalty", lang, fouls=record.fouls, points=penalty)]
    if record.rules.sheet_style == "places" and record.in_frame:
        return [say("sheet.unplaced", lang, digit=record.state.digit)]
    note = record.rules.note(record.state, record.points)
    return [note.explain(lang)] if note else []


def aligned(rows: list[list[Box]]) -> list[list[Box]]:
    """Several players' boxes, the shorter rows filled up with empty ones."""
    longest = max(rows, key=len)
    return [row + [Box(box.heading, ("",)) for box in longest[len(row) :]] for row in rows]


def _each_frame(record: Record) -> Iterator[tuple[int, list[Move], int | None]]:
    count = len(record.rules.frame_sizes) or record.frame + (not record.is_over)
    for frame, moves, total in zip_longest(
        range(count), moves_by_frame(record), running_totals(record)
    ):
        yield frame, moves or [], total


def _frames(record: Record, lang: str) -> Iterator[Box]:
    sizes = record.rules.frame_sizes
    for frame, moves, total in _each_frame(record):
        marks = marks_of(record, moves, lang)
        free = (sizes[frame] if sizes else 1) - len(marks)
        yield Box(
            record.rules.heading(frame),
            marks + ("",) * free,
            total,
            next((move for move in moves if move.shot != GIVEN), None),
        )


def _racks(record: Record, lang: str) -> Iterator[Box]:
    racks: list[list[Move]] = []
    for move in record.moves:
        if record.rules.rack(move.before).fresh:
            racks.append([])
        racks[-1].append(move)
    total = 0
    for number, moves in enumerate(racks, 1):
        total += sum(move.step.points for move in moves)
        yield Box(str(number), marks_of(record, moves, lang), total, moves[0])
    if not record.is_over and record.rack.fresh:
        yield Box(str(len(racks) + 1), ("",))


def _places(record: Record, lang: str) -> Iterator[Box]:
    for place in record.rules.places:
        heading = decision_word(record.rules, place, lang)
        filled = (move for move in record.moves if place not in move.step.state.free)
        move = next(filled, None)
        yield (
            Box(heading, (str(move.step.value),), None, _shot_of(record, move))
            if move
            else Box(heading, ("",))
        )


def _shot_of(record: Record, move: Move) -> Move:
    return next(other for other in record.moves if other.frame == move.frame)


def _halves(record: Record, lang: str) -> Iterator[Box]:
    labels = tuple(
        say(key, lang)
        for key in ("sheet.volle", "sheet.clearing", "sheet.misses", "sheet.lane-sum")
    )
    lanes = lanes_of(record.rules, record.moves)
    for frame, moves, total in _each_frame(record):
        marks = tuple(map(str, (*lanes[frame], lanes[frame].pins))) if moves else ("",) * 4
        heading = say("sheet.lane", lang, lane=frame + 1)
        yield Box(heading, marks, total, moves[0] if moves else None, labels)
