"""What a workbook's XML says and its reader hides: errors, formulas without a value, merges."""

import re
import zipfile
from collections import defaultdict
from io import BytesIO
from xml.parsers import expat

from bowlgame.files.cells import UNCALCULATED

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first cell and of the last, counted from 0."""

_ODS = "content.xml"
_MARK = UNCALCULATED.encode()
_XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\b[^<>]*) t="e"')
_XLSX_FORMULA = re.compile(
    rb"<c\b(?P<tag>[^<>]*)>\s*<f\b[^<>]*(?:/>|>[^<>]*</f>)\s*"
    rb"(?:<v\s*/>|<v>(?P<value>[^<>]*)</v>)?\s*</c>"
)
_XLSX_TYPE = re.compile(rb' t="\w+"')
_ODS_ERROR = re.compile(rb'<table:table-cell[^<>]* calcext:value-type="error"[^<>]*(?<!/)>')
_ODS_FORMULA = re.compile(
    rb"<table:table-cell(?![^<>]* office:value-type=)(?=[^<>]* table:formula=)(?=[^<>]*/>)"
)


def with_errors_as_text(archive: zipfile.ZipFile) -> bytes | None:
    """The reader gives them as empty cells, which would pass for games that were not played."""
    names, changed = archive.namelist(), {}
    # A program that cannot calculate stores 0, and asks the spreadsheet to do it.
    is_stale = "xl/workbook.xml" in names and b"fullCalcOnLoad" in archive.read("xl/workbook.xml")
    for name in names:
        if name == _ODS or name.startswith("xl/worksheets/"):
            xml = archive.read(name)
            if (new := _marked_ods(xml) if name == _ODS else _marked_xlsx(xml, is_stale)) != xml:
                changed[name] = new
    if not changed:
        return None
    with zipfile.ZipFile(copy := BytesIO(), "w") as written:
        for name in names:
            written.writestr(name, changed.get(name) or archive.read(name))
    return copy.getvalue()


def _marked_xlsx(xml: bytes, is_stale: bool) -> bytes:
    def marked(cell: re.Match[bytes]) -> bytes:
        is_blank = not cell["value"] and b' t="str"' not in cell["tag"]
        if is_blank or (is_stale and cell["value"] == b"0"):
            return b'<c%s t="str"><v>%s</v></c>' % (_XLSX_TYPE.sub(b"", cell["tag"]), _MARK)
        return cell[0]

    xml = _XLSX_FORMULA.sub(marked, xml) if b"<f" in xml else xml
    return _XLSX_ERROR.sub(rb'\1 t="str"', xml) if b' t="e"' in xml else xml


def _marked_ods(xml: bytes) -> bytes:
    text_cell = b'<table:table-cell office:value-type="string"'

    def with_its_text(cell: re.Match[bytes]) -> bytes:
        return text_cell + b"".join(re.findall(rb' table:number-[\w-]+="\d+"', cell[0])) + b">"

    xml = _ODS_ERROR.sub(with_its_text, xml)
    return _ODS_FORMULA.sub(text_cell + b' office:string-value="%s"' % _MARK, xml)


def merges_of_ods(archive: zipfile.ZipFile) -> dict[int, list[Merge]] | None:
    """By the sheet's number. None for another kind of workbook, whose merges calamine knows."""
    if _ODS not in archive.namelist():
        return None
    xml = archive.read(_ODS)
    merges, sheet, row, rows, column = defaultdict(list), -1, 0, 0, 0

    def on_element(name: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, rows, column
        if name == "table:table":
            sheet, rows = sheet + 1, 0
        elif name == "table:table-row":
            row, column = rows, 0
            rows += int(attributes.get("table:number-rows-repeated", 1))
        elif name in ("table:table-cell", "table:covered-table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges[sheet].append(((row, column), (row + height - 1, column)))
            column += int(attributes.get("table:number-columns-repeated", 1))

    if b"number-rows-spanned" in xml:
        parser = expat.ParserCreate()
        parser.StartElementHandler = on_element
        parser.Parse(xml, True)
    return merges
