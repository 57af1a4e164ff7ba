"""Renaming a person, or making two into one."""

from bowlgame.book import players
from bowlgame.book.ledger import changing_any_year
from bowlgame.book.store import Book


def rename_person(book: Book, old: str, new: str) -> bool:
    """Returns whether two became one."""
    with changing_any_year(book):
        return players.rename(book, old, new)
