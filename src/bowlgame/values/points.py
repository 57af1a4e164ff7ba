"""Points, which may be halves."""

import re
from fractions import Fraction

from bowlgame.values.numbers import shown


def read_fraction(value: object) -> Fraction | None:
    """`2`, `1.5`, `1,5` or `1½`."""
    text = shown(value).strip().replace(",", ".").replace("½", ".5")
    return Fraction(text) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,4})?|\.[0-9]", text) else None


def plain_number(number: Fraction) -> int | float:
    """For JSON, in which a half is exact."""
    return int(number) if number.denominator == 1 else float(number)
