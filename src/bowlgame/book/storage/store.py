"""A connection to the scorebook: its transactions, and its failures as clear errors.

Only SQLite may open the book's file. On POSIX, closing any other handle on it would drop every
lock that this process holds.
"""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bowlgame.bowlexception import BowlBookError, BowlError
from bowlgame.limits import MOST_SECONDS_WAITING
from bowlgame.locale import Text
from bowlgame.match.log import MatchLog

_PAGES_A_STEP = 1000
_COPIES_TRIED = 5
_SETTINGS = (
    "foreign_keys = ON",
    "synchronous = EXTRA",  # also syncs the folder once the journal is gone
    "fullfsync = ON",  # on macOS, a plain sync stops at the drive's cache
    "cache_spill = OFF",  # so that a long import locks readers out only while it commits
)


class BookBusy(BowlBookError):
    """Another program holds a lock. Nothing was changed, so the work can be tried again."""


class BookUnfit(BowlBookError):
    """The file is damaged, foreign or of a newer format."""


_FAILURES = {
    "FULL": (BowlBookError, "book.full"),
    "READONLY": (BowlBookError, "book.read-only"),
    "BUSY": (BookBusy, "book.busy"),
    "LOCKED": (BookBusy, "book.busy"),
    "CANTOPEN": (BowlBookError, "book.cannot-open"),
    "PERM": (BowlBookError, "book.cannot-open"),
    "IOERR": (BowlBookError, "book.io"),
}


def connect(file: Path | None, parameters: str = "") -> sqlite3.Connection:
    """Without a file, a database in memory."""
    # Not `as_uri`, which gives a Windows share a host name that SQLite refuses.
    place = (
        "//" + quote(os.fsencode("/" + file.absolute().as_posix().removeprefix("/")))
        if file
        else ":memory:"
    )
    return sqlite3.connect(
        f"file:{place}?{parameters}",
        uri=True,
        timeout=MOST_SECONDS_WAITING,
        isolation_level=None,
        check_same_thread=False,
    )


def _matching(identity: Mapping[str, object]) -> str:
    return " AND ".join(f"{column} IS ?" for column in identity)


class Book:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.logs: dict[int, tuple[int, MatchLog]] = {}
        """Replayed matches with their revision, so that an entry need not replay all before it."""
        self.changed_results: list[Text] = []
        """The decided fixtures that the latest command has changed."""
        self.replacements = 0
        """How often the book was found restored or migrated."""
        self.is_mid_match = False
        """Whether the program stops between two shots, and will soon be started for the next."""
        self._format: int | None = None
        self._inode: int | None = None
        self._patience: float = MOST_SECONDS_WAITING
        self._take(connection)

    def hold_to_format(self) -> None:
        """From now on, it is an error if another program migrates the book."""
        with self.reading():
            self._format = self.value("PRAGMA user_version")

    def follow_file(self) -> None:
        """From now on, a file that takes this one's place is the book."""
        self._inode = self.path.stat().st_ino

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

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Within a transaction. An error takes back only what this block has changed."""
        self.run("SAVEPOINT trying")
        try:
            yield
        except BowlError:
            self.logs.clear()
            self.run("ROLLBACK TO trying")
            self.run("RELEASE trying")
            raise
        self.run("RELEASE trying")

    def wait_at_most(self, seconds: float) -> None:
        self._patience = seconds
        self.run(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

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

    def find(self, table: str, identity: Mapping[str, object]) -> Any:
        """The row with these values, or None."""
        return self.one(f"SELECT * FROM {table} WHERE {_matching(identity)}", *identity.values())

    def update(
        self, table: str, identity: Mapping[str, object], values: Mapping[str, object]
    ) -> None:
        changes = ", ".join(f"{column} = ?" for column in values)
        sql = f"UPDATE {table} SET {changes} WHERE {_matching(identity)}"
        self.run(sql, *values.values(), *identity.values())

    def copy_to(self, other: "Book") -> None:
        """Replaces all that the other book holds, in one transaction.

        It goes in steps, between which others may write. Each such write starts it again, so after
        a few it holds them up instead.
        """
        steps = count()

        def watch(status: int, remaining: int, total: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise BookBusy(Text("book.busy"))._in_file(self.path)
            if remaining and next(steps) > _COPIES_TRIED * (1 + total // _PAGES_A_STEP):
                raise TimeoutError

        with other.failures():
            try:
                self.db.backup(other.db, pages=_PAGES_A_STEP, progress=watch)
            except TimeoutError:
                self.db.backup(other.db, progress=watch)

    def refusal(self, key: str, /, **values: object) -> BowlBookError:
        return BowlBookError(Text(key, **values))._in_file(self.path)

    def unfit(self, key: str, /, **values: object) -> BookUnfit:
        return BookUnfit(Text(key, **values))._in_file(self.path)

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            kind, key = _FAILURES.get(name, (BookUnfit, "book.damaged"))
            raise kind(Text(key, detail=str(error)))._in_file(self.path) from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with self.failures():
            self._notice_new_file()
            self.db.execute(begin)
            try:
                self._notice_replacement()
                yield
                self.db.execute("COMMIT")
            except BaseException:
                self.logs.clear()
                self.db.rollback()
                raise

    def _take(self, connection: sqlite3.Connection) -> None:
        self.db, self._schema_seen = connection, -1
        self.db.row_factory = sqlite3.Row
        with self.failures():
            for setting in _SETTINGS:
                self.run(f"PRAGMA {setting}")

    def _notice_new_file(self) -> None:
        try:
            inode = self._inode and self.path.stat().st_ino
        except OSError:
            raise self.refusal("book.gone") from None
        if inode != self._inode:
            earlier = self.db
            self._take(connect(self.path))
            self.wait_at_most(self._patience)
            self._inode = inode
            earlier.close()

    def _notice_replacement(self) -> None:
        """Another program may have restored or migrated the book. Both count as a new schema."""
        if (schema := self.value("PRAGMA schema_version")) != self._schema_seen:
            if self._format not in (None, self.value("PRAGMA user_version")):
                raise self.refusal("book.format-changed")
            self.logs.clear()
            self._schema_seen = schema
            self.replacements += 1


def temporary_book(path: Path) -> Book:
    """An empty one in a file that SQLite deletes, so that memory stays flat. `path` names it."""
    book = Book(path, sqlite3.connect("", isolation_level=None, check_same_thread=False))
    book.run("PRAGMA cache_spill = ON")
    return book
