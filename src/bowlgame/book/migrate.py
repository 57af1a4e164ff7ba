"""Bringing a book to the newest format."""

import sqlite3
from pathlib import Path

from bowlgame.book.store import Book

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
"""A book of format version n has had the first n."""

APPLICATION_ID = b"Bowl"


def migrate(book: Book, up_to: int | None = None) -> None:
    with book.writing():
        done = book.value("PRAGMA user_version")  # another process may have been quicker
        for version, script in enumerate(MIGRATIONS[done:up_to], done + 1):
            statement = ""
            for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
                statement += line
                if sqlite3.complete_statement(statement):  # executescript would commit
                    book.run(statement)
                    statement = ""
            book.run(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
            book.run(f"PRAGMA user_version = {version}")
