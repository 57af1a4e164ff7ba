"""Copies of the book."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from bowlgame.book import clock
from bowlgame.book.disk import new_file
from bowlgame.book.store import Book


def back_up(book: Book, given: str) -> Path:
    """Safe while others write. It never replaces a file, and leaves no half-written one."""
    if not book.path.exists():
        raise book.refusal("book.none")
    target = Path(given)
    if target.is_dir() or given.endswith(("/", os.sep)):
        target /= f"scorebook-{clock.now():%Y-%m-%d-%H%M%S}.sqlite"
    with new_file(target) as draft, book.failures(), closing(sqlite3.connect(draft)) as copy:
        book.db.backup(copy)
    return target
