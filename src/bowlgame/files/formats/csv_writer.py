"""Writing CSV in which a text stays a text."""

from collections.abc import Iterable

from bowlgame.files.cells import FORMULA_STARTS
from bowlgame.text import printable


def csv_text(text: str | None, separator: str = ",") -> str:
    """One cell. An apostrophe keeps a spreadsheet from taking it for a formula."""
    if not text:
        return ""
    text = printable(text)
    if text.lstrip("' ").startswith(FORMULA_STARTS):
        text = "'" + text
    needs_quotes = any(special in text for special in (separator, ",", ";", '"'))
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def csv_line(values: Iterable[str | float | None], separator: str) -> str:
    cells = (str(v) if isinstance(v, int | float) else csv_text(v, separator) for v in values)
    return separator.join(cells) + "\r\n"
