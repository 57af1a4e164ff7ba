"""An evening: who is there, its prices, and what its pages show."""

from datetime import date
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.terms import require_member
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import history
from bowlgame.book.tables.evenings import (
    evening_after,
    evening_id,
    latest_evening,
    load_evening,
    record_of,
    set_mark,
)
from bowlgame.book.tables.lines import lines_between, note_absence
from bowlgame.book.tables.matches import load_summaries
from bowlgame.book.tables.people import known_person, person_id, regulars
from bowlgame.book.tables.results import imported_on
from bowlgame.book.tables.terms import hold_terms, load_timeline
from bowlgame.club.evening import Evening, Presence
from bowlgame.club.terms import Held, Price, Terms
from bowlgame.limits import MOST_PLAYERS
from bowlgame.match.lineup import clean_name
from bowlgame.match.stored import StoredMatch
from bowlgame.model.line import Line
from bowlgame.model.result import Result
from bowlgame.text import name_key
from bowlgame.values.money import Money

_MOST_IMPORTED_SHOWN = 500


class MarkAttendance(Command[None], frozen=True):
    day: date
    marks: dict[str, Presence | None]
    """None takes the mark away. A new name that is present is a new guest."""
    clears_others: bool = False

    def run(self, book: Book) -> None:
        day = str(self.day)
        record, terms = record_of(book, day), load_timeline(book).on(day)
        cleared = dict.fromkeys(record.marks if self.clears_others else ())
        for given, presence in (cleared | self.marks).items():
            if presence == "present":
                set_mark(book, day, person_id(book, clean_name(given)), presence)
                continue
            person, name = known_person(book, given)
            if presence == "unexcused":
                require_member(terms, name, day)
            if presence and name in terms.members and name not in record.entrants():
                note_absence(book, day, name)
                record = record_of(book, day)
            # Members are absent anyway, and a mark would make an evening of an empty day.
            is_needless = presence == "absent" and name not in record.players()
            set_mark(book, day, person, None if is_needless else presence)


class SetEveningPrices(Command[None], frozen=True):
    """New evenings take them over, but a later one that is in the book keeps its own."""

    day: date
    prices: dict[str, Money]

    def run(self, book: Book) -> None:
        day = str(self.day)
        evening_id(book, day)
        held: Held = {("prices", key): Price(key, amount) for key, amount in self.prices.items()}
        wanted = {day: held}
        if later := evening_after(book, day):
            wanted[later] = load_timeline(book).on(later).held(held)
        hold_terms(book, wanted)


def evening_on(book: Book, day: str | None) -> Evening:
    """Without a day, the latest."""
    with book.reading():
        return load_evening(book, day or latest_evening(book))


class Overview(NamedTuple):
    evening: Evening
    matches: list[StoredMatch]
    """The void ones too."""
    imported: list[Result]


def overview(book: Book, day: str) -> Overview:
    matches = load_summaries(book, history.matches_on(book, day))
    return Overview(load_evening(book, day), matches, imported_on(book, day, _MOST_IMPORTED_SHOWN))


class Surroundings(NamedTuple):
    terms: Terms
    earlier: str | None
    later: str | None


def surroundings(book: Book, day: str) -> Surroundings:
    terms = load_timeline(book).on(day)
    return Surroundings(terms, history.day_before(book, day), history.day_after(book, day))


class Attendance(NamedTuple):
    terms: Terms
    presences: dict[str, str]
    """As the ticks show them. Whoever has played and is unticked has gone home."""
    counted: set[str]
    """Those who were there whatever their tick says."""
    guests: list[str]


def attendance(book: Book, day: str) -> Attendance:
    evening, record = load_evening(book, day), record_of(book, day)
    there = {bill.name: "present" for bill in evening.present}
    names = sorted(evening.terms.members | there.keys(), key=name_key)
    presences = {name: record.marks.get(name) or there.get(name, "absent") for name in names}
    guests = [name for name in regulars(book, MOST_PLAYERS) if name not in presences]
    return Attendance(evening.terms, presences, record.players(), guests)


class Fines(NamedTuple):
    terms: Terms
    people: list[str]
    others: list[str]
    """The members who are not there."""
    fines: list[Line]
    """The latest first."""


def fines(book: Book, day: str) -> Fines:
    evening = load_evening(book, day)
    people = likely_players(evening)
    others = sorted(evening.terms.members.difference(people), key=name_key)
    given = [line for line in lines_between(book, day, day) if line.kind == "fine"]
    return Fines(evening.terms, people, others, given[::-1])


def likely_players(evening: Evening) -> list[str]:
    """Those who were there, or else all members."""
    return sorted([bill.name for bill in evening.present] or evening.terms.members, key=name_key)
