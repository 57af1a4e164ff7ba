"""The moves behind entries that were legal when they were written down."""

from functools import lru_cache
from typing import Any

from bowlgame.bowlexception import BowlError
from bowlgame.engine.entry import enter, read_entry
from bowlgame.engine.record import Move, Record
from bowlgame.rules.base import Action, Rules


@lru_cache(maxsize=32)
def _actions_read(rules: Rules[Any]) -> dict[tuple[object, str], Action]:
    """By state and entry, which recur in game after game."""
    return {}


def replayed(rules: Rules[Any], entries: list[str]) -> list[Move]:
    """The moves behind a total. If they have become unreadable, the total still holds."""
    try:
        if rules.is_table:  # one player's shots, each at a full rack
            return [
                enter(Record(rules), entry)._replace(frame=n) for n, entry in enumerate(entries)
            ]
        record, known = Record(rules), _actions_read(rules)
        for entry in entries:
            key = record.state, entry
            if key not in known:
                known[key] = read_entry(record, entry)
            record.apply(known[key])
    except BowlError:
        return []
    return record.moves
