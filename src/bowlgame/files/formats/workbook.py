"""Workbooks (xlsx, xls, ods), unpacked by a child process.

A small workbook can ask the reader for all the memory there is, or crash it. The child is capped,
and its death is an ordinary refusal.
"""

import contextlib
import datetime
import json
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from io import BytesIO
from typing import IO, Any

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.formats.workbook_xml import Merge, merges_of_ods, with_errors_as_text
from bowlgame.limits import (
    MOST_CELLS,
    MOST_CELLS_BEYOND_BYTES,
    MOST_UNPACKED_BYTES,
    MOST_WORKBOOK_MEMORY,
    MOST_WORKBOOK_SECONDS,
)
from bowlgame.locale import Text

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_has_processes = ContextVar("has_processes", default=True)
_DAMAGED, _TOO_LARGE, _TOO_MANY_CELLS, _NO_READER = 1, 3, 4, 5
_REFUSALS = {
    _DAMAGED: "files.bad-workbook",
    _TOO_MANY_CELLS: "files.many-cells",
    _NO_READER: "files.no-workbook-reader",
}


@contextlib.contextmanager
def without_child_process() -> Iterator[None]:
    """For a browser, which has none, and caps the memory of a page by itself."""
    token = _has_processes.set(False)
    try:
        yield
    finally:
        _has_processes.reset(token)


def unpack(workbook: IO[bytes], rows: IO[bytes]) -> None:
    """Writes a line of JSON for each filled sheet (name, hidden) and row (number, cells)."""
    workbook.seek(0)
    run = _in_child_process if _has_processes.get() else _unpack
    if code := run(workbook.read(MOST_UNPACKED_BYTES + 1), rows):
        key = _REFUSALS.get(code, "files.large-workbook")
        raise BowlFileError(Text(key, megabytes=MOST_UNPACKED_BYTES // 10**6, most=MOST_CELLS))


def _in_child_process(data: bytes, rows: IO[bytes]) -> int:
    try:
        return subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=data,
            stdout=rows,
            stderr=subprocess.DEVNULL,
            timeout=MOST_WORKBOOK_SECONDS,
            check=False,
        ).returncode
    except subprocess.TimeoutExpired:
        return _TOO_LARGE


def _unpack(data: bytes, rows: IO[bytes]) -> int:
    try:
        return _write_rows(data, lambda item: rows.write(json.dumps(item).encode() + b"\n"))
    except Exception as error:
        return _TOO_LARGE if isinstance(error, MemoryError) or "limit" in str(error) else _DAMAGED


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _write_rows(data: bytes, write: Callable[[object], int]) -> int:
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        return _NO_READER
    if (size := len(data)) > MOST_UNPACKED_BYTES:
        return _TOO_LARGE
    merges: dict[int, list[Merge]] | None = None
    if data.startswith(SIGNATURES[0]):
        archive = zipfile.ZipFile(BytesIO(data))
        if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED_BYTES:
            return _TOO_LARGE
        if archive.testzip():  # the stated sizes are false
            return _DAMAGED
        data, merges = with_errors_as_text(archive) or data, merges_of_ods(archive)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    written, cells_left = 0, min(MOST_CELLS, size + MOST_CELLS_BEYOND_BYTES)
    for index, about in enumerate(workbook.sheets_metadata):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=merges is None)
        if sheet.height:
            write({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible})
        own = sheet.merged_cell_ranges if merges is None else merges.get(index, [])
        for line, values in _rows(sheet, own):
            if filled := len(values) - values.count(""):
                if (cells_left := cells_left - filled) < 0:
                    return _TOO_MANY_CELLS
                written += write([line, list(map(_as_text, values))])
            if written > MOST_UNPACKED_BYTES:
                return _TOO_LARGE
    return 0


def _rows(sheet: Any, merges: list[Merge]) -> Iterator[tuple[int, list[Any]]]:
    """A name or a date that is merged over several rows stands in each. A number counts once."""
    starting = defaultdict(list)
    for (top, left), (bottom, _) in merges if sheet.height else ():
        starting[top].append((left - sheet.start[1], bottom))
    merged: dict[int, tuple[object, int]] = {}
    for row, values in enumerate(sheet.iter_rows() if sheet.height else ()):
        merged = {column: cell for column, cell in merged.items() if cell[1] >= row}
        if merged and values.count("") < len(values):
            for column, (value, _) in merged.items():
                values[column] = value
        for column, bottom in starting.get(row, ()):
            if 0 <= column < len(values) and _is_label(values[column]):
                merged[column] = values[column], bottom
        yield row + 1, values


def _is_label(value: object) -> bool:
    return isinstance(value, datetime.date) or (
        isinstance(value, str) and len(value) > 1 and not value.isdigit()
    )


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # already lower, or not supported
            resource.setrlimit(resource.RLIMIT_AS, (MOST_WORKBOOK_MEMORY, MOST_WORKBOOK_MEMORY))
    sys.exit(_unpack(sys.stdin.buffer.read(), sys.stdout.buffer))
