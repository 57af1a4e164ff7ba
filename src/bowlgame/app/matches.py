"""Matches at the lane: starting one, entering, and finding it again."""

from contextlib import AbstractContextManager, nullcontext
from datetime import date
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import matches
from bowlgame.book.tables.evenings import record_of
from bowlgame.book.tables.items import LAST_ID, find_item
from bowlgame.book.tables.matches import find_matches, load_match, load_summaries, seat_revision
from bowlgame.book.tables.people import regulars
from bowlgame.book.tables.seasons.links import link_of
from bowlgame.book.tables.terms import has_own_fines, load_timeline
from bowlgame.book.tables.tournaments.links import stage_link_of
from bowlgame.bowlexception import BowlMatchError, BowlNotFound
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.lineup import Lineup, read_lane
from bowlgame.match.log import MatchLog
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key
from bowlgame.values.clock import tonight

__all__ = ["has_own_fines", "link_of", "load_match", "seat_revision", "stage_link_of"]


class StartMatch(Command[StoredMatch], frozen=True):
    """This and `Enter` keep their `request_id` for good, as the HTTP API promises."""

    variant: Variant
    names: list[str]
    lineup: Lineup
    lane: str = FIRST_LANE
    day: date | None = None
    request_id: str | None = None

    def run(self, book: Book) -> StoredMatch:
        setup, day = (self.variant, self.names, self.lineup), str(self.day or tonight())
        return matches.start_match(book, *setup, read_lane(self.lane), self.request_id, day)


class Enter(Command[StoredMatch], frozen=True):
    match: int
    entry: str | int
    revision: int
    """The one that the scorer saw."""
    seat: int | None = None
    request_id: str | None = None
    refuses_void: bool = False
    """A program may correct a void match. A scorer who taps on has missed that it is void."""

    def run(self, book: Book) -> StoredMatch:
        if self.refuses_void and find_item(book, self.match).is_void:
            raise BowlMatchError(Text("web.is-void"))
        enter = partial(
            matches.enter, book, self.match, self.entry, self.revision, self.request_id, self.seat
        )
        if not (link := link_of(book, min(abs(self.match), LAST_ID))):
            with noting_in_tournament(book, self.match):
                return enter()
        from bowlgame.app.seasons.lane import enter_in_fixture  # slow to load

        return enter_in_fixture(book, link, enter)


def noting_in_tournament(book: Book, match: int) -> AbstractContextManager[None]:
    """Only a finished game counts there, so a match without one can change no result."""
    link = stage_link_of(book, min(abs(match), LAST_ID))
    if not (link and book.find("games", {"item": match})):
        return nullcontext()
    from bowlgame.book.tables.tournaments.keeping import noting_consequences  # slow to load

    return noting_consequences(book, link.tournament)


class DiscardIfEmpty(Command[bool], frozen=True):
    match: int

    def run(self, book: Book) -> bool:
        return matches.discard_if_empty(book, self.match)


class ShowChances(Command[None], frozen=True):
    match: int
    on: bool

    def run(self, book: Book) -> None:
        matches.show_chances(book, self.match, self.on)


def match_to_resume(book: Book, match: int | None) -> StoredMatch:
    """Without a number, the latest that is open."""
    with book.reading():
        found = find_matches(book, 1, only_open=True) if match is None else [match]
        if not found:
            raise BowlNotFound(Text("book.nothing-open"))
        return load_match(book, found[0])


def latest_matches(book: Book, most: int, before: int | None = None) -> list[StoredMatch]:
    return load_summaries(book, find_matches(book, most, LAST_ID if before is None else before))


def match_on_lane(book: Book, lane: str) -> StoredMatch | None:
    match = matches.match_on(book, lane)
    return None if match is None else load_match(book, match)


def lanes_in_use(book: Book) -> list[str]:
    return list(dict.fromkeys(map(read_lane, matches.lanes_in_use(book))))


class Candidates(NamedTuple):
    """Who might play the next match on a lane."""

    before: MatchLog | None
    """Tonight's latest match there."""
    marks: dict[str, str]
    known: list[str]


def candidates(book: Book, lane: str) -> Candidates:
    before = (load_match(book, m) for m in find_matches(book, 1, lane=lane, no_fixtures=True))
    log = next((match.log for match in before if match.date == tonight()), None)
    members = load_timeline(book).on(tonight()).members
    known = sorted(members.union(regulars(book, MOST_PLAYERS)), key=name_key)
    return Candidates(log, record_of(book, tonight()).marks, known)
