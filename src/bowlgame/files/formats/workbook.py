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
from typing import IO

from bowlgame.bowlexception import BowlFileError
from bowlgame.limits import (
    MOST_CELLS,
    MOST_CELLS_BEYOND_BYTES,
    MOST_UNPACKED_BYTES,
    MOST_WORKBOOK_MEMORY,
    MOST_WORKBOOK_SECONDS,
)
from bowlgame.locale import Text

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DAMAGED, _TOO_LARGE, _TOO_MANY_CELLS, _NO_READER = 1, 3, 4, 5
_REFUSALS = {
    _DAMAGED: "files.bad-workbook",
    _TOO_MANY_CELLS: "files.many-cells",
    _NO_READER: "files.no-workbook-reader",
}


def unpack(workbook: IO[bytes], rows: IO[bytes]) -> None:
    """Writes a line of JSON for each sheet (its name) and each row (its number and cells)."""
    workbook.seek(0)
    try:
        code = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=workbook.read(MOST_UNPACKED_BYTES + 1),
            stdout=rows,
            stderr=subprocess.DEVNULL,
            timeout=MOST_WORKBOOK_SECONDS,
            check=False,
        ).returncode
    except subprocess.TimeoutExpired:
        code = _TOO_LARGE
    if code:
        key = _REFUSALS.get(code, "files.large-workbook")
        raise BowlFileError(Text(key, megabytes=MOST_UNPACKED_BYTES // 10**6, most=MOST_CELLS))


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _write_rows(data: bytes) -> int:
    from io import BytesIO

    try:
        from python_calamine import CalamineWorkbook
    except ImportError:
        return _NO_READER
    if (size := len(data)) > MOST_UNPACKED_BYTES:
        return _TOO_LARGE
    if data.startswith(SIGNATURES[0]):
        archive = zipfile.ZipFile(BytesIO(data))
        if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED_BYTES:
            return _TOO_LARGE
        if archive.testzip():  # the stated sizes are false
            return _DAMAGED
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    written, cells_left = 0, min(MOST_CELLS, size + MOST_CELLS_BEYOND_BYTES)
    for index, name in enumerate(workbook.sheet_names):
        print(json.dumps(name))
        sheet = workbook.get_sheet_by_index(index)
        for line, values in enumerate(sheet.iter_rows() if sheet.height else (), 1):
            if filled := len(values) - values.count(""):
                if (cells_left := cells_left - filled) < 0:
                    return _TOO_MANY_CELLS
                written += sys.stdout.write(json.dumps([line, list(map(_as_text, values))]) + "\n")
            if written > MOST_UNPACKED_BYTES:
                return _TOO_LARGE
    return 0


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # already lower, or not supported
            resource.setrlimit(resource.RLIMIT_AS, (MOST_WORKBOOK_MEMORY, MOST_WORKBOOK_MEMORY))
    try:
        sys.exit(_write_rows(sys.stdin.buffer.read()))
    except Exception as error:
        sys.exit(
            _TOO_LARGE if isinstance(error, MemoryError) or "limit" in str(error) else _DAMAGED
        )
