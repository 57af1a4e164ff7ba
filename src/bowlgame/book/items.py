"""What the book numbers: matches and imports."""

import uuid
from typing import NamedTuple

from bowlgame.book.clock import timestamp
from bowlgame.book.players import require_apart
from bowlgame.book.store import Book
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text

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


def find_item(book: Book, number: int) -> Item:
    with book.reading():
        row = book.one(f"{_SELECT} WHERE id = ?", number) if 0 < number <= LAST_ID else None
    if not row:
        raise BowlNotFound(Text("book.no-item", id=number))
    return Item(row[0], row[1], bool(row[2]), bool(row[3]))


def newest_items(book: Book, most: int) -> list[Item]:
    rows = book.all(f"{_SELECT} ORDER BY id DESC LIMIT ?", most)
    return [Item(row[0], row[1], bool(row[2]), bool(row[3])) for row in rows]


def count_items(book: Book) -> int:
    return int(book.value("SELECT count(*) FROM items"))


def set_void(book: Book, number: int, is_void: bool) -> None:
    with book.writing():
        book.run("UPDATE items SET void = ? WHERE id = ?", is_void, find_item(book, number).id)
        if not is_void:
            require_apart(book, number)
