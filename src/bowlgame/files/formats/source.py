"""A file or standard input as sheets of rows, which can be read more than once."""

import codecs
import json
import os
import re
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property, partial
from io import BytesIO
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Self

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.formats import workbook
from bowlgame.files.formats.delimited import Row, find_separator, line_blocks, split_rows
from bowlgame.files.formats.structured import refuse_other_formats
from bowlgame.limits import MOST_LINE_CHARACTERS, MOST_PIPED_BYTES
from bowlgame.locale import Text, os_cause
from bowlgame.text import encoding_of, shortened

STANDARD_INPUT = "-"
_LINES_FOR_SEPARATOR = 200
_CHUNK = 1 << 16
_BEYOND_ASCII = bytes(range(128, 256))

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""


class Source:
    def __init__(self, path: str, content: bytes | None = None, encoding: str = "") -> None:
        """With a `content`, the path is only its name."""
        self.path, self._content, self.told_encoding = path, content, encoding
        self._files = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as self._files:
            try:
                self._file = self._open()
                self.is_workbook = next(self.chunks(), b"").startswith(workbook.SIGNATURES)
                if self.is_workbook:
                    rows = self._temporary()
                    workbook.unpack(self._file, rows)
                    self._file = rows
            except (OSError, ValueError) as error:
                raise BowlFileError(os_cause(error)) from None
            self._files = self._files.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._files.close()

    @cached_property
    def encoding(self) -> str:
        return self.told_encoding or encoding_of(self._sample)

    @cached_property
    def _sample(self) -> bytes:
        """The first chunk in which encodings differ."""
        special = (chunk for chunk in self.chunks() if not chunk.isascii())
        return _uncut(next(special, b"") or next(self.chunks(), b""))

    def special_word(self) -> str:
        """One by which a reader can tell whether the encoding is right."""
        text = self._sample.decode(self.encoding, "replace").removeprefix("\ufeff")
        words = re.findall(r"[^\0-\x40]+", text)
        return shortened(next((word for word in words if not word.isascii()), ""))

    def start(self) -> str:
        return next(self.chunks(), b"").decode(self.encoding, "replace").removeprefix("\ufeff")

    def texts(self) -> Iterator[str]:
        return codecs.iterdecode(self.chunks(), self.encoding, "replace")

    def chunks(self, progress: Progress | None = None) -> Iterator[bytes]:
        offset, size = 0, self._file.seek(0, os.SEEK_END)
        while self._file.seek(offset) < size and (chunk := self._file.read(_CHUNK)):
            offset += len(chunk)
            yield chunk
            if progress:
                progress(offset, size)

    def sheet_names(self) -> dict[str, bool]:
        """Those of a workbook's filled sheets, and whether each is hidden."""
        self._file.seek(0)
        lines = (line for line in self._file if line.startswith(b"{")) if self.is_workbook else ()
        return {sheet["name"]: sheet["hidden"] for sheet in map(json.loads, lines)}

    def sheets(
        self, progress: Progress | None = None
    ) -> Iterator[tuple[str | None, Iterator[Row]]]:
        if self.is_workbook:
            for name, rows in groupby(self._workbook_rows(progress), lambda row: row[0]):
                yield name, (row for _, row in rows)
        else:
            refuse_other_formats(self.path, self.start())
            lines = chain.from_iterable(line_blocks(self.chunks(progress), self.encoding))
            head = list(islice(lines, _LINES_FOR_SEPARATOR))
            yield None, split_rows(chain(head, lines), find_separator(head))

    def _workbook_rows(self, progress: Progress | None) -> Iterator[tuple[str, Row]]:
        name, rest = "", b""
        for chunk in self.chunks(progress):
            *lines, rest = (rest + chunk).split(b"\n")
            for item in map(json.loads, lines):
                if isinstance(item, dict):
                    name = item["name"]
                else:
                    yield name, (item[0], item[1])

    def _temporary(self) -> IO[bytes]:
        return self._files.enter_context(tempfile.TemporaryFile())

    def _open(self) -> IO[bytes]:
        if self._content is not None:
            return BytesIO(self._content)
        if self.path == STANDARD_INPUT:
            return self._kept(sys.stdin.buffer) if sys.stdin else self._temporary()
        file = self._files.enter_context(Path(self.path).open("rb"))  # noqa: SIM115
        return file if stat.S_ISREG(os.fstat(file.fileno()).st_mode) else self._kept(file)

    def _kept(self, stream: IO[bytes]) -> IO[bytes]:
        """A copy of a pipe, because a later date may decide how an earlier one reads."""
        copy, first = self._temporary(), stream.read(_CHUNK)
        start = first.decode(self.told_encoding or encoding_of(_uncut(first)), "replace")
        is_table = not first.startswith(workbook.SIGNATURES) and "{" not in start[:2]
        if is_table:
            refuse_other_formats(self.path, start.removeprefix("\ufeff"))
        last_break = 0
        for chunk in chain([first], iter(partial(stream.read, _CHUNK), b"")):
            copy.write(chunk)
            if copy.tell() > MOST_PIPED_BYTES:
                raise BowlFileError(Text("files.long-pipe", megabytes=MOST_PIPED_BYTES // 10**6))
            if b"\n" in chunk or b"\r" in chunk:
                last_break = copy.tell()
            elif is_table and copy.tell() - last_break > 4 * MOST_LINE_CHARACTERS:
                break  # the reader will refuse this line, so its end need not be awaited
        return copy


def _uncut(chunk: bytes) -> bytes:
    """A full chunk may end in the middle of a character."""
    return chunk.rstrip(_BEYOND_ASCII) if len(chunk) == _CHUNK else chunk
