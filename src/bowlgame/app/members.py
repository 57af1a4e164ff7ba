"""What a member's personal link leads to."""

from typing import NamedTuple

from bowlgame.app.reminders import reminders
from bowlgame.app.reports import Statement, statement
from bowlgame.app.seasons.cash import cash_report
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import player_names
from bowlgame.book.tables.seasons.versions import seasons_of_person
from bowlgame.book.tables.terms import load_timeline
from bowlgame.bowlexception import BowlNotFound
from bowlgame.locale import Text
from bowlgame.money.reminder import Reminder
from bowlgame.text import name_key
from bowlgame.values.clock import tonight


def name_today(book: Book, person: int, name_then: str) -> str | None:
    """None unless that id is still the same person's, as another book may have been restored."""
    name: str | None = book.value(
        "SELECT name FROM players WHERE id = ?1 AND (key = ?2"
        " OR id IN (SELECT player FROM former_names WHERE key = ?2))",
        person,
        name_key(name_then),
    )
    return name


def people_for_links(book: Book, linked: dict[int, str]) -> tuple[dict[int, str], set[int]]:
    """The members, a league's bowlers and whoever has a link; and those whose link holds."""
    valid = {person for person, name in linked.items() if name_today(book, person, name)}
    members = load_timeline(book).on(tonight()).members
    bowlers = {person for (person,) in book.all("SELECT DISTINCT player FROM version_people")}
    names, listed = player_names(book).items(), valid | bowlers
    return {own: name for own, name in names if name in members or own in listed}, valid


class OwnAccount(NamedTuple):
    statement: Statement
    reminders: list[Reminder]
    """The club's, and those of their seasons."""


def own_account(book: Book, person: int, name_then: str, year: int) -> OwnAccount:
    with book.reading():
        name, seasons = name_today(book, person, name_then), seasons_of_person(book, person)
    if not name:
        raise BowlNotFound(Text("links.person-gone"))
    in_leagues = (cash_report(book, each.id).reminders for each in seasons if not each.is_removed)
    owed = [own for found in in_leagues for own in found if own.name == name]
    return OwnAccount(statement(book, name, year), [*reminders(book, name), *owed])
