"""A span of the club's ledger: its lines, with the bills and dues that follow from the facts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.club.evening import Bill, Evening
from bowlgame.club.terms import Timeline
from bowlgame.model.line import Line


@dataclass(frozen=True, slots=True, kw_only=True)
class BillLine(Line):
    """One person's bill of an evening, which includes their fines."""

    bill: Bill


class Period(NamedTuple):
    evenings: list[Evening]
    lines: list[Line]
    """By date, with the bills of the evenings among them."""
    members: frozenset[str]
    """On any of its days."""


def period_of(
    evenings: list[Evening],
    lines: list[Line],
    timeline: Timeline,
    first: str,
    last: str,
    today: str,
    billed_until: str,
) -> Period:
    """Within one year, from its first day."""
    bills = (
        BillLine(0, evening.date, "evening", bill.name, "", bill.owes, bill=bill)
        for evening in evenings
        if evening.date <= billed_until
        for bill in evening.bills
    )
    every = [*_monthly_dues(timeline, first[:4], min(last, today)), *bills, *lines]
    members = (timeline.on(day).members for day in timeline.turning_days(first, last))
    in_order = sorted(every, key=lambda line: (line.date, line.kind not in ("opening", "debt")))
    return Period(evenings, in_order, frozenset().union(*members))


def _monthly_dues(timeline: Timeline, year: str, last: str) -> Iterator[Line]:
    """Once a month, on its first day on which somebody is a member and there is such a price."""
    for month in range(1, 13):
        charged: set[str] = set()
        for day in timeline.turning_days(f"{year}-{month:02}-01", f"{year}-{month:02}-31"):
            terms = timeline.on(day)
            if day <= last and (dues := terms.price("monthly")):
                for name in sorted(terms.members - charged):
                    yield Line(0, day, "monthly", name, "", dues)
                charged |= terms.members
