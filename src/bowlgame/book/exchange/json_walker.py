"""Walking through a JSON text that is too long to hold. `json` reads each value of it."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

_FILLED = re.compile(r"[^ \t\r\n\ufeff]")
_decode = json.JSONDecoder().raw_decode


class JsonWalker:
    """It raises `ValueError` for what is no JSON."""

    def __init__(self, texts: Iterator[str]) -> None:
        self._texts, self._text, self._at = texts, "", 0

    def each_key(self) -> Iterator[Any]:
        """Of the object that comes next. The caller reads each one's value."""
        for _ in self._members("{", "}"):
            key = self.value()
            self._take(":")
            yield key

    def each_value(self) -> Iterator[Any]:
        """Of the array that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def value(self) -> Any:
        self.next_sign()
        chunks = 1
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if not self._read(chunks := 2 * chunks):
                    raise ValueError(error.msg) from None
                continue
            if end < len(self._text) or not self._read(1):  # a number may go on
                self._at = end
                return value

    def next_sign(self) -> str:
        """Nothing at the end."""
        while not (found := _FILLED.search(self._text, self._at)):
            if not self._read(1):
                return ""
        self._at = found.start()
        return found[0]

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.next_sign() == closing:
            self._take(closing)
            return
        yield
        while self._take(",", closing) == ",":
            yield

    def _take(self, *signs: str) -> str:
        if (sign := self.next_sign()) not in signs:
            raise ValueError(f"Expecting {' or '.join(signs)}")
        self._at += 1
        return sign

    def _read(self, chunks: int) -> bool:
        if more := "".join(islice(filter(None, self._texts), chunks)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
