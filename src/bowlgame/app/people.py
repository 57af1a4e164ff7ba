"""Renaming a person, or making two into one."""

from bowlgame.book.storage.store import Book
from bowlgame.book.tables import people as players
from bowlgame.book.tables.ledger import changing_any_year


def rename_person(book: Book, old: str, new: str) -> bool:
    """Returns whether two became one."""
    with changing_any_year(book):
        return players.rename(book, old, new)
