"""A season's money: its fees and prizes, payments and envelopes, and what is owed."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command, doubts_about, require_as_shown
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.app.seasons.setup import last_week_played, redefine, with_teams
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import lines
from bowlgame.book.tables.people import known_person, load_person
from bowlgame.book.tables.seasons.records import load_record
from bowlgame.book.tables.seasons.teams import find_team, team_names
from bowlgame.book.tables.seasons.versions import StoredSeason, find_season
from bowlgame.book.tables.terms import latest_setting
from bowlgame.bowlexception import BowlBadOption, BowlNotFound, BowlStaleRevision
from bowlgame.files.league.fees_form import fee_fields, with_fee_fields
from bowlgame.league.cash import SeasonCash, Share, split_envelope
from bowlgame.league.prizes import Payout, PrizeList, payouts, prize_list
from bowlgame.league.season import Season
from bowlgame.limits import MOST_WEEKS
from bowlgame.locale import Text
from bowlgame.model.line import Line
from bowlgame.model.person import Person
from bowlgame.money.reminder import Reminder, open_items
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money
from bowlgame.values.numbers import shown


def load_cash(book: Book, season: int) -> SeasonCash:
    with book.reading():
        payments = lines.lines_of_season(book, season)
        names = {line.name for line in payments if line.name}
        payers = [load_person(book, known_person(book, name)[0]) for name in names]
        teams = team_names(book, season)
    return SeasonCash(load_record(book, season), payments, payers, teams)


def bowler_named(cash: SeasonCash, name: str) -> Person:
    """By their name in the book, or else by what the season calls them."""
    called = [person for person in cash.teams if name_key(person.short_name) == name_key(name)]
    named = [person for person in cash.teams if name_key(person.name) == name_key(name)]
    if not (found := named or called):
        hint = suggestion(name, tuple(person.name for person in cash.teams))
        raise BowlNotFound(Text("fees.no-bowler", name=shown(name), hint=hint))
    if len(found) > 1:
        raise BowlBadOption(Text("fees.which", name=name, names=[person.name for person in found]))
    return found[0]


class PayFees(Command[Line], frozen=True):
    is_long = True
    season: int
    day: date
    name: str
    amount: Money
    """Negative for money that is paid back."""
    paid_before: int | None = None
    """In cents, as the page showed it."""

    def run(self, book: Book) -> Line:
        person = bowler_named(cash := load_cash(book, self.season), self.name)
        if self.paid_before not in (None, cash.sums.paid[person.name]):
            raise BowlStaleRevision(Text("club.paid-meanwhile", name=person.name))
        line = Line(0, str(self.day), "payment", person.name, "", self.amount, season=self.season)
        return lines.add_line(book, line, person.id)

    def doubts(self, book: Book) -> list[Text]:
        return doubts_about(str(self.day))


class FillEnvelopes(Command[None], frozen=True):
    """Each amount takes the place of what the envelope held, so none can be entered twice."""

    is_long = True
    season: int
    week: int
    totals: dict[str, Money]
    """By team."""
    own: dict[str, Money]
    """By bowler. The rest of a team's total is split among its others."""

    def run(self, book: Book) -> None:
        cash = load_cash(book, self.season)
        envelopes = cash.envelopes(self.week)
        names = {share.person.name for shares in envelopes.values() for share in shares}
        if self.totals.keys() - envelopes.keys() or self.own.keys() - names:
            raise BowlStaleRevision(Text("web.changed-meanwhile"))
        day = min(cash.record.season.date_of(self.week) or tonight(), tonight())
        for team, shares in envelopes.items():
            for share, cents in self._amounts(team, shares).items():
                if cents != share.paid:
                    self._replace(
                        book,
                        cash,
                        share.person,
                        Money(cents),
                        day,
                        find_team(book, self.season, team),
                    )

    def _amounts(self, team: str, shares: list[Share]) -> dict[Share, int]:
        given = {s: self.own[s.person.name].cents for s in shares if s.person.name in self.own}
        if team not in self.totals:
            return given
        others = [share for share in shares if share not in given]
        rest = self.totals[team].cents - sum(given.values())
        if rest < 0 or (rest and not others):
            amounts = {"total": self.totals[team], "parts": Money(sum(given.values()))}
            raise BowlBadOption(Text("fees.parts-differ", name=team, **amounts))
        return given | dict(zip(others, split_envelope(rest, others), strict=True))

    def _replace(
        self,
        book: Book,
        cash: SeasonCash,
        person: Person,
        amount: Money,
        day: str,
        team: int | None,
    ) -> None:
        for line in cash.payments:
            if (line.name, line.week, line.cancelled) == (person.name, self.week, False):
                lines.set_cancelled(book, line, True)
        if amount:
            line = Line(0, day, "payment", person.name, "", amount, team=team)
            lines.add_line(book, replace(line, season=self.season, week=self.week), person.id)


class FeeSetup(NamedTuple):
    stored: StoredSeason
    season: Season
    fields: dict[str, str]
    played: int


def fee_setup(book: Book, number: int, lang: str) -> FeeSetup:
    """A fee that has been charged changes from the next week, unless another is typed."""
    stored, season, record = with_teams(book, number)
    played, (last_change, fee) = last_week_played(record), season.fees.by_week[-1]
    week = max(last_change, min(played + 1, MOST_WEEKS) if fee.total else 1)
    return FeeSetup(stored, season, fee_fields(season, week, lang), played)


class SetFees(Command[list[Text]], frozen=True):
    is_long = True
    season: int
    fields: dict[str, str]
    """Those of the form that were changed."""
    was: dict[str, object]
    lang: str

    def prepare(self, book: Book) -> Command[list[Text]]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book, doubts: list[Text]) -> Callable[[Book], list[Text]]:
        stored, old, shown, _ = fee_setup(book, self.season, self.lang)
        require_as_shown(self.was, shown, self.fields)
        new = with_fee_fields(old, shown, self.fields)
        before, after = (
            SeasonCash(load_record(book, self.season, season=each), [], [], {})
            for each in (old, new)
        )
        if before.sums.charged and before.sums.charged != after.sums.charged:
            doubts.append(Text("fees.changes-past", old=before.funds.total, new=after.funds.total))
        kept = dict(new.fees.by_week)
        if dropped := [week for week, _ in old.fees.by_week if week > max(kept)]:
            doubts.append(Text("fees.drops-change", weeks=dropped))
        return partial(redefine, self.season, new, stored.is_removed)


class CashReport(NamedTuple):
    stored: StoredSeason
    cash: SeasonCash
    prizes: PrizeList
    payouts: list[Payout]
    reminders: list[Reminder]


def cash_report(book: Book, season: int) -> CashReport:
    with book.reading():
        stored, currency = find_season(book, season), latest_setting(book, "currency")
    cash = load_cash(book, season)
    prizes, payee = (
        prize_list(cash.record.standings(), cash.funds.prizes.cents),
        cash.record.season.fees.payee,
    )
    payee = payee._replace(currency=payee.currency or currency)

    def reminder(name: str) -> Reminder:
        owes = cash.sums.balance(name) * -1
        items = open_items((line for line in reversed(cash.lines) if line.name == name), owes)
        return Reminder(name, owes, items, stored.name, payee)

    reminders = list(map(reminder, cash.sums.debtors()))
    return CashReport(stored, cash, prizes, payouts(cash, prizes), reminders)
