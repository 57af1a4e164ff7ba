"""An earlier turn while it is being corrected, shot by shot and with each frame kept apart."""

import contextlib
from itertools import groupby
from typing import NamedTuple

from bowlgame.bowlexception import BowlError, BowlNotFound
from bowlgame.engine.entry import enter
from bowlgame.engine.record import Move, Record
from bowlgame.engine.spelling import has_splits, spell_entry
from bowlgame.locale import Text
from bowlgame.match.fix import before_turn, is_whole_turn, may_stay_open, turn_of
from bowlgame.match.log import MatchLog
from bowlgame.rules.base import KRANZ, Action, Shot
from bowlgame.rules.kegeln.ninepin import KRANZ_LEAVE
from bowlgame.views.boxes import marks_of
from bowlgame.views.keypad import Diagram, Keypad, diagram_of, key_for_leave, keypad_of

Frames = list[list[str]]
"""The entries of a turn, frame by frame."""

_BORDER, _GAP = "|", "?"


class DraftRequest(NamedTuple):
    """What the dialog sends."""

    at: int
    """The selected shot, counted through the turn."""
    shots: str | None = None
    """The draft so far; none when the dialog opens."""
    was: str | None = None
    """The turn as it was then."""
    pick: str = ""
    stays: bool = False
    """Whether the pick only adds a fact, so that the same shot remains selected."""


class Chip(NamedTuple):
    mark: str
    at: int | None
    """None for a shot that has no place now."""
    is_falling: bool = False


class Draft(NamedTuple):
    name: str
    shots: str
    """All of them, also those that do not fit yet: a later change may make them fit again."""
    was: str
    has_changed: bool
    """Whether someone else has changed the turn since the dialog was opened."""
    chips: list[Chip]
    selected: int
    keypad: Keypad
    diagram: Diagram | None
    pins: dict[int, str]
    """For each pin that can be tapped, the entry that it leads to."""
    standing: frozenset[int]
    split: tuple[bool, str] | None
    """Whether the shot is marked as one, and the entry that changes that."""
    falling: list[str]
    """The shots that saving would drop, unless they are only misses."""
    fix: str | None
    """The entry that makes the correction, once it can be made."""


def draft_of(log: MatchLog, seat: int, turn: int, wish: DraftRequest, lang: str) -> Draft:
    """Puts the pick in its place, and asks next for the first shot that no longer fits."""
    position = log.position
    old = turn_of(position, seat, turn) if seat < len(position.seats) else []
    if not old:
        raise BowlNotFound(Text("web.not-found"))
    record = before_turn(position, log.lineup, seat, turn)
    start, original = len(record.moves), _frames(record, [played.move for played in old])
    has_changed = wish.was not in (None, _text(original))
    frames = _read(wish.shots or _text(original))
    if has_changed:
        frames = _carried_over(_read(wish.was or ""), frames, original)
    elif wish.pick:
        _put(record, frames, wish)
    surplus, unplayed = _play(record, frames)
    moves, is_whole = record.moves[start:], is_whole_turn(record, start)
    stays_open = moves and not unplayed and may_stay_open(position, seat, turn, record)
    name, fix = log.names[old[0].player], None
    if _frames(record, moves) != original and (is_whole or stays_open):
        fix = f'fix "{name}" {turn + 1} {" ".join(map(record.entry_of, moves))}'
    chips = []
    for at, (move, mark) in enumerate(zip(moves, marks_of(record, moves, lang), strict=True)):
        chips.append(Chip(mark, at))
        chips += [
            Chip(entry, None, True)
            for entry in surplus.get(move.frame, []) * move.step.closes_frame
        ]
    if not is_whole:
        chips += [Chip(_GAP, len(moves)), *(Chip(entry, None) for entry in unplayed if entry)]
    asks_next = wish.pick and not (wish.stays or is_whole)
    selected = len(moves) if asks_next else min(wish.at, len(moves) - is_whole)
    while len(record.moves) > start + selected:
        record.undo()
    shot = moves[selected].action if selected < len(moves) else None
    dropped = [entry for entries in surplus.values() for entry in entries if entry != _GAP]
    return Draft(
        name,
        _text(frames),
        _text(original),
        has_changed,
        chips,
        selected,
        keypad_of(record, lang),
        diagram_of(record),
        *_facts(record, shot, lang),
        dropped if any(entry != "0" for entry in dropped) else [],
        fix,
    )


def _frames(record: Record, moves: list[Move]) -> Frames:
    return [[*map(record.entry_of, own)] for _, own in groupby(moves, lambda move: move.frame)]


def _text(frames: Frames) -> str:
    return f" {_BORDER} ".join(map(" ".join, frames))


def _read(text: str) -> Frames:
    return [frame.split() for frame in text.split(_BORDER)]


def _carried_over(was: Frames, draft: Frames, now: Frames) -> Frames:
    """If shots were only added meanwhile, the changes so far are kept; else they start again."""
    if not _text(now).startswith(_text(was) + " ") or [*map(len, draft)] != [*map(len, was)]:
        return now
    changed = [own + frame[len(own) :] for frame, own in zip(now, draft, strict=False)]
    return changed + now[len(draft) :]


def _put(record: Record, frames: Frames, wish: DraftRequest) -> None:
    """A count that is picked keeps the leave and the split of the old one, as far as they fit."""
    trial, first = record.copy(), record.frame
    _play(trial, frames)
    while len(trial.moves) > len(record.moves) + wish.at:
        trial.undo()
    place = sum(move.frame == trial.frame for move in trial.moves[len(record.moves) :])
    frames += [[] for _ in range(trial.frame - first + 1 - len(frames))]
    frame, pick = frames[trial.frame - first], wish.pick
    if not wish.stays and frame[place:]:
        leave = "".join(frame[place].partition(":")[1:])
        marked = f"({pick})" if frame[place].startswith("(") else pick
        fitting = (entry for entry in (marked + leave, pick + leave, marked) if _fits(trial, entry))
        pick = next(fitting, pick)
    if frame[place + 1 :] and record.rules.bowling_marks:
        # The shots after a cleared rack were thrown at a new one, and never stand in for the rest.
        was, now = _leaves_a_rest(trial, frame[place]), _leaves_a_rest(trial, pick)
        if now and was is False:
            frame.insert(place + 1, _GAP)
        elif was and not now and frame[place + 1] == _GAP:
            del frame[place + 1]
    frame[place : place + 1] = [pick]


def _leaves_a_rest(record: Record, entry: str) -> bool | None:
    """Whether another shot of the frame follows at the same rack. None if it does not fit."""
    if not _fits(record, entry):
        return None
    move = enter(record.copy(), entry)
    is_cleared = isinstance(move.action, Shot) and move.action.pins == record.rack.standing
    return not (is_cleared or move.step.closes_frame)


def _fits(record: Record, entry: str) -> bool:
    try:
        enter(record.copy(), entry)
    except BowlError:
        return False
    return True


def _play(record: Record, frames: Frames) -> tuple[dict[int, list[str]], list[str]]:
    """What is left over of each frame that has closed, and all from the first gap on.

    In that, an empty text stands for the shot that is asked for.
    """
    start, surplus = len(record.moves), {}
    for index, entries in enumerate(frames):
        later = [entry for frame in frames[index + 1 :] for entry in frame]
        number, is_closed = record.frame, False
        for at, entry in enumerate(entries):
            if is_closed:
                surplus[number] = entries[at:]
                break
            # A leave that no longer fits is no reason to ask for the count again.
            played = next((e for e in (entry, entry.partition(":")[0]) if _fits(record, e)), None)
            if played is None:
                return surplus, ["", *entries[at + 1 :], *later]
            is_closed = enter(record, played).step.closes_frame
        if not is_closed:
            return surplus, ([""] if later else []) + later
        if is_whole_turn(record, start):
            surplus[number] = surplus.get(number, []) + later
            break
    return surplus, []


def _facts(
    record: Record, shot: Action | None, lang: str
) -> tuple[dict[int, str], frozenset[int], tuple[bool, str] | None]:
    """The pins, the standing ones and the split of a `Draft`."""
    standing, pins, split = frozenset[int](), {}, None
    if isinstance(shot, Shot):
        standing = shot.standing or (KRANZ_LEAVE if shot.mark == KRANZ else standing)
        other = spell_entry(record.rules, record.state, shot._replace(split=not shot.split))
        if has_splits(record.rules) and not shot.standing and _fits(record, other):
            split = shot.split, other
    for pin in record.possible_leave() if diagram_of(record) else ():
        with contextlib.suppress(BowlError):
            pins[pin] = key_for_leave(record, standing ^ {pin}, lang).entry
    return pins, standing, split
