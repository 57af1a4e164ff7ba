"""Planning a change to a season before the book is locked, as a large season is slow to read."""

from collections.abc import Callable

from bowlgame.app.commands import Answer, Command, Prepared
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.links import season_state

Plan = Callable[[Book], Callable[[Book], Answer]]
"""It only reads, and returns the writing that is left to do."""


def unless_changed(book: Book, season: int, plan: Plan[Answer]) -> Command[Answer]:
    """If the season changes before the lock is taken, the plan is made again."""
    state, write = season_state(book, season), plan(book)

    def run(locked: Book) -> Answer:
        return (write if season_state(locked, season) == state else plan(locked))(locked)

    return Prepared(run)
