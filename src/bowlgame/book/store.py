"""A connection to the scorebook: its transactions, and its failures as clear errors."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bowlgame.bowlexception import BowlBookError
from bowlgame.locale import Text
from bowlgame.match.log import MatchLog

_FAILURES = {
    "FULL": "book.full",
    "READONLY": "book.read-only",
    "BUSY": "book.busy",
    "LOCKED": "book.busy",
    "CANTOPEN": "book.cannot-open",
    "PERM": "book.cannot-open",
    "IOERR": "book.io",
}


class Book:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = connection
        self.db.row_factory = sqlite3.Row
        self.logs: dict[int, tuple[int, MatchLog]] = {}
        """Replayed matches with their revision, so that an entry need not replay all before it."""
        with self.failures():
            self.db.execute("PRAGMA foreign_keys = ON")
            self.db.execute("PRAGMA synchronous = EXTRA")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent view. Keep it short: writers wait for it."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and on the disk when the block has ended."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def all(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self.db.execute(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return self.db.execute(sql, values).fetchone()

    def value(self, sql: str, *values: object) -> Any:
        row = self.one(sql, *values)
        return row and row[0]

    def run(self, sql: str, *values: object) -> None:
        self.db.execute(sql, values)

    def insert(self, table: str, row: Mapping[str, object], verb: str = "INSERT") -> int:
        """The table and the columns are the program's own words, never a user's."""
        sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.db.execute(sql, tuple(row.values())).lastrowid or 0

    def refusal(self, key: str, /, **values: object) -> BowlBookError:
        return BowlBookError(Text(key, **values))._in_file(self.path)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with self.failures():
            self.db.execute(begin)
            try:
                yield
                self.db.execute("COMMIT")
            except BaseException:
                self.logs.clear()
                self.db.rollback()
                raise

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            raise self.refusal(_FAILURES.get(name, "book.damaged"), detail=str(error)) from None
