"""Opening the scorebook, its transactions and migrations, and its failures as clear errors."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from bowlgame.bowlexception import BowlBookError
from bowlgame.locale import Text, os_cause
from bowlgame.match.log import MatchLog

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
"""A book of format version n has had the first n."""

_APPLICATION_ID = b"Bowl"
_APPLICATION_ID_AT = 68
_SECONDS_TO_WAIT = 20
_FAILURES = {
    "FULL": "book.full",
    "READONLY": "book.read-only",
    "BUSY": "book.busy",
    "LOCKED": "book.busy",
    "CANTOPEN": "book.cannot-open",
    "PERM": "book.cannot-open",
    "IOERR": "book.io",
}


def now() -> datetime:
    return datetime.now().astimezone()


def timestamp() -> str:
    return now().isoformat(timespec="seconds")


def book_path(given: str | None) -> Path:
    if given:
        return Path(given).expanduser()
    import platformdirs

    return platformdirs.user_data_path("bowlgame", appauthor=False) / "scorebook.sqlite"


class Book:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = connection
        self.db.row_factory = sqlite3.Row
        self.logs: dict[int, tuple[int, MatchLog]] = {}
        """Replayed matches with their revision, so that an entry need not replay all before it."""
        with self._failures():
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

    def migrate(self, up_to: int | None = None) -> None:
        with self.writing():
            done = self.value("PRAGMA user_version")  # another process may have been quicker
            for version, script in enumerate(MIGRATIONS[done:up_to], done + 1):
                statement = ""
                for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
                    statement += line
                    if sqlite3.complete_statement(statement):  # executescript would commit
                        self.run(statement)
                        statement = ""
                self.run(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
                self.run(f"PRAGMA user_version = {version}")

    def back_up(self, given: str) -> Path:
        """Safe while others write. It never replaces a file, and leaves no half-written one."""
        if not self.path.exists():
            raise self.refusal("book.none")
        target = Path(given)
        if target.is_dir() or given.endswith(("/", os.sep)):
            target /= f"scorebook-{now():%Y-%m-%d-%H%M%S}.sqlite"
        with new_file(target) as draft, self._failures(), closing(sqlite3.connect(draft)) as copy:
            self.db.backup(copy)
        return target

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with self._failures():
            self.db.execute(begin)
            try:
                yield
                self.db.execute("COMMIT")
            except BaseException:
                self.logs.clear()
                self.db.rollback()
                raise

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            raise self.refusal(_FAILURES.get(name, "book.damaged"), detail=str(error)) from None


def memory_book(path: Path, version: int | None = None) -> Book:
    book = Book(path, sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))
    book.migrate(version)
    return book


@contextmanager
def open_book(given: str | None, create: bool = False) -> Iterator[Book]:
    """Without `create`, a book that is not there is an empty one that is stored nowhere."""
    path = book_path(given)
    try:
        exists = _holds_a_book(path)
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        connection = None
        if exists or create:
            connection = sqlite3.connect(
                path.absolute(),
                timeout=_SECONDS_TO_WAIT,
                isolation_level=None,
                check_same_thread=False,
            )
    except (OSError, ValueError, sqlite3.Error) as error:
        raise BowlBookError(os_cause(error))._in_file(path) from None
    book = Book(path, connection) if connection else memory_book(path)
    with closing(book.db):
        with book.reading():
            version = book.value("PRAGMA user_version")
            is_ours = book.value("PRAGMA application_id") == int.from_bytes(_APPLICATION_ID)
            if not is_ours and book.one("SELECT 1 FROM sqlite_master"):
                raise book.refusal("book.foreign")
            if version > len(MIGRATIONS):
                raise book.refusal("book.newer", version=version, known=len(MIGRATIONS))
            if (verdict := book.value("PRAGMA quick_check(1)")) != "ok":
                raise book.refusal("book.damaged", detail=" ".join(verdict.split()))
        if version < len(MIGRATIONS):
            book.migrate()
        yield book


def _holds_a_book(path: Path) -> bool:
    """Looks at the header itself, because SQLite may tidy up a file that it merely opens."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return False
    if path.with_name(path.name + "-journal").exists():
        return True  # a write was cut off, and SQLite takes it back
    with path.open("rb") as file:
        header = file.read(_APPLICATION_ID_AT + len(_APPLICATION_ID))
    if header[_APPLICATION_ID_AT:] != _APPLICATION_ID:
        raise BowlBookError(Text("book.foreign"))._in_file(path)
    return True


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """A draft that becomes the target once it is whole."""
    try:
        if target.exists():
            raise BowlBookError(Text("book.exists"))._in_file(target)
        with tempfile.TemporaryDirectory(dir=target.absolute().parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.rename(target)
    except OSError as error:
        raise BowlBookError(os_cause(error))._in_file(target) from None
