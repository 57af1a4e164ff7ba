"""An evening: from who played, came and was fined, to each person's bill and points."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bowlgame.club.terms import Terms, price_key
from bowlgame.text import name_key
from bowlgame.values.money import Money

Presence = Literal["present", "absent", "unexcused"]
_CHARGED_FOR = {"pudel": "pudel", "last": "last", "nine": "others_nines", "kranz": "others_kraenze"}
_FEATS = {"nine": "nines", "kranz": "kraenze"}


class Entrant(NamedTuple):
    name: str
    side: int
    place: int
    stayed: bool
    """To the end of a match that was played out."""
    counts: Mapping[str, int]


class Contest(NamedTuple):
    id: int
    is_over: bool
    names_losers: bool
    """Whether all that is known is who lost."""
    entrants: list[Entrant]


class Fine(NamedTuple):
    name: str
    price: str
    times: int
    in_absence: bool = False


class EveningRecord(NamedTuple):
    contests: list[Contest]
    fines: list[Fine]
    marks: dict[str, str]
    """A `Presence`, by name."""

    def players(self) -> set[str]:
        """Those who have played, or were fined at the lane."""
        return self.entrants() | {fine.name for fine in self.fines if not fine.in_absence}

    def entrants(self) -> set[str]:
        return {entrant.name for contest in self.contests for entrant in contest.entrants}

    def is_away(self, name: str) -> bool:
        """Known to be, as the book says who is there."""
        there = self.entrants() | {each for each, mark in self.marks.items() if mark == "present"}
        return name not in there | self.players() and (bool(there) or name in self.marks)


class Charge(NamedTuple):
    kind: str
    """A fixed price, `average` or `round`; or for a club's own fine, `fine` or `others`."""
    times: int
    each: Money
    name: str = ""

    @property
    def amount(self) -> Money:
        return self.each * self.times


@dataclass
class Bill:
    name: str
    is_member: bool
    presence: str = "present"
    places: list[int] = field(default_factory=list)
    points: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    charges: list[Charge] = field(default_factory=list)

    @property
    def owes(self) -> Money:
        return Money(sum(charge.each.cents * charge.times for charge in self.charges))

    def charge(self, kind: str, each: Money, times: int = 1, name: str = "") -> None:
        if each and times:
            self.charges.append(Charge(kind, times, each, name))


class Evening(NamedTuple):
    date: str
    terms: Terms
    matches: list[int]
    present: list[Bill]
    absent: list[Bill]

    @property
    def bills(self) -> list[Bill]:
        return self.present + self.absent

    @property
    def total(self) -> Money:
        return sum((bill.owes for bill in self.bills), Money())

    @property
    def winners(self) -> list[Bill]:
        most = max((bill.points for bill in self.present), default=0)
        return [bill for bill in self.present if bill.points == most > 0]


def settle(date: str, terms: Terms, facts: EveningRecord) -> Evening:
    if not any(facts):
        return Evening(date, terms, [], [], [])
    names = [
        *(entrant.name for contest in facts.contests for entrant in contest.entrants),
        *(
            fine.name
            for fine in facts.fines
            if not fine.in_absence or fine.name not in terms.members
        ),
        *(name for name, presence in facts.marks.items() if presence == "present"),
    ]
    present = {name: Bill(name, name in terms.members) for name in dict.fromkeys(names)}
    for contest in facts.contests:
        _count(contest, terms, present)
    absent = [
        Bill(name, True, facts.marks.get(name, "absent"))
        for name in sorted(terms.members - present.keys(), key=name_key)
    ]
    _charge_fines(facts.fines, terms, present, {bill.name: bill for bill in absent})
    fined = [bill.owes.cents for bill in present.values() if bill.is_member]
    for bill in absent:
        flat = bill.presence if bill.presence in terms.prices else "absent"
        bill.charge(flat, terms.price(flat))
        if terms.absentees == "average" and fined:
            bill.charge("average", Money((2 * sum(fined) + len(fined)) // (2 * len(fined))))
    for bill in (*present.values(), *absent):
        fee = "dues" if bill.is_member else "guest"
        bill.charge(fee, terms.price(fee))
        if step := int(terms.round):
            bill.charge("round", Money(-bill.owes.cents % step))
    matches = [contest.id for contest in facts.contests]
    return Evening(date, terms, matches, list(present.values()), absent)


def _count(contest: Contest, terms: Terms, present: dict[str, Bill]) -> None:
    losers = {loser.name for loser in _losers(contest, terms.losers)}
    places = [entrant.place for entrant in contest.entrants]
    is_ranked = any(entrant.stayed for entrant in contest.entrants)
    for entrant in contest.entrants:
        bill = present[entrant.name]
        bill.counts.update(entrant.counts)
        bill.counts["last"] += entrant.name in losers
        bill.places += [entrant.place] if contest.is_over else []
        bill.points += _points(entrant.place, places, terms.points) if is_ranked else 0


def _losers(contest: Contest, rule: str) -> Iterator[Entrant]:
    stayed = [entrant for entrant in contest.entrants if entrant.stayed]
    places = sorted({entrant.side: entrant.place for entrant in stayed}.values())
    if len(set(places)) > 1:
        lines = {"last": places[-1], "half": places[len(places) // 2]}
        line = lines.get("last" if contest.names_losers else rule, places[0] + 1)
        yield from (entrant for entrant in stayed if entrant.place >= line)


def _points(place: int, places: list[int], rule: str) -> int:
    if rule == "beaten":
        return sum(other > place for other in places)
    return sum(map(int, rule.split(",")[place - 1 : place]))


def _charge_fines(
    fines: list[Fine], terms: Terms, present: dict[str, Bill], absent: dict[str, Bill]
) -> None:
    """A Pudel, last place, nine or Kranz that is given as a fine counts like one in a match."""
    own: Counter[tuple[str, str]] = Counter()
    for name, price, times, _ in fines:
        key, others = price_key(price), present.keys() - {name}
        if key in _CHARGED_FOR:
            present[name].counts[_FEATS.get(key, key)] += times
            for other in others if key in _FEATS else ():
                present[other].counts[_CHARGED_FOR[key]] += times
        elif key in terms.prices:
            own.update(
                {(payer, key): times for payer in (others if terms.prices[key].others else [name])}
            )
    for bill in present.values():
        for key, tally in _CHARGED_FOR.items():
            bill.charge(key, terms.price(key), bill.counts[tally])
    bills = present | absent
    for (payer, key), times in own.items():
        fine = terms.prices[key]
        bills[payer].charge("others" if fine.others else "fine", fine.amount, times, fine.name)
