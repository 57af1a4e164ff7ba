"""The handicap that an average earns."""

from fractions import Fraction


def handicap(average: int, basis: int, percent: Fraction, lowest_wins: bool) -> int:
    """A share of what the average is worse than the basis."""
    behind = average - basis if lowest_wins else basis - average
    return max(0, percent.numerator * behind // (100 * percent.denominator))
