"""A club's year: its table, and the treasurer's report."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.club.ledger import Period
from bowlgame.money.sums import Sums
from bowlgame.text import name_key


@dataclass
class TableRow:
    place: int
    name: str
    points: int
    evenings: int
    pudel: int


class Year(NamedTuple):
    """Money is in cents."""

    number: int
    period: Period
    table: list[TableRow]
    race: list[tuple[str, dict[str, int]]]
    """Each evening's date, with everybody's points so far."""
    opening: int
    income: Counter[tuple[str, str]]
    """By the kind of line, and what it was for."""
    spent: Counter[tuple[str, str]]
    sums: Sums
    """Of all time, up to the year's end."""

    @property
    def has_bank(self) -> bool:
        return bool(self.sums.bank) or any(line.to_bank for line in self.period.lines)

    def movements(self, in_bank: bool) -> tuple[int, int, int, int, int]:
        """Of the box or the bank: its start, what came, went and was transferred, and its end."""
        moved = Counter[str]()
        for line in self.period.lines:
            cents = line.to_account(in_bank)
            moved[
                line.kind if line.kind in ("opening", "transfer") else "in" if cents > 0 else "out"
            ] += cents
        end = self.sums.bank if in_bank else self.sums.box
        start = end - moved.total() + moved["opening"]
        return start, moved["in"], -moved["out"], moved["transfer"], end

    @property
    def kings(self) -> list[str]:
        return leaders({row.name: row.points for row in self.table})

    @property
    def pudel_kings(self) -> list[str]:
        return leaders({row.name: row.pudel for row in self.table})


def leaders(counts: dict[str, int]) -> list[str]:
    most = max(counts.values(), default=0)
    return sorted((name for name, count in counts.items() if count == most > 0), key=name_key)


def year_of(number: int, period: Period, before: Sums) -> Year:
    rows, race = {name: TableRow(0, name, 0, 0, 0) for name in period.members}, []
    for evening in period.evenings:
        for bill in evening.present:
            if bill.is_member:
                rows[bill.name].points += bill.points
                rows[bill.name].evenings += 1
                rows[bill.name].pudel += bill.counts["pudel"]
        race.append((evening.date, {name: row.points for name, row in rows.items()}))
    table = sorted(rows.values(), key=lambda row: (-row.points, name_key(row.name)))
    for row in table:
        row.place = 1 + sum(other.points > row.points for other in table)

    opening, spellings = before.cash, dict[str, str]()
    income, spent = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for line in period.lines:
        if line.kind == "opening":
            opening += line.to_cash
        elif line.to_cash:
            is_guest = line.kind == "payment" and line.name not in period.members
            purpose = "" if line.name else spellings.setdefault(name_key(line.text), line.text)
            kind = "guests" if is_guest else line.kind
            (spent if line.kind == "expense" else income)[kind, purpose] += line.amount.cents
    sums = before + Sums().add_lines(period.lines)
    return Year(number, period, table, race, opening, income, spent, sums)
