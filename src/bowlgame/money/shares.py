"""Dividing money so that no cent is lost."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import floor


def split(cents: int, weights: Sequence[Fraction | int]) -> list[int]:
    """By the weights, or equally if all are 0. The odd cents go to the largest remainders."""
    weights = weights if any(weights) else [1] * len(weights)
    total = sum(weights)
    exact = [Fraction(cents * weight, total) for weight in weights]
    shares = list(map(floor, exact))
    by_remainder = sorted(range(len(shares)), key=lambda at: shares[at] - exact[at])
    for at in by_remainder[: cents - sum(shares)]:
        shares[at] += 1
    return shares


def by_place(places: Sequence[int], prizes: Sequence[Fraction | int]) -> list[Fraction]:
    """Those who tie add up the prizes of the places that they take, and share them."""
    tied = Counter(places)
    each = {at: Fraction(sum(prizes[at - 1 : at - 1 + count]), count) for at, count in tied.items()}
    return [each[place] for place in places]
