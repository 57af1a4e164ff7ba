"""The scorer's controls, worked out on the server: the keys and the pin diagram."""

from typing import NamedTuple

from bowlgame.engine.record import Record
from bowlgame.engine.spelling import leaves_split, spell_entry
from bowlgame.locale import say
from bowlgame.rules.base import GUTTER, KRANZ, Action, Shot
from bowlgame.rules.racks import PIN_ROWS
from bowlgame.views.boxes import decision_word

_DIGITS = "123456789"
_WORDS = {
    "X": "web.strike",
    "/": "web.spare",
    "F": "web.foul",
    GUTTER: "web.gutter",
    KRANZ: "web.kranz",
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
        return Keypad([keys.get(place) for place in record.rules.places], [], [])
    if record.awaits_decision or sum(record.rules.pin_values) > len(_DIGITS) + 1:
        return Keypad(list(keys.values()), [], fouls)
    feat = next((entry for entry, key in keys.items() if key.kind == "feat"), "")
    main = [keys.pop(entry, None) for entry in (*_DIGITS, GUTTER, "0", feat)]
    return Keypad(main, list(keys.values()), fouls)


def _key(record: Record, action: Action, lang: str) -> Key:
    rules = record.rules
    entry = spell_entry(rules, record.state, action)
    word = say(_WORDS[entry], lang) if entry in _WORDS else ""
    if entry == GUTTER and rules.bowling_marks:  # whose sheets say G in German too
        word = say("web.gutter-ball", lang)
    if entry == "F" and rules.volle_shots:
        word = say("web.nullwurf", lang)
    spellings = [entry, *(other for other, name in rules.synonyms.items() if name == entry)]
    hotkeys = " ".join([*spellings, *(["-"] if entry == "0" else [])]).upper()
    if isinstance(action, str):
        face = decision_word(rules, entry, lang)
        is_card, digit = (
            entry.isdigit() and face != entry,
            (f" {entry[1:]}" if len(entry) == 2 and entry[0] == "x" else ""),
        )
        return Key(entry, face, entry if is_card else "", "decision", hotkeys + digit)
    if action.foul or action.mark == GUTTER:
        return Key(entry, word or entry, "", "mishap", hotkeys)
    if entry in _WORDS:
        count = f" {action.pins}" if action.pins < 10 and not action.mark else ""
        return Key(entry, entry, word, "feat", hotkeys + count)
    return Key(entry, entry, str(action.pins) if action.mark else "", "count", hotkeys)


class Diagram(NamedTuple):
    rows: tuple[tuple[int, ...], ...]
    possible: frozenset[int]
    faces: dict[int, int]
    """What each pin shows: its value where they differ, else its number."""


def diagram_of(record: Record) -> Diagram | None:
    rows = PIN_ROWS.get(len(record.rules.pin_values))
    values = dict(enumerate(record.rules.pin_values, 1))
    faces = values if len({*values.values()}) > 1 else {pin: pin for pin in values}
    return (
        Diagram(rows, record.possible_leave(), faces)
        if rows and not record.awaits_decision
        else None
    )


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
