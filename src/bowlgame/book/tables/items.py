"""What the book numbers: matches and imports."""

import uuid
from sqlite3 import Row
from typing import NamedTuple

from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import require_apart
from bowlgame.book.tables.years import begin_change
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.values.clock import timestamp

LAST_ID = 2**63 - 1


class Item(NamedTuple):
    id: int
    created: str
    is_void: bool
    is_match: bool


_SELECT = "SELECT id, created, void, id IN (SELECT id FROM matches) FROM items"


def new_item(book: Book, request_id: str | None = None) -> int:
    row = {"uid": str(uuid.uuid4()), "created": timestamp(), "void": 0, "request_id": request_id}
    return book.insert("items", row)


def item_of_request(book: Book, request_id: str | None) -> int | None:
    found: int | None = book.value("SELECT id FROM items WHERE request_id = ?", request_id)
    return found


def find_item(book: Book, number: int) -> Item:
    with book.reading():
        row = book.one(f"{_SELECT} WHERE id = ?", number) if 0 < number <= LAST_ID else None
    if not row:
        raise BowlNotFound(Text("book.no-item", id=number))
    return _item(row)


def newest_items(book: Book, most: int) -> list[Item]:
    return list(map(_item, book.all(f"{_SELECT} ORDER BY id DESC LIMIT ?", most)))


def files_of(book: Book, item: int) -> dict[str, int]:
    """Those of an import, with how many games each gave."""
    rows = book.all("SELECT file, count(*) FROM games WHERE item = ? GROUP BY file", item)
    return dict(map(tuple, rows))


def newest_imports(book: Book, most: int) -> list[Item]:
    sql = f"{_SELECT} WHERE id NOT IN (SELECT id FROM matches) ORDER BY id DESC LIMIT ?"
    return list(map(_item, book.all(sql, most)))


def _item(row: Row) -> Item:
    return Item(row[0], row[1], bool(row[2]), bool(row[3]))


def date_of_match(book: Book, item: int) -> str | None:
    """None for an import."""
    sql = "SELECT date FROM matches JOIN evenings e ON e.id = evening WHERE matches.id = ?"
    date: str | None = book.value(sql, item)
    return date


def set_void(book: Book, number: int, is_void: bool) -> None:
    with book.writing():
        if date := date_of_match(book, find_item(book, number).id):
            begin_change(book, date)
        revise(book, "items", {"id": number}, {"void": is_void})
        if not is_void:
            require_apart(book, number)


def has_items(book: Book) -> bool:
    return bool(book.one("SELECT 1 FROM items"))
