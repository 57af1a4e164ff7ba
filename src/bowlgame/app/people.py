"""Renaming a person, or making two into one."""

from contextlib import ExitStack, closing
from functools import partial

from bowlgame.app.commands import Command, Prepared
from bowlgame.book.storage.file import copy_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import people
from bowlgame.book.tables.ledger import keeping_closed_years
from bowlgame.book.tables.people import find_person
from bowlgame.book.tables.seasons.records import noting_results
from bowlgame.book.tables.seasons.versions import seasons_of_person
from bowlgame.book.tables.years import last_closed_year
from bowlgame.match.lineup import clean_name


class Rename(Command[bool], frozen=True):
    """If the new name is somebody's, the two become one. The answer says whether they did."""

    is_long = True
    old: str
    new: str

    def prepare(self, book: Book) -> Command[bool]:
        """A merge must leave closed years as they are, which takes long to find out."""
        with book.reading():
            closed, (person, other) = last_closed_year(book), self._both(book)
            first = people.first_year_of(book, person) if other != person else None
        if first and first <= closed:
            with closing((copy := copy_of(book)).db), copy.writing():
                self._rename(copy, audited=0)
        return Prepared(partial(self._rename, audited=closed))

    def _rename(self, book: Book, audited: int) -> bool:
        person, other = self._both(book)
        if other != person:
            people.require_two_apart(book, person, other)
            with ExitStack() as watching:
                if last_closed_year(book) != audited:
                    watching.enter_context(keeping_closed_years(book))
                for season in seasons_of_person(book, person):
                    watching.enter_context(noting_results(book, season.id, book.changed_results))
                people.merge(book, person, other)
        if people.load_person(book, other).name != clean_name(self.new):
            people.set_name(book, other, clean_name(self.new))
        return other != person

    def _both(self, book: Book) -> tuple[int, int]:
        """The person, and whoever has the new name or else that person again."""
        other = people.find_person(book, clean_name(self.new))
        if other and people.find_person(book, self.old, also_former=True) == other:
            return other, other  # it has been done before
        person, _ = people.known_person(book, self.old)
        return person, other or person


def names_in(book: Book, text: str) -> list[str]:
    """A line each, or in one line with commas, unless the book knows "Roth, Anna" as one."""
    if "\n" not in text.strip() and not find_person(book, text):
        text = text.replace(",", "\n")
    return [name for name in text.splitlines() if name.strip()]


def people_gone(book: Book, names: dict[int, str]) -> set[int]:
    """Of these ids, each with the name that it once had."""
    return {person for person, name in names.items() if not people.name_today(book, person, name)}
