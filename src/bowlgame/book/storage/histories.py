"""Changing a fact so that another copy of the book can tell who has changed it.

A row's history has a random word for each change. If one copy's history holds all of the other's,
only that copy has changed the fact. If neither does, both have.
"""

import os
from collections.abc import Mapping

from bowlgame.book.storage.store import Book

Values = Mapping[str, object]


def new_word() -> str:
    return os.urandom(6).hex()


def united(*histories: str) -> str:
    return " ".join(dict.fromkeys(" ".join(histories).split()))


def includes(history: str, other: str) -> bool:
    return set(history.split()).issuperset(other.split())


def revise(book: Book, table: str, identity: Values, values: Values) -> bool:
    """Adds the row or changes it, and returns whether anything is different now."""
    row = book.find(table, identity)
    if row is None:
        book.insert(table, {**identity, **values, "history": new_word()})
    elif any(row[column] != value for column, value in values.items()):
        book.update(table, identity, {**values, "history": united(row["history"], new_word())})
    else:
        return False
    return True


def keep(book: Book, table: str, identity: Values, values: Values) -> bool:
    """As `revise`, for a table whose rows can be removed."""
    return revise(book, table, identity, {**values, "removed": False})


def remove(book: Book, table: str, identity: Values) -> bool:
    return bool(book.find(table, identity)) and revise(book, table, identity, {"removed": True})
