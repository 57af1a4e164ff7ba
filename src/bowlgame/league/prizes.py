"""A season's prize list as its table stands, and what each bowler is handed."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bowlgame.league.awards import by_division, teams_highs
from bowlgame.league.cash import SeasonCash
from bowlgame.league.standings import Standings
from bowlgame.model.person import Person
from bowlgame.money.shares import by_place, split


class TeamPrize(NamedTuple):
    """Money is in cents."""

    place: int
    team: str
    points: Fraction
    for_points: int
    total: int


class AwardPrize(NamedTuple):
    kind: str
    division: str
    place: int
    name: str
    """Empty for a team's."""
    team: str
    total: int


class PrizeList(NamedTuple):
    teams: list[TeamPrize]
    awards: list[AwardPrize]
    is_cut: bool
    """Whether the fund is too small for the points and the awards, so that all get less."""


class Payout(NamedTuple):
    team: str
    person: Person | None
    """None where nobody has paid for the team."""
    weeks: int
    share: int
    awards: int
    withheld: int

    @property
    def total(self) -> int:
        return self.share + self.awards - self.withheld


def prize_list(standings: Standings, fund: int) -> PrizeList:
    """It adds up to the fund. The shares of places that nobody takes go to the others."""
    prizes, table = standings.season.prizes, standings.table_of("whole")
    awards = list(_awards(standings))
    for_points = [row.points * prizes.per_point.cents for row in table]
    promised = sum(for_points) + sum(exact for _, exact in awards)
    scale = min(Fraction(1), Fraction(fund, promised)) if promised else Fraction(1)
    weights = by_place([row.place for row in table], prizes.places)
    weights = weights if any(weights) else [Fraction(1)] * len(table)
    a_weight = (fund - promised * scale) / (sum(weights) or 1)
    of_teams = [own * scale + a_weight * w for own, w in zip(for_points, weights, strict=True)]
    totals = split(fund, [*of_teams, *(exact * scale for _, exact in awards)])
    teams = [
        TeamPrize(
            row.place, row.team, row.points, floor(own * scale) if scale == 1 else total, total
        )
        for row, own, total in zip(table, for_points, totals, strict=False)
    ]
    paid = zip(awards, totals[len(table) :], strict=True)
    return PrizeList(teams, [own._replace(total=total) for (own, _), total in paid], scale < 1)


def _awards(standings: Standings) -> Iterator[tuple[AwardPrize, Fraction]]:
    amounts = {kind: [each.cents for each in own] for kind, own in standings.season.prizes.awards}
    if not amounts:
        return
    found = [
        (kind, division, own)
        for division, awards in by_division(standings).items()
        for kind, own in awards
    ]
    found += ((f"team-{kind}", "", own) for kind, own in teams_highs(standings))
    for kind, division, placings in found:
        exact = by_place([each.place for each in placings], amounts.get(kind, ()))
        for (place, name, team, _), cents in zip(placings, exact, strict=True):
            if cents:
                yield (
                    AwardPrize(kind, division, place, name if team else "", team or name, 0),
                    cents,
                )


def payouts(cash: SeasonCash, prizes: PrizeList) -> list[Payout]:
    """A team's money goes by the nights charged to each, and their arrears are kept back."""
    arrears, rows = {person: cash.arrears(person) for person in cash.teams}, []
    people = {(person.short_name, team): person for person, team in cash.teams.items()}
    for prize in prizes.teams:
        own = [award for award in prizes.awards if award.team == prize.team]
        weeks = Counter[Person | None](n.payer for n in cash.nights if n.team == prize.team)
        won = Counter[Person | None]()
        for award in (award for award in own if award.name):
            won[people.get((award.name, award.team))] += award.total
        total, sharing = prize.total + sum(a.total for a in own if not a.name), weeks or {None: 1}
        shares = dict(zip(sharing, split(total, [*sharing.values()]), strict=True))
        for person in {**shares, **won}:
            share, withheld = shares.get(person, 0), 0
            if person:
                withheld = min(arrears[person], share + won[person])
                arrears[person] -= withheld
            rows.append(Payout(prize.team, person, weeks[person], share, won[person], withheld))
    return rows
