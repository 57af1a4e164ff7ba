"""The dates of one file."""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import islice

from bowlgame.values.dates import Order, readings

_CELLS_TO_CONFIRM = 10_000


class Calendar:
    """The dates of one file, whose clear ones decide how its unclear ones read."""

    def __init__(
        self, order: Order | None, cells_of_column: Callable[[int | None], Iterable[str]]
    ) -> None:
        self._order = order
        self._cells_of_column = cells_of_column
        self._has_looked = order is not None

    def read(self, cell: str, column: int | None) -> list[date]:
        """One date; none if the cell is unreadable; two if nothing decides."""
        found = readings(cell)
        if len(set(found.values())) > 1 and not self._has_looked:
            self._has_looked = True
            self._order = _order_shown(self._cells_of_column(column))
        return [found[self._order]] if self._order in found else sorted(set(found.values()))


def _order_shown(cells: Iterable[str]) -> Order | None:
    def shown(cell: str) -> set[Order | None]:
        found = set() if cell in seen else readings(cell).keys() - {None}
        if len(seen) < _CELLS_TO_CONFIRM:
            seen.add(cell)
        return found if len(found) == 1 else set()

    seen: set[str] = set()
    hints = map(shown, cells)
    orders = next(filter(None, hints), set()).union(*islice(hints, _CELLS_TO_CONFIRM))
    return orders.pop() if len(orders) == 1 else None
