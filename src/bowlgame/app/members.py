"""What a member's personal link leads to."""

from typing import NamedTuple

from bowlgame.app.reminders import reminders
from bowlgame.app.reports import Statement, statement
from bowlgame.app.seasons.cash import cash_report
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import name_today, player_names
from bowlgame.book.tables.seasons.versions import seasons_of_person
from bowlgame.book.tables.terms import load_timeline
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.money.reminder import Reminder
from bowlgame.values.clock import tonight


def people_for_links(book: Book, linked: set[int]) -> dict[int, str]:
    """The members, a league's bowlers, and whoever has a link."""
    members = load_timeline(book).on(tonight()).members
    listed = linked | {
        person for (person,) in book.all("SELECT DISTINCT player FROM version_people")
    }
    return {
        own: name for own, name in player_names(book).items() if name in members or own in listed
    }


class OwnAccount(NamedTuple):
    statement: Statement
    reminders: list[Reminder]
    """The club's, and those of their seasons."""


def own_account(book: Book, person: int, name_then: str, year: int) -> OwnAccount:
    with book.reading():
        name, seasons = name_today(book, person, name_then), seasons_of_person(book, person)
    if not name:
        raise BowlNotFound(Text("web.not-found"))
    in_leagues = (cash_report(book, each.id).reminders for each in seasons if not each.is_removed)
    owed = [own for found in in_leagues for own in found if own.name == name]
    return OwnAccount(statement(book, name, year), [*reminders(book, name), *owed])
