"""Lines of text as rows of cells."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.detect.header import read_header
from bowlgame.limits import MOST_LINE_CHARACTERS, MOST_LINES_IN_A_CELL
from bowlgame.locale import Text
from bowlgame.text import encoding_of

Row = tuple[int, list[str]]
"""A line number, counted from 1, and the cells."""

Numbered = tuple[int, str]

_SEPARATORS = "\t;,|"
_WHOLE_LINE = "\n"
_SPACES = " "
_CHARACTERS_FOR_SEPARATOR = 4000
_MOST_BARS_IN_A_SHEET = 13
_QUOTED = re.compile(r'"[^"]*"')
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")


def line_blocks(chunks: Iterable[bytes]) -> Iterator[list[str]]:
    """The lines of a text, many at a time. It refuses a binary file and an endless line."""
    decoder, rest, count = None, "", 0
    for chunk in chain(chunks, [b""]):
        is_first = decoder is None
        if decoder is None:
            codec, errors = encoding_of(chunk)
            decoder = io.IncrementalNewlineDecoder(
                codecs.getincrementaldecoder(codec)(errors), True
            )
        text = decoder.decode(chunk, final=not chunk)
        if is_first and len(_CONTROLS.findall(text)) > 3 + len(text) // 30:
            raise BowlFileError(Text("files.binary"))
        *lines, rest = (rest + text).split("\n")
        if max(len(rest), len(lines[0]) if lines else 0) > MOST_LINE_CHARACTERS:
            raise BowlFileError(Text("files.long-line", line=count + 1, most=MOST_LINE_CHARACTERS))
        count += len(lines)
        yield lines
    yield [rest.rstrip("\x1a")]  # DOS ends a file with Ctrl-Z


def find_separator(lines: list[str]) -> str:
    lines = [line[:_CHARACTERS_FOR_SEPARATOR] for line in lines if line.strip()]
    if lines and (told := re.fullmatch(r'"?sep=(.)"?', lines[0].strip(" "), re.IGNORECASE)):
        return told[1]

    def known_columns(separator: str) -> int:
        headers = (read_header(cells) for _, cells in split_rows(lines[:30], separator))
        return next((header.size for header in headers if header and header.size > 1), 0)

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
    numbered: Iterator[Numbered] = enumerate(lines, 1)
    if separator == _SPACES:
        yield from ((number, _spaced_cells(line)) for number, line in numbered)
        return
    unread: deque[Numbered] = deque()
    while True:
        for number, line in _drain(unread) if (is_rereading := bool(unread)) else numbered:
            if '"' not in line:
                yield number, line.split(separator)
            elif cells := _quoted_cells(line, separator):
                yield number, cells
            else:
                break
        else:
            if is_rereading:
                continue
            return
        # A quote is open: a cell of several lines, or a slip that must not swallow later rows.
        cells, not_used = _cells_across_lines(
            number, line, chain(_drain(unread), numbered), separator
        )
        unread.extendleft(reversed(not_used))
        yield number, cells


def _drain(lines: deque[Numbered]) -> Iterator[Numbered]:
    while lines:
        yield lines.popleft()


def _spaced_cells(line: str) -> list[str]:
    """Columns that are lined up with spaces. One space may belong to a title or a name."""
    if "  " in line.strip():
        cells = re.split(" {2,}", line.strip())
        are_run_together = any(re.search("[0-9] [0-9]", cell) for cell in cells)
        if not are_run_together or len(line.split()) > 9:
            return cells
    titles = re.findall(r"[^\W\d]+ [0-9]{1,2}(?!\S)|\S+", line)
    return titles if read_header(titles) else line.split()


def _quoted_cells(text: str, separator: str) -> list[str] | None:
    if separator == _WHOLE_LINE:
        return [text.strip().strip('"')]
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError):
        pass
    try:  # closed quotes with spaces or words after them
        is_closed = text.count('"') % 2 == 0
        return (
            next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            if is_closed
            else None
        )
    except (csv.Error, ValueError):
        return None


def _cells_across_lines(
    number: int, line: str, following: Iterator[Numbered], separator: str
) -> tuple[list[str], list[Numbered]]:
    """The row, and the lines that were looked at but are not part of it."""
    taken: list[Numbered] = []
    width = line.count(separator)

    def lines() -> Iterator[str]:
        yield line + "\n"
        for numbered in following:
            taken.append(numbered)
            yield numbered[1] + "\n"
            if numbered[1].count(separator) >= width > 1:
                return  # another row has begun

    try:
        cells = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError):
        cells = []
    is_slip = not cells and any(
        text.count(separator) >= width for _, text in taken[:MOST_LINES_IN_A_CELL]
    )
    if len(taken) >= MOST_LINES_IN_A_CELL and not is_slip:
        raise BowlFileError(Text("files.long-cell", line=number, most=MOST_LINES_IN_A_CELL))
    return (cells, []) if cells else (line.split(separator), taken)
