"""Where the pins stand in a rack, and which ten-pin leaves are splits."""

from functools import cache

_TRIANGLE = ((7, 8, 9, 10), (4, 5, 6), (2, 3), (1,))
_DIAMOND = ((9,), (7, 8), (4, 5, 6), (2, 3), (1,))
_VEE = ((1, 5), (2, 4), (3,))

PIN_ROWS = {10: _TRIANGLE, 9: _DIAMOND, 5: _VEE}
"""The pin numbers of the usual racks by their size, from the back row to the front."""

_COLUMN = {7: 0, 4: 1, 2: 2, 8: 2, 1: 3, 5: 3, 3: 4, 9: 4, 6: 5, 10: 6}
_PIN_AHEAD = {(2, 3): 1, (4, 5): 2, (5, 6): 3, (7, 8): 4, (8, 9): 5, (9, 10): 6}


@cache
def is_split(leave: frozenset[int]) -> bool:
    """USBC rule 2h, for a rack of ten."""
    if 1 in leave or not leave:
        return False
    columns = {_COLUMN[pin] for pin in leave}
    has_gap = len(columns) <= max(columns) - min(columns)
    return has_gap or any(
        leave.issuperset(pair) and ahead not in leave for pair, ahead in _PIN_AHEAD.items()
    )
