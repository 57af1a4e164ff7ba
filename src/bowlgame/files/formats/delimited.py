"""Lines of text as rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.detect.header import read_header
from bowlgame.limits import MOST_LINE_CHARACTERS, MOST_LINES_IN_A_CELL
from bowlgame.locale import Text

Row = tuple[int, list[str]]
"""A line number, counted from 1, and the cells."""


_SEPARATORS = "\t;,|"
_WHOLE_LINE = "\n"
_SPACES = " "
_CHARACTERS_FOR_SEPARATOR = 4000
_MOST_BARS_IN_A_SHEET = 13
_QUOTED = re.compile(r'"[^"]*"')


def line_blocks(chunks: Iterable[bytes], encoding: str) -> Iterator[list[str]]:
    """The lines of a text, many at a time. It refuses an endless line."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    rest, count = "", 0
    for chunk in chain(chunks, [b""]):
        try:
            text = rest + decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            line = count + 1 + chunk.count(b"\n", 0, getattr(error, "start", 0))
            raise BowlFileError(Text("files.not-encoded", line=line, encoding=encoding)) from None
        lines = io.StringIO(text if count else text.removeprefix("\ufeff")).readlines()
        if lines and len(lines[0]) > MOST_LINE_CHARACTERS + 1:
            raise BowlFileError(Text("files.long-line", line=count + 1, most=MOST_LINE_CHARACTERS))
        rest = lines.pop() if lines and not text.endswith("\n") else ""
        count += len(lines)
        yield lines
    yield [rest.rstrip("\x1a")]  # DOS ends a file with Ctrl-Z


def find_separator(lines: list[str]) -> str:
    lines = [line[:_CHARACTERS_FOR_SEPARATOR].rstrip("\n") for line in lines if line.strip()]
    if lines and (told := re.fullmatch(r'"?sep=([^"])"?', lines[0].strip(" "), re.IGNORECASE)):
        return told[1]

    def known_columns(separator: str) -> int:
        split = _spaced_cells if separator == _SPACES else partial(str.split, sep=separator)
        headers = (read_header(split(line)) for line in lines[:30])
        # Frames that are numbered above a game a line do not make it a table.
        known = (
            h
            for h in headers
            if h and (separator != _SPACES or {*h.numbered} != {"numbers"} or h.roles)
        )
        return next((header.size for header in known if header.size > 1), 0)

    best = max(_SEPARATORS, key=known_columns)
    if known_columns(best):
        return best
    bare = [_QUOTED.sub("", line) for line in lines]
    for separator in _SEPARATORS:
        counts = [line.count(separator) for line in bare if separator in line]
        is_frame_border = separator == "|" and 1 < max(counts, default=0) <= _MOST_BARS_IN_A_SHEET
        if (
            2 * len(counts) >= sum(any(map(str.isdigit, line)) for line in bare)
            and counts
            and not is_frame_border
        ):
            return separator
    return _SPACES if known_columns(_SPACES) > 2 else _WHOLE_LINE


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == _SPACES:
        return enumerate(map(_spaced_cells, lines), 1)
    if separator == _WHOLE_LINE:
        return enumerate(([line.strip().strip('"')] for line in lines), 1)
    return _csv_rows(lines, separator)


def _csv_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            if reader.line_num - line >= MOST_LINES_IN_A_CELL:
                raise BowlFileError(Text("files.long-cell", line=line, most=MOST_LINES_IN_A_CELL))
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        is_long = "limit" in str(error) and reader.line_num == line
        key = "files.long-line" if is_long else "files.broken-line"
        raise BowlFileError(Text(key, line=line, most=csv.field_size_limit())) from None


def _spaced_cells(line: str) -> list[str]:
    """Columns that are lined up with spaces. One space may belong to a title or a name."""
    if "  " in line.strip():
        cells = re.split(" {2,}", line.strip())
        are_run_together = any(re.search("[0-9] [0-9]", cell) for cell in cells)
        if not are_run_together or len(line.split()) > 9:
            return cells
    titles = re.findall(r"[^\W\d]+ [0-9]{1,2}(?!\S)|\S+", line)
    return titles if read_header(titles) else line.split()
