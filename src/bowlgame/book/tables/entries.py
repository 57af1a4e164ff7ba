"""A match's events as the rows of its log, and back."""

from collections.abc import Iterable
from typing import NamedTuple

from bowlgame.engine.entry import enter, read_entry
from bowlgame.engine.spelling import spell_entry
from bowlgame.match.events import End, Event, Fix, Join, Leave, Throw, Undo
from bowlgame.match.fix import before_turn
from bowlgame.match.log import MatchLog


class EntryRow(NamedTuple):
    kind: str
    thrower: int | None = None
    seat: int | None = None
    """For a join, the side."""
    turn: int | None = None
    """For a substitute's join, the seat."""
    text: str = ""
    """The shot or decision; for a fix, the whole turn; for a join, any handicap."""


def row_of(log: MatchLog, event: Event) -> EntryRow:
    """Of the event that comes next, as a shot is spelled by what it faces."""
    match event:
        case Throw(index, player, action):
            seat = log.position.seats[index]
            text = spell_entry(seat.record.rules, seat.record.state, action)
            return EntryRow("shot", player, index, seat.turn, text)
        case Fix(index, player, turn, actions):
            record = before_turn(log.position, log.lineup, index, turn)
            text = " ".join(record.entry_of(record.apply(action)) for action in actions)
            return EntryRow("fix", player, index, turn, text)
        case Join(player, side, carried_on, handicap):
            return EntryRow("join", player, side, carried_on, str(handicap or ""))
        case Undo(own):
            return EntryRow("undo", seat=own)
        case Leave(player):
            return EntryRow("leave", player)
    return EntryRow("end")


def replay(log: MatchLog, rows: Iterable[EntryRow]) -> None:
    """Rows that were taken back are not even read. A spoiled row raises."""
    effective: list[EntryRow] = []
    for row in rows:
        if row.kind != "undo":
            effective.append(row)
            continue
        newest_first = reversed(range(len(effective)))
        del effective[
            next(at for at in newest_first if row.seat in (None, _seat_of(effective[at])))
        ]
    for row in effective:
        log.add(_event_of(log, row))


def _seat_of(row: EntryRow) -> int | None:
    return row.turn if row.kind == "join" else row.seat


def _event_of(log: MatchLog, row: EntryRow) -> Event:
    position = log.position
    if row.kind == "end":
        return End()
    if row.kind == "join":
        side = _one_of(range(len(position.sides) + 1), row.seat)
        carried_on = None if row.turn is None else _one_of(range(len(position.seats)), row.turn)
        return Join(
            _one_of(range(len(log.names)), row.thrower), side, carried_on, int(row.text or 0)
        )
    if row.kind == "leave":
        return Leave(_one_of(position.players_present(), row.thrower))
    index = _one_of(range(len(position.seats)), row.seat)
    seat = position.seats[index]
    player = _one_of(seat.members, row.thrower)
    if row.kind == "shot":
        return Throw(index, player, read_entry(seat.record, row.text))
    turn = _one_of(range(seat.turn + 1), row.turn)
    record = before_turn(position, log.lineup, index, turn)
    return Fix(index, player, turn, tuple(enter(record, word).action for word in row.text.split()))


def _one_of(possible: range | list[int], number: int | None) -> int:
    if number is None or number not in possible:
        raise LookupError(number)
    return number
