"""The figures of a tournament, from the text of a cell or a field."""

import re
from fractions import Fraction

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.cells import plain
from bowlgame.files.judge import number_in
from bowlgame.league.recap import highest_total
from bowlgame.limits import MOST_LIST_ITEMS
from bowlgame.locale import Text
from bowlgame.rules.variant import Variant
from bowlgame.values.numbers import shown


def read_pins(game: Variant, cell: str) -> int | None:
    if (text := plain(cell)) in ("", "-", "–"):
        return None
    pins, most = number_in(text), highest_total(game)
    if pins is None or not 0 <= pins <= most:
        raise BowlBadOption(Text("tournament.bad-score", text=shown(text), most=most))
    return pins


def read_roll_off(game: Variant, cell: str) -> tuple[int, ...]:
    """One count for each round of it."""
    counts = (
        read_pins(game, word) for word in re.split(r"[\s,;/]+", plain(cell))[:MOST_LIST_ITEMS]
    )
    return tuple(count for count in counts if count is not None)


def read_average(cell: str) -> Fraction | None:
    """A spreadsheet's formula may leave many decimals. A 0 is no average."""
    if (text := plain(cell)) in ("", "-", "–"):
        return None
    if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,20})?", text):
        raise BowlBadOption(Text("league.bad-number", text=shown(text)))
    return Fraction(text.replace(",", ".")) or None
