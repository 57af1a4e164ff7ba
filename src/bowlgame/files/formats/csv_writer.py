"""Writing CSV in which a text stays a text."""

import csv
import io
from collections.abc import Iterable
from functools import lru_cache

from bowlgame.files.cells import FORMULA_STARTS
from bowlgame.text import printable


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    cells = ([guarded(cell) if type(cell) is str else cell for cell in row] for row in rows)
    return csv_of_guarded(cells, separator, "\r\n")


def csv_of_guarded(rows: Iterable[Iterable[object]], separator: str, end: str) -> str:
    """For very many rows, whose maker knows which cells hold users' text."""
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()


@lru_cache(maxsize=4096)
def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula."""
    text = printable(text)
    return "'" + text if text.lstrip("' ").startswith(FORMULA_STARTS) else text
