"""Bringing a book to the newest format."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from bowlgame.book.storage.store import Book, connect

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
"""A book of format n has had the first n."""

APPLICATION_ID = int.from_bytes(b"Bowl")


def memory_book(path: Path, version: int | None = None) -> Book:
    book = Book(path, connect(None))
    migrate(book, version)
    return book


def migrate(book: Book, up_to: int | None = None) -> None:
    """All or nothing. Foreign keys are off, or rebuilding a table would empty its children."""
    from bowlgame.book.upgrades import UPGRADES  # which load all that a match needs

    book.run("PRAGMA foreign_keys = OFF")
    try:
        with book.writing():
            done = book.value("PRAGMA user_version")  # another process may have been quicker
            for version, script in enumerate(MIGRATIONS[done:up_to], done + 1):
                for statement in _statements(script):  # executescript would commit
                    book.run(statement)
                book.run(f"PRAGMA application_id = {APPLICATION_ID}")
                book.run(f"PRAGMA user_version = {version}")
            if book.value("PRAGMA user_version") == len(MIGRATIONS):
                for version in range(done + 1, len(MIGRATIONS) + 1):
                    for upgrade in UPGRADES.get(version, ()):
                        upgrade(book)
            require_references(book)
    finally:
        book.run("PRAGMA foreign_keys = ON")


def require_references(book: Book) -> None:
    if orphan := book.one("PRAGMA foreign_key_check"):
        raise book.unfit("book.damaged", detail=f"{orphan['table']} → {orphan['parent']}")


def _statements(script: Path) -> Iterator[str]:
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
