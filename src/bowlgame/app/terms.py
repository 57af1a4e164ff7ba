"""A club's members, prices and settings, each from a date."""

import datetime
from typing import NamedTuple

from bowlgame.app.cash import AddMoney
from bowlgame.app.commands import Command
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import terms
from bowlgame.book.tables.lines import move_starting_lines, starting_lines
from bowlgame.book.tables.people import known_person, person_id, regulars
from bowlgame.book.tables.terms import load_timeline
from bowlgame.book.tables.years import closed_years
from bowlgame.bowlexception import BowlBadOption, BowlMatchError
from bowlgame.club.terms import PRICES, Change, Price, Terms, price_key, price_label, read_setting
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.model.line import Line
from bowlgame.text import name_key
from bowlgame.values.money import Money


class Join(Command[list[Text]], frozen=True):
    """The answer has a question for each who is a member already, as it may be a namesake."""

    day: datetime.date
    names: list[str]

    def run(self, book: Book) -> list[Text]:
        day, names = str(self.day), list(map(clean_name, self.names))
        keys = list(map(name_key, names))
        if len(set(keys)) < len(keys):
            twice = next(name for name in names if keys.count(name_key(name)) > 1)
            raise BowlMatchError(Text("club.joins-twice", name=twice))
        members = set(map(name_key, load_timeline(book).on(day).members))
        for name in names:
            terms.set_member(book, day, person_id(book, name), True)
        return [Text("club.is-member", name=name) for name in names if name_key(name) in members]


class Leave(Command[None], frozen=True):
    day: datetime.date
    names: list[str]

    def run(self, book: Book) -> None:
        day, timeline = str(self.day), load_timeline(book)
        for person, name in (known_person(book, name) for name in self.names):
            has_left = Change(day, "memberships", name, False) in timeline.changes
            if not has_left:
                require_member(timeline.on(day), name, day)
            terms.set_member(book, day, person, False)


class SetPrice(Command[None], frozen=True):
    day: datetime.date
    price: Price

    def run(self, book: Book) -> None:
        terms.set_price(book, str(self.day), self.price)


class SetSettings(Command[dict[str, str]], frozen=True):
    """The answer has them as they are stored."""

    day: datetime.date
    settings: dict[str, str]

    def run(self, book: Book) -> dict[str, str]:
        settings = dict(read_setting(*pair) for pair in self.settings.items())
        for key, value in settings.items():
            terms.set_setting(book, str(self.day), key, value)
        return settings


class SetUpClub(Command[bool], frozen=True):
    """All of the set-up form at once. The answer says whether it has begun the club."""

    day: datetime.date
    joining: list[str]
    leaving: list[str]
    prices: list[Price]
    """New amounts. Who pays a fine stays as it is."""
    new_fines: list[Price]
    settings: dict[str, str]
    starts: dict[str | None, Money]
    """Each person's old debt, negative for a credit; and under None, the opening cash."""

    def run(self, book: Book) -> bool:
        was_club, known = terms.has_club(book), load_timeline(book).on(str(self.day)).prices
        for question in Join(self.day, self.joining).run(book):
            raise BowlMatchError(question)
        Leave(self.day, self.leaving).run(book)
        for price in self.prices:
            others = known.get(price_key(price.name), price).others
            SetPrice(self.day, price._replace(others=others)).run(book)
        taken = {*PRICES, *(key for key, price in known.items() if price.amount)}
        for fine in self.new_fines:
            if price_key(fine.name) in taken:
                raise BowlBadOption(Text("club.fine-exists", name=price_label(fine.name)))
            taken.add(price_key(fine.name))
            SetPrice(self.day, fine).run(book)
        SetSettings(self.day, self.settings).run(book)
        for name, amount in self.starts.items():
            self._add_start(book, name, amount)
        return terms.has_club(book) and not was_club

    def _add_start(self, book: Book, name: str | None, amount: Money) -> None:
        """Old debts come from the same book as the opening cash, even if they are typed later."""
        days = [
            line.date
            for line in starting_lines(book)
            if line.kind == "opening" and not line.in_bank
        ]
        day = datetime.date.fromisoformat(days[0]) if days and not closed_years(book) else self.day
        size, is_credit = Money(abs(amount.cents)), amount < Money()
        try:
            AddMoney(day, "debt" if name else "opening", size, name, "", is_credit).run(book)
        except BowlBadOption as error:
            raise error._within(start_label(name)) from None


class ForgetChange(Command[None], frozen=True):
    """What held before it holds on."""

    date: datetime.date
    kind: str
    key: str

    def run(self, book: Book) -> None:
        terms.forget_change(book, str(self.date), self.kind, self.key)


class BeginEarlier(Command[None], frozen=True):
    """The opening cash and the old debts come along."""

    day: datetime.date

    def run(self, book: Book) -> None:
        move_starting_lines(book, str(self.day), terms.first_day(book) or "")
        terms.begin_earlier(book, str(self.day))


def start_label(name: str | None) -> Text:
    return Text("match.name", name=name or Text("club.kind-opening"))


def require_member(then: Terms, name: str, day: str) -> None:
    if name not in then.members:
        raise BowlMatchError(Text("club.no-member", name=name, date=day))


def changes_of_terms(book: Book) -> list[Change]:
    return load_timeline(book).changes


def terms_on(book: Book, day: str) -> Terms:
    return load_timeline(book).on(day)


class ClubSetup(NamedTuple):
    terms: Terms
    start: str | None
    changes: list[Change]
    """The latest first."""
    members: list[str]
    known: list[str]
    """Those who have played, and are no members."""
    starts: dict[str | None, Line]


def club_setup(book: Book, day: str) -> ClubSetup:
    timeline = load_timeline(book)
    now = timeline.on(day)
    return ClubSetup(
        now,
        terms.first_day(book),
        timeline.changes[::-1],
        sorted(now.members, key=name_key),
        [name for name in regulars(book, MOST_PLAYERS) if name not in now.members],
        {line.name: line for line in starting_lines(book) if not line.in_bank},
    )
