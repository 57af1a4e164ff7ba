"""The handicap that an average earns."""

from fractions import Fraction

ROUNDINGS = ("down", "nearest", "up")


def handicap(
    average: int | Fraction,
    basis: int,
    percent: Fraction,
    lowest_wins: bool,
    rounding: str = "down",
) -> int:
    """A share of what the average is worse than the basis."""
    behind = average - basis if lowest_wins else basis - average
    share, whole = percent.numerator * max(0, behind), 100 * percent.denominator
    if rounding == "up":
        return -(-share // whole)
    return (2 * share + whole) // (2 * whole) if rounding == "nearest" else share // whole
