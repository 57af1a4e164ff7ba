"""Reading one entry: a count, a mark or a decision, at its place in a game."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from bowlgame.bowlexception import BowlBadNotation, BowlIllegalEntry, BowlLimitExceeded
from bowlgame.engine.record import Move, Record
from bowlgame.limits import MOST_CHARACTERS
from bowlgame.locale import Text
from bowlgame.rules.base import GUTTER, KRANZ, LATE_CLEAR, SPARE, Action, Rules, Shot
from bowlgame.rules.kegeln.lane_results import LANE_RESULT
from bowlgame.rules.kegeln.ninepin import KRANZ_SHOT
from bowlgame.values.numbers import shown, whole_number

UNDO_WORDS = frozenset({"UNDO", "ZURÜCK", "ZURUECK"})
NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")

_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("×✕✖", "X"),
        **dict.fromkeys("⁄∕", "/"),
        **dict.fromkeys("\ufeff\u200b", ""),
        **{circled: f"({pins})" for pins, circled in enumerate("①②③④⑤⑥⑦⑧⑨", 1)},
    }
)
_USUAL_COUNTS = {str(pins): Shot(pins) for pins in range(16)}
_MARKED_SHOTS = {GUTTER: Shot(0, GUTTER), KRANZ_SHOT.mark: KRANZ_SHOT, "F": Shot(0, foul=True)}


def normalise(text: str) -> str:
    """Upper case, without what word processors put in."""
    if len(text) > MOST_CHARACTERS:
        raise BowlLimitExceeded(Text("errors.long-text", most=MOST_CHARACTERS))
    return (text if text.isascii() else text.translate(_TYPOGRAPHY)).strip().upper()


def is_undo(entry: object) -> bool:
    return isinstance(entry, str) and normalise(entry) in UNDO_WORDS


def enter(record: Record, entry: object) -> Move:
    """Plays one entry, given as text or as a number."""
    return record.apply(read_entry(record, entry))


def read_entry(record: Record, entry: object) -> Action:
    """What the entry stands for at the record's next place. `Record.apply` judges the rest."""
    record.require_open()
    if isinstance(entry, str):
        if entry in _USUAL_COUNTS and not record.rules.decisions:
            return _USUAL_COUNTS[entry]
        word = normalise(entry)
        if not NUMBER.fullmatch(word):
            return _read_word(record, word, entry)
        entry = word
    shot = read_count(record, entry)
    if record.awaits_decision and shown(shot.pins) in record.rules.decisions:
        return str(shot.pins)
    return shot


def read_count(record: Record, count: object, standing: Iterable[object] | None = None) -> Shot:
    pins = whole_number(count)
    if pins is None:
        raise record.refusal(BowlIllegalEntry, "errors.not-whole", text=shown(count))
    if standing is None:
        return Shot(pins)
    leave = [whole_number(pin) for pin in standing] if isinstance(standing, Iterable) else [None]
    pin_numbers = frozenset(pin for pin in leave if pin is not None)
    if len(pin_numbers) != len(leave):
        raise record.refusal(BowlIllegalEntry, "errors.leave-unreadable", text=shown(standing))
    return Shot(pins, standing=pin_numbers)


@cache
def shot_pattern(family: type[Rules[Any]], count: str = "[0-9]+") -> re.Pattern[str]:
    """One shot or decision of a family, whose counts are written as `count`."""
    words = {*family.letters, *family.synonyms, *(word.upper() for word in family.decisions)}
    named = [re.escape(word) for word in sorted(words, key=len, reverse=True) if not word.isdigit()]
    head = "|".join([*named, "[-X/GKF]", count])
    foul = "F?" if family.fouls_fell_pins else ""
    return re.compile(
        rf"(?:\((?P<circled>[0-9])\)|S(?P<split>[0-9])|(?P<head>{head})(?P<foul>{foul}))"
        r"(?::(?P<leave>[0-9]+(?:-[0-9]+)*))?"
    )


def _read_word(record: Record, word: str, typed: str) -> Action:
    rules = record.rules
    if LANE_RESULT.fullmatch(word):
        return word
    found = shot_pattern(type(rules)).fullmatch(word)
    if not found:
        raise record.refusal(BowlBadNotation, "errors.unreadable", text=shown(typed.strip()))
    split = found["circled"] or found["split"]
    head = split or rules.synonyms.get(found["head"], found["head"])
    decision = next((name for name in rules.decisions if name.upper() == head.upper()), None)
    if decision and not (split or found["head"].isdigit() or found["leave"]):
        return decision
    shot = _read_head(record, head)
    leave = found["leave"] and read_count(record, 0, found["leave"].split("-")).standing
    foul = shot.foul or bool(found["foul"])
    return Shot(shot.pins, shot.mark, foul, leave or None, bool(split))


def _read_head(record: Record, head: str) -> Shot:
    rules = record.rules
    if head == KRANZ and (kranz := record.kranz()):
        return kranz
    if head in _MARKED_SHOTS:
        return _MARKED_SHOTS[head]
    if head in rules.letters:
        return Shot(rules.letters[head], head)
    if head not in ("X", "/"):
        return read_count(record, 0 if head == "-" else head)
    if not rules.bowling_marks:
        raise record.refusal(BowlIllegalEntry, "errors.not-here", text=head)
    standing, fresh = record.rack
    cleared = rules.step(record.state, Shot(standing)).cleared
    if head == "/" and cleared != SPARE:
        raise record.refusal(BowlIllegalEntry, "errors.no-spare")
    if head == "X" and not fresh and not (rules.late_clear_as_x and cleared == LATE_CLEAR):
        raise record.refusal(BowlIllegalEntry, "errors.no-strike")
    return Shot(standing)
