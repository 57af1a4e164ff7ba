"""A season's money: who pays for which night, its funds, and what goes into an envelope."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from bowlgame.league.fees import Fee
from bowlgame.league.fixture import Slot
from bowlgame.league.planned import recaps_in, roster_for
from bowlgame.league.recap import Lineup, Recap, RecapRow, games_of
from bowlgame.league.record import SeasonRecord
from bowlgame.model.line import Line
from bowlgame.model.person import Person
from bowlgame.money.shares import split
from bowlgame.money.sums import Sums
from bowlgame.text import name_key
from bowlgame.values.money import Money


class Night(NamedTuple):
    """One fee."""

    week: int
    date: str | None
    team: str
    payer: Person
    bowler: Person
    fee: Fee

    def line(self) -> Line:
        substitute = "" if self.bowler == self.payer else self.bowler.short_name
        return Line(
            0, self.date or "", "night", self.payer.name, substitute, self.fee.total, week=self.week
        )


class Share(NamedTuple):
    """A bowler's part of an envelope, in cents."""

    person: Person
    due: int
    """For that week."""
    arrears: int
    """From the weeks before it."""
    paid: int


class SeasonCash:
    def __init__(
        self,
        record: SeasonRecord,
        payments: list[Line],
        payers: list[Person],
        team_names: Mapping[int, str],
    ) -> None:
        self.record, self.payments, self._payers = record, payments, payers
        self._team_names = team_names
        recaps = sorted(map(record.with_lane_scores, record.recaps), key=lambda each: each.slot)
        # Several fixtures of one week on one day are one night.
        nights = (night for recap in recaps for night in self._nights_of(recap))
        self.nights = list({(n.week, n.date, n.bowler): n for n in reversed([*nights])}.values())[
            ::-1
        ]
        lines = [*(night.line() for night in self.nights if night.fee.total), *payments]
        self.lines = sorted(lines, key=lambda line: (line.date, line.week))
        self.sums = Sums().add_lines(self.lines)

    @cached_property
    def teams(self) -> dict[Person, str]:
        """Everybody's: that of their latest roster, or else the last for which they paid."""
        teams = dict.fromkeys(self._payers, "") | self._in_envelopes(self.payments)
        teams |= {night.payer: night.team for night in self.nights}
        places = ((m, t.name) for t in self.record.season.teams.values() for m in t.members)
        listed = sorted(places, key=lambda place: place[0].since or "")
        teams |= {member.person: team for member, team in listed if member.person}
        return dict(
            sorted(teams.items(), key=lambda own: (name_key(own[1]), name_key(own[0].name)))
        )

    @property
    def funds(self) -> Fee:
        """Of all fees that were charged, paid or not."""
        return Fee(
            *(sum((n.fee[part] for n in self.nights), Money()) for part in range(len(Fee._fields)))
        )

    def arrears(self, person: Person) -> int:
        return max(0, -self.sums.balance(person.name).cents)

    def envelopes(self, week: int) -> dict[str, list[Share]]:
        """By team. Before its scores are in, the planned line-up is due."""
        nights = [night for night in self.nights if night.week == week]
        charged = Counter[Person]()
        for night in nights:
            charged[night.payer] += night.fee.total.cents
        due, teams = charged.copy(), {night.payer: night.team for night in reversed(nights)}
        begun = {night.team for night in nights}
        for recap in recaps_in(self.record, Slot(week)):
            coming = (each for each in recap.lineups if not (each.forfeits or each.team in begun))
            for team, person in ((c.team, r.person) for c in coming for r in c.rows if r.person):
                if person.id and person not in teams:
                    due[person], teams[person] = (
                        self.record.season.fees.of_week(week).total.cents,
                        team,
                    )
        own = [line for line in self.payments if line.week == week]
        paid, earlier = (
            Sums().add_lines(own).paid,
            [line for line in self.lines if line.week < week],
        )
        before = Sums().add_lines(earlier)
        envelopes: dict[str, list[Share]] = {}
        for person, team in (self.teams | self._in_envelopes(own) | teams).items():
            others = -before.balance(person.name).cents
            share = Share(person, due[person], max(0, others), paid[person.name])
            if person in teams or share.paid or share.arrears:
                envelopes.setdefault(team, []).append(share)
        return dict(sorted(envelopes.items(), key=lambda envelope: name_key(envelope[0])))

    def misdivided(self) -> list[tuple[int, str]]:
        """Each week and team whose envelope has paid for others than those who then bowled."""
        charged = {(night.week, night.payer.name) for night in self.nights}
        paid = {(line.week, line.name) for line in self.payments if line.week and line.to_cash}
        return [
            (week, team)
            for week in sorted({week for week, _ in paid - charged})
            for team, shares in self.envelopes(week).items()
            if any(own.paid > own.arrears and not own.due for own in shares)
            and any(own.paid < own.due for own in shares)
        ]

    def _in_envelopes(self, payments: list[Line]) -> dict[Person, str]:
        """The team in whose envelope each has paid."""
        payers = {person.name: person for person in self._payers}
        return {
            payers[line.name]: self._team_names[line.team]
            for line in payments
            if line.name and line.team and line.team in self._team_names and not line.cancelled
        }

    def _nights_of(self, recap: Recap) -> Iterator[Night]:
        fees, day = self.record.season.fees, self.record.date_of(recap)
        for lineup in recap.lineups:
            regulars = {} if fees.substitute_pays else self._regulars_of(recap, lineup)
            for row in filter(self._costs, lineup.rows):
                for bowler in row.people:
                    payer, fee = regulars.get(bowler, bowler), fees.of_week(recap.week)
                    yield Night(recap.week, day, lineup.team, payer, bowler, fee)

    def _costs(self, row: RecapRow) -> bool:
        entry = row.entry("", games_of(self.record.format))
        return entry is not None and bool(entry.bowled or self.record.season.fees.absentee_pays)

    def _regulars_of(self, recap: Recap, lineup: Lineup) -> dict[Person, Person]:
        """For each substitute, a regular who has no score: the one of that place, or the next."""
        roster = [member.person for member in roster_for(self.record, recap, lineup.team)]
        scored = [(at, row) for at, row in enumerate(lineup.rows) if not row.is_blank]
        there = {person: at for at, row in scored for person in row.people}
        missing = {at: person for at, person in enumerate(roster) if person and person not in there}
        substitutes = {person: at for person, at in there.items() if person not in roster}
        found = {own: missing.pop(at) for own, at in substitutes.items() if at in missing}
        others = (person for person in substitutes if person not in found)
        return found | dict(zip(others, missing.values(), strict=False))


def split_envelope(cents: int, shares: list[Share]) -> list[int]:
    """It pays the week's fees, then arrears, and what is left is the bowlers' credit."""
    due, arrears = [share.due for share in shares], [share.arrears for share in shares]
    for_fees = min(cents, sum(due))
    for_arrears = min(cents - for_fees, sum(arrears))
    rest = cents - for_fees - for_arrears
    parts = split(for_fees, due), split(for_arrears, arrears), split(rest, due)
    return [sum(own) for own in zip(*parts, strict=True)]
