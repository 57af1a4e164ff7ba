"""Renaming a person, or making two into one."""

from bowlgame.book.storage.store import Book
from bowlgame.book.tables import people
from bowlgame.book.tables.ledger import keeping_closed_years
from bowlgame.match.lineup import clean_name


def rename_person(book: Book, old: str, new: str) -> bool:
    """Returns whether two became one."""
    with book.writing(), keeping_closed_years(book):
        person, other = people.known_person(book, old)[0], people.find_person(book, new)
        if other and other != person:
            people.require_two_apart(book, person, other)
            people.merge(book, person, other)
        people.set_name(book, other or person, clean_name(new))
    return other not in (None, person)
