"""What a season has agreed on about money: `[fees]` and `[prizes]` of its definition."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.league.checks import (
    read_list,
    read_money_of,
    read_percentages,
    read_switch,
    read_table,
    read_week,
    require_keys,
)
from bowlgame.locale import Text
from bowlgame.money.payee import Payee, read_payee_field
from bowlgame.values.money import Money

SWITCHES = ("absentee_pays", "substitute_pays")
_HIGHS = ("game", "series", "game-handicap", "series-handicap")
AWARDS = (*_HIGHS, "average", "improved", *(f"team-{kind}" for kind in _HIGHS))
PLACES_AWARDED = 3


class Fee(NamedTuple):
    """For one bowler's night."""

    lineage: Money = Money()
    prizes: Money = Money()
    expenses: Money = Money()

    @property
    def total(self) -> Money:
        return sum(self, Money())


class Fees(NamedTuple):
    by_week: tuple[tuple[int, Fee], ...] = ((1, Fee()),)
    """Each holds from its week."""
    absentee_pays: bool = True
    substitute_pays: bool = True
    """If not, the regular whose place they take does."""
    payee: Payee = Payee()

    def of_week(self, week: int) -> Fee:
        return next(fee for first, fee in reversed(self.by_week) if first <= max(week, 1))

    def from_week(self, week: int, fee: Fee) -> "Fees":
        """In place of all later changes."""
        earlier = [(first, own) for first, own in self.by_week if first < week]
        is_new = not earlier or earlier[-1][1] != fee
        return self._replace(by_week=(*earlier, *([(week, fee)] if is_new else [])))

    def for_next_season(self) -> "Fees":
        _, latest = self.by_week[-1]
        return self.from_week(1, latest)

    def as_table(self) -> dict[str, Any]:
        first, *later = ({"week": week} | _amounts(fee._asdict()) for week, fee in self.by_week)
        switches = {key: getattr(self, key) for key in SWITCHES}
        parts = {key: first[key] for key in Fee._fields}
        return parts | switches | self.payee._asdict() | {"changes": later}


class Prizes(NamedTuple):
    per_point: Money = Money()
    places: tuple[Fraction, ...] = ()
    """Percentages of what is left of the fund."""
    awards: tuple[tuple[str, tuple[Money, ...]], ...] = ()
    """By one of `AWARDS`, the amounts by place."""

    def as_table(self) -> dict[str, Any]:
        return _amounts({"per_point": self.per_point}) | {
            "places": [f"{float(percent):g}" for percent in self.places],
            "awards": {kind: [each.explain("en") for each in own] for kind, own in self.awards},
        }


def _amounts(given: Mapping[str, Money]) -> dict[str, Any]:
    return {key: amount.explain("en") for key, amount in given.items()}


def read_fees(table: object) -> Fees:
    given = read_table(table)
    require_keys(given, (*Fee._fields, *SWITCHES, *Payee._fields, "changes"))
    payee = Payee(*(read_payee_field(key, str(given.get(key, ""))) for key in Payee._fields))
    absentee, substitute = (read_switch(key, given.get(key, True)) for key in SWITCHES)
    fees = Fees(((1, read_fee(given, Fee())),), absentee, substitute, payee)
    changes = list(map(read_table, read_list(given.get("changes", []))))
    for change in sorted(changes, key=lambda each: read_week(each.get("week"))):
        require_keys(change, ("week", *Fee._fields))
        week = read_week(change["week"])
        fees = fees.from_week(week, read_fee(change, fees.of_week(week)))
    return fees


def read_fee(given: Mapping[str, Any], earlier: Fee) -> Fee:
    """A part that is not given stays as it was."""
    parts = {key: read_money_of(key, given[key]) for key in Fee._fields if key in given}
    return earlier._replace(**parts)


def read_prizes(table: object) -> Prizes:
    given = read_table(table)
    require_keys(given, Prizes._fields)
    require_keys(awards := read_table(given.get("awards", {})), AWARDS)
    amounts = ((kind, _read_award(kind, awards[kind])) for kind in AWARDS if kind in awards)
    return Prizes(
        read_money_of("per_point", given.get("per_point", 0)),
        read_percentages("places", given.get("places", [])),
        tuple((kind, own) for kind, own in amounts if any(own)),
    )


def _read_award(kind: str, given: object) -> tuple[Money, ...]:
    amounts = given if isinstance(given, list | tuple) else [given]
    if len(amounts) > PLACES_AWARDED:
        raise BowlBadOption(Text("fees.many-places", name=kind, most=PLACES_AWARDED))
    return tuple(read_money_of(kind, amount) for amount in amounts)
