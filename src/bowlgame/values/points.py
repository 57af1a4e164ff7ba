"""Points, which may be halves."""

import re
from fractions import Fraction

from bowlgame.locale import decimal
from bowlgame.values.numbers import shown


def read_fraction(value: object) -> Fraction | None:
    """`2`, `1.5`, `1,5` or `1½`."""
    text = shown(value).strip().replace(",", ".").replace("½", ".5")
    return Fraction(text) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,4})?|\.[0-9]", text) else None


def plain_number(number: Fraction) -> int | float:
    """For JSON, in which a half is exact."""
    return int(number) if number.denominator == 1 else float(number)


class Points(tuple[Fraction, ...]):
    """A fixture's, as a value of a message."""

    def explain(self, lang: str) -> str:
        return " : ".join(points_text(points, lang) for points in self)


def points_text(points: Fraction, lang: str) -> str:
    return decimal(float(points), lang, 2).rstrip("0") if points.denominator > 1 else str(points)
