"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from itertools import islice
from typing import Literal

from bowlgame.files.header import words_of

Order = Literal["dmy", "mdy"]

_MONTHS = (
    "jan|januar|january|janner",
    "feb|februar|february",
    "mar|mrz|marz|march|maerz",
    "apr|april",
    "may|mai",
    "jun|june|juni",
    "jul|july|juli",
    "aug|august",
    "sep|sept|september",
    "oct|okt|october|oktober",
    "nov|november",
    "dec|dez|december|dezember",
)
MONTH_NUMBERS = {name: n for n, names in enumerate(_MONTHS, 1) for name in names.split("|")}
_TIME = re.compile(r"(?:[T ,]\s*|(?<=\d)t)\d{1,2}:\d\d.*")
_DOTTED = re.compile(r"\d\.\s?\d+\.\s?\d")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SERIALS = range(20_000, 80_000)
_CELLS_TO_CONFIRM = 10_000


def readings(cell: str) -> dict[Order | None, date]:
    """The dates that a cell can mean: under None where the order is certain, else by order."""
    text = _TIME.sub("", cell.strip()[:80])
    if re.fullmatch(r"\d{5}([.,]\d+)?", text, re.ASCII) and int(text[:5]) in _SERIALS:
        return {None: _SPREADSHEET_EPOCH + timedelta(int(text[:5]))}
    if re.fullmatch(r"(19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    words = words_of(text).split()
    numbers = [word for word in words if word.isdigit()]
    months = [MONTH_NUMBERS[word] for word in words if word in MONTH_NUMBERS]
    candidates: dict[Order | None, tuple[str, int, str]] = {}
    if len(months) == 1 and len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        candidates[None] = year, months[0], day
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        candidates[None] = numbers[0], int(numbers[1]), numbers[2]
    elif len(numbers) == 3:
        first, second, year = numbers
        candidates["dmy"] = year, int(second), first
        candidates["mdy"] = year, int(first), second
    found = {order: read for order, parts in candidates.items() if (read := _date(*parts))}
    if "dmy" in found and _DOTTED.search(text):  # nobody writes the month first with dots
        return {None: found["dmy"]}
    return found


def _date(year: str, month: int, day: str) -> date | None:
    century = {2: 1900 if int(year) > 68 else 2000, 4: 0}.get(len(year))
    try:
        return None if century is None else date(century + int(year), month, int(day))
    except (ValueError, OverflowError):
        return None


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
