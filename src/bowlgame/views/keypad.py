"""The scorer's controls, worked out on the server: keys, the pin diagram, a turn being fixed."""

import contextlib
from itertools import takewhile
from typing import NamedTuple

from bowlgame.bowlexception import BowlError, BowlNotFound
from bowlgame.engine.entry import enter
from bowlgame.engine.record import Record
from bowlgame.engine.spelling import leaves_split, spell_entry
from bowlgame.locale import Text, say
from bowlgame.match.fix import before_turn, is_whole_turn, may_stay_open, turn_of
from bowlgame.match.log import MatchLog
from bowlgame.rules.base import GUTTER, KRANZ, Action, Shot
from bowlgame.rules.kegeln.hausnummer import PLACES
from bowlgame.rules.kegeln.target import STOP
from bowlgame.rules.racks import PIN_ROWS
from bowlgame.views.boxes import marks_of

_DIGITS = "123456789"
_WORDS = {
    "X": "web.strike",
    "/": "web.spare",
    "F": "web.foul",
    GUTTER: "web.gutter",
    KRANZ: "web.kranz",
    STOP: "web.stop",
    **{place: f"sheet.place-{place}" for place in PLACES},
}


class Key(NamedTuple):
    entry: str
    face: str
    word: str
    kind: str
    """count, feat, mishap or decision."""
    hotkeys: str


class Keypad(NamedTuple):
    main: list[Key | None]
    """None keeps a place free, so that each digit stays under the same thumb."""
    extra: list[Key]
    fouls: list[Key]
    """Fouls whose pins count, which would double the keypad."""


def keypad_of(record: Record, lang: str) -> Keypad:
    actions = record.actions
    keys = {key.entry: key for key in (_key(record, action, lang) for action in actions)}
    fouls = [keys.pop(entry) for entry in list(keys) if entry.endswith("F") and entry != "F"]
    if record.awaits_decision and record.rules.sheet_style == "places":
        return Keypad([keys.get(place) for place in PLACES], [], [])
    if record.awaits_decision or sum(record.rules.pin_values) > len(_DIGITS) + 1:
        return Keypad(list(keys.values()), [], fouls)
    feat = next((entry for entry, key in keys.items() if key.kind == "feat"), "")
    main = [keys.pop(entry, None) for entry in (*_DIGITS, GUTTER, "0", feat)]
    return Keypad(main, list(keys.values()), fouls)


def _key(record: Record, action: Action, lang: str) -> Key:
    rules = record.rules
    entry = spell_entry(rules, record.state, action)
    word = say(_WORDS[entry], lang) if entry in _WORDS else ""
    spellings = [entry, *(other for other, name in rules.synonyms.items() if name == entry)]
    hotkeys = " ".join([*spellings, *["-"] * (entry == "0")]).upper()
    if isinstance(action, str):
        return Key(entry, word or entry, "", "decision", hotkeys)
    if action.foul or action.mark == GUTTER:
        return Key(entry, word or entry, "", "mishap", hotkeys)
    if entry in _WORDS:
        count = "" if action.mark else f" {action.pins}" * (action.pins < 10)
        return Key(entry, entry, word, "feat", hotkeys + count)
    return Key(entry, entry, str(action.pins) if action.mark else "", "count", hotkeys)


class Diagram(NamedTuple):
    rows: tuple[tuple[int, ...], ...]
    possible: frozenset[int]


def diagram_of(record: Record) -> Diagram | None:
    rows = PIN_ROWS.get(len(record.rules.pin_values))
    return Diagram(rows, record.possible_leave()) if rows and not record.awaits_decision else None


def key_for_leave(record: Record, leave: frozenset[int], lang: str) -> Key:
    """The shot that leaves these pins. It raises if none does."""
    values = record.rules.pin_values
    left = sum(value for pin, value in enumerate(values, 1) if pin in leave)
    move = record.apply(Shot(max(0, record.rack.standing - left), standing=leave))
    record.undo()
    assert isinstance(move.action, Shot)
    key = _key(record, move.action._replace(standing=None), lang)
    is_split = leaves_split(record.rules, move.before, move.action)
    word = say("web.split", lang) if is_split else key.word
    return key._replace(entry=record.entry_of(move), word=word)


class Draft(NamedTuple):
    """An earlier turn while it is being corrected."""

    name: str
    entries: list[str]
    """All of them, also those that do not fit yet: a later change may make them fit again."""
    marks: list[str]
    """Those that fit."""
    selected: int
    keypad: Keypad
    is_whole: bool
    fix: str | None
    """The entry that makes the correction, once it can be made."""


def draft_of(
    log: MatchLog, seat: int, turn: int, typed: list[str] | None, at: int, pick: str, lang: str
) -> Draft:
    """Puts `pick` in the place `at`, and asks next for the first shot that no longer fits."""
    position = log.position
    old = turn_of(position, seat, turn) if seat < len(position.seats) else []
    if not old:
        raise BowlNotFound(Text("web.not-found"))
    record = before_turn(position, log.lineup, seat, turn)
    start = len(record.moves)
    original = [record.entry_of(played.move) for played in old]
    entries = list(original if typed is None else typed)
    if pick:
        entries[at : at + 1] = [pick]
    with contextlib.suppress(BowlError):
        for entry in takewhile(lambda _: not is_whole_turn(record, start), entries):
            enter(record, entry)
    moves, is_whole = record.moves[start:], is_whole_turn(record, start)
    fitting = [record.entry_of(move) for move in moves]
    stays_open = len(moves) == len(entries) > 0 and may_stay_open(position, seat, turn, record)
    name, fix = log.names[old[0].player], None
    if fitting != original and (is_whole or stays_open):
        fix = f'fix "{name}" {turn + 1} {" ".join(fitting)}'
    selected = len(moves) if pick and not is_whole else min(at, len(moves) - is_whole)
    while len(record.moves) > start + selected:
        record.undo()
    marks = list(marks_of(record, moves, lang))
    return Draft(name, entries, marks, selected, keypad_of(record, lang), is_whole, fix)
