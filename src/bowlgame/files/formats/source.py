"""A file or standard input as sheets of rows, which can be read more than once."""

import json
import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from io import BytesIO
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Self

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.formats import workbook
from bowlgame.files.formats.delimited import Row, find_separator, line_blocks, split_rows
from bowlgame.files.formats.structured import structured_format
from bowlgame.limits import MOST_PIPED_BYTES
from bowlgame.locale import Text, os_cause

STANDARD_INPUT = "-"
_LINES_FOR_SEPARATOR = 200
_CHUNK = 1 << 16

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""


class Source:
    def __init__(self, path: str, content: bytes | None = None) -> None:
        """With a `content`, the path is only its name."""
        self.path, self._content = path, content
        self._files = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as self._files:
            try:
                self._file = self._open()
                self.is_workbook = self.start().startswith(workbook.SIGNATURES)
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

    def start(self) -> bytes:
        return next(self.chunks(), b"")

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
            lines = chain.from_iterable(line_blocks(self.chunks(progress)))
            head = list(islice(lines, _LINES_FOR_SEPARATOR))
            if foreign := structured_format(self.path, head):
                raise BowlFileError(Text("files.structured", format=foreign))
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
        copy = self._temporary()

        def copied() -> Iterator[bytes]:
            while chunk := stream.read(_CHUNK):
                copy.write(chunk)
                if copy.tell() > MOST_PIPED_BYTES:
                    raise BowlFileError(
                        Text("files.long-pipe", megabytes=MOST_PIPED_BYTES // 10**6)
                    )
                yield chunk

        chunks = copied()
        first = next(chunks, b"")
        is_text = not first.startswith((*workbook.SIGNATURES, b"{"))
        for _ in line_blocks(chain([first], chunks)) if is_text and first else chunks:
            pass  # Reading text as lines refuses an endless line at once.
        return copy
