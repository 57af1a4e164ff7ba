"""Finding a tournament, and how it stands."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.tournaments.links import all_tournaments, tournament_state
from bowlgame.book.tables.tournaments.loading import Tournament, load_event, load_tournament
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.tournament.play import Play
from bowlgame.tournament.purse import Purse
from bowlgame.values.numbers import shown

__all__ = ["Tournament", "all_tournaments", "load_event", "load_tournament", "tournament_state"]


class Standing(NamedTuple):
    stored: Tournament
    play: Play
    purse: Purse


def standing_of(book: Book, number: int) -> Standing:
    stored = load_tournament(book, number)
    return Standing(stored, play := Play(stored.record), Purse(play))


def tournament_named(book: Book, name: str) -> int | None:
    """The newest that is in use."""
    with book.reading():
        kept = (each for each in all_tournaments(book) if not each.is_removed)
    return next((each.id for each in kept if name_key(each.name) == name_key(name)), None)


def known_tournament(book: Book, name: str) -> Tournament:
    if number := tournament_named(book, name):
        return load_tournament(book, number)
    with book.reading():
        hint = suggestion(name, tuple(each.name for each in all_tournaments(book)))
    raise BowlNotFound(Text("tournament.not-in-book", name=shown(name), hint=hint))
