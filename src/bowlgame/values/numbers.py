"""Whole numbers, however a caller or a text spells them."""

import re
from typing import Any

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.limits import MOST_DIGITS
from bowlgame.locale import Text
from bowlgame.text import shortened

_WHOLE = re.compile(r"([-+]?[0-9]+)(?:\.0+)?")


def whole_number(value: Any) -> int | None:
    """The integer that a number equals or a text spells (7, 7.0, "7"), or None."""
    if isinstance(value, str):
        found = _WHOLE.fullmatch(value.strip())
        if found and len(found[1].lstrip("+-")) > MOST_DIGITS:
            raise BowlLimitExceeded(Text("errors.long-number", text=shown(value), most=MOST_DIGITS))
        return int(found[1]) if found else None
    try:
        number = int(value.real)
        return number if number == value else None
    except (AttributeError, TypeError, ValueError, ArithmeticError):
        return None


def shown(value: object) -> str:
    """Any value, short enough for a message."""
    try:
        return shortened(str(value))
    except (ValueError, RecursionError):  # an integer too long, or a list too deep, to print
        return "…"
