"""Writing a workbook in which a text stays a text, and an amount is a number."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from io import BytesIO

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.limits import MOST_ROWS_WRITTEN
from bowlgame.locale import Text
from bowlgame.text import printable
from bowlgame.values.money import Money

Cell = str | int | Fraction | Money | date | None
MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_WIDTHS = range(11, 41)
_LONGEST_SHEET_NAME = 31
_FIRST_DATE = date(1900, 3, 1)


class Heading(tuple[Cell, ...]):
    """A row in bold."""


def workbook_bytes(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    import xlsxwriter

    with xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True}) as book:
        kinds = {Money: "#,##0.00", date: 14, str: "@", int: "General"}  # 14 is the reader's date
        styles = {
            (kind, is_bold): book.add_format({"num_format": shape, "bold": is_bold})
            for kind, shape in kinds.items()
            for is_bold in (False, True)
        }
        for name, rows in sheets.items():
            sheet, widths = book.add_worksheet(_sheet_name(name, book.sheetnames)), dict[int, int]()
            for line, row in enumerate(rows):
                if line >= MOST_ROWS_WRITTEN:
                    raise BowlLimitExceeded(Text("files.many-rows", most=MOST_ROWS_WRITTEN))
                for column, cell in enumerate(map(_writable, row)):
                    style = styles[type(cell) if type(cell) in kinds else int, type(row) is Heading]
                    if isinstance(cell, date):
                        sheet.write_datetime(line, column, cell, style)
                    elif isinstance(cell, Money):
                        sheet.write_number(line, column, Decimal(cell.cents) / 100, style)
                    elif isinstance(cell, int | Fraction):
                        sheet.write_number(line, column, float(cell), style)
                    elif cell:
                        sheet.write_string(line, column, printable(cell), style)
                        if len(row) > 1:  # a title may run on into the next columns
                            widths[column] = max(widths.get(column, 0), len(cell))
            for column, width in widths.items():
                sheet.set_column(column, column, min(max(width + 2, _WIDTHS[0]), _WIDTHS[-1]))
    return file.getvalue()


def _sheet_name(name: str, taken: Iterable[str]) -> str | None:
    """A workbook allows few names, and numbers a sheet that has none."""
    own = re.sub(r"[][:*?/\\']", " ", printable(name))[:_LONGEST_SHEET_NAME].strip()
    is_taken = own.lower() in ("", "history", *map(str.lower, taken))
    return None if is_taken or re.fullmatch(r"(?i)sheet\d+", own) else own


def _writable(cell: Cell) -> Cell:
    """Excel shows earlier dates as ####, and other programs are a day off."""
    return cell.isoformat() if isinstance(cell, date) and cell < _FIRST_DATE else cell
