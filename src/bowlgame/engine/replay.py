"""The moves behind entries that were legal when they were written down."""

from functools import lru_cache
from typing import Any

from bowlgame.bowlexception import BowlError
from bowlgame.engine.entry import enter
from bowlgame.engine.record import Move, Record
from bowlgame.rules.base import Rules, Shot

_Place = dict[str, tuple[Move, "_Place"]]
"""For each entry that was made there: its move, and the place that it leads to."""


@lru_cache(maxsize=32)
def _places(rules: Rules[Any]) -> dict[object, _Place]:
    """They recur in game after game. A game begins at None."""
    return {None: {}}


def replayed(rules: Rules[Any], entries: list[str]) -> list[Move]:
    """The moves behind a total. If they have become unreadable, the total still holds."""
    moves, place = [], _places(rules)[None]
    try:
        for entry in entries:
            move, place = place[entry]
            moves.append(move)
    except KeyError:
        try:
            return _played(rules, entries)
        except BowlError:
            return []
    return moves


def _played(rules: Rules[Any], entries: list[str]) -> list[Move]:
    if rules.is_table:  # one player's shots, each at a full rack
        return [enter(Record(rules), entry)._replace(frame=n) for n, entry in enumerate(entries)]
    record, places = Record(rules), _places(rules)
    place = places[None]
    for entry in entries:
        if entry in place:
            record.apply(place[entry][0].action)
        else:
            move = enter(record, entry)
            leave = move.action.standing if isinstance(move.action, Shot) else None
            key = record.state, record.frame, record.shot, leave
            place[entry] = move, places.setdefault(key, {})
        place = place[entry][1]
    return record.moves
