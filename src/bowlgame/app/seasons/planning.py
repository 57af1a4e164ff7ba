"""Planning a change to a season before the book is locked, as a large season is slow to read."""

from collections.abc import Callable

from bowlgame.app.commands import Answer, Command, Prepared
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.links import season_state
from bowlgame.locale import Text

Plan = Callable[[Book, list[Text]], Callable[[Book], Answer]]
"""It only reads, adds its doubts to the list, and returns the writing that is left to do."""


def unless_changed(book: Book, season: int, plan: Plan[Answer]) -> Command[Answer]:
    """If the season changes before the lock is taken, the plan is made again."""
    doubts: list[Text] = []
    state, write = season_state(book, season), plan(book, doubts)

    def run(locked: Book) -> Answer:
        if season_state(locked, season) == state:
            return write(locked)
        doubts.clear()
        return plan(locked, doubts)(locked)

    return Prepared(run, doubts)
