"""A game that is typed in after it was played: its total, or all its shots."""

from typing import NamedTuple

from bowlgame.bowlexception import BowlIllegalEntry
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Move, Record
from bowlgame.locale import Text
from bowlgame.odds.bounds import possible_totals
from bowlgame.rules.variant import Variant
from bowlgame.values.numbers import shown, whole_number


class TypedResult(NamedTuple):
    total: int
    entries: str = ""
    moves: tuple[Move, ...] = ()


def read_result(variant: Variant, text: str) -> TypedResult:
    """A number alone is a total."""
    total = whole_number(text.replace("−", "-"))
    if total is not None:
        if cause := impossible_total(variant, total):
            raise BowlIllegalEntry(cause)
        return TypedResult(total)
    if variant.rules.is_table or not text.strip():
        raise BowlIllegalEntry(Text("files.bad-total", text=shown(text)))
    record = Record(variant.rules)
    read_game(record, text)
    record.require_finished()
    entries = " ".join(map(record.entry_of, record.moves))
    return TypedResult(record.score, entries, tuple(record.moves))


def impossible_total(variant: Variant, total: int) -> Text | None:
    bounds = possible_totals(variant.rules)
    if bounds and not bounds[0] <= total <= bounds[1]:
        return Text("files.impossible-total", total=total, low=bounds[0], high=bounds[1])
    return None
