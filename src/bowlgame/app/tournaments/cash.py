"""A tournament's own ledger: what each person is charged, and has paid."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from bowlgame.app.commands import Command, require_as_shown
from bowlgame.app.tournaments.reports import Standing, standing_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import lines
from bowlgame.book.tables.people import known_person
from bowlgame.book.tables.tournaments.loading import load_event
from bowlgame.league.checks import read_money_of
from bowlgame.model.line import Line
from bowlgame.money.sums import Sums
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money


class Cash(NamedTuple):
    standing: Standing
    sums: Sums
    payments: list[Line]


def cash_of(book: Book, number: int) -> Cash:
    standing = standing_of(book, number)
    with book.reading():
        payments = lines.lines_of_tournament(book, number)
    charged = Counter[str]()
    for entrant in standing.play.record.entrants.values():
        for (person, _), cents in zip(
            entrant.members, standing.purse.charges(entrant), strict=True
        ):
            charged[person.name] += cents
    return Cash(standing, Sums(charged=charged).add_lines(payments), payments)


def paid_text(sums: Sums, name: str, lang: str) -> str:
    return Money(sums.paid[name]).explain(lang) if sums.paid[name] else ""


class SetPaid(Command[None], frozen=True):
    """Each amount is all that the person has paid, so none can be entered twice."""

    tournament: int
    amounts: dict[str, str]
    was: Mapping[str, object]
    lang: str

    def run(self, book: Book) -> None:
        load_event(book, self.tournament)
        sums = Sums().add_lines(lines.lines_of_tournament(book, self.tournament))
        for typed, text in self.amounts.items():
            person, name = known_person(book, typed)
            require_as_shown(self.was, {typed: paid_text(sums, name, self.lang)}, self.amounts)
            if more := Money(read_money_of(name, text).cents - sums.paid[name]):
                line = Line(0, tonight(), "payment", name, "", more, tournament=self.tournament)
                lines.add_line(book, line, person)
