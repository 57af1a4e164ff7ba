"""What a new book was said to be for."""

from bowlgame.book.storage.store import Book


def chosen_uses(book: Book) -> set[str]:
    return {use for (use,) in book.all("SELECT value FROM local_settings WHERE key = 'use'")}


def choose_use(book: Book, use: str) -> None:
    book.insert("local_settings", {"key": "use", "value": use}, "REPLACE")


def has_items(book: Book) -> bool:
    return bool(book.one("SELECT 1 FROM items"))
