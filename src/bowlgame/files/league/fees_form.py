"""A season's fees and prizes as the texts of their form, and back."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bowlgame.league.checks import read_week
from bowlgame.league.fees import AWARDS, SWITCHES, read_fee, read_fees, read_prizes
from bowlgame.league.season import Season
from bowlgame.values.money import Money


def fee_fields(season: Season, week: int, lang: str) -> dict[str, str]:
    """The fee is shown as it is in that week."""
    fees, prizes = season.fees, season.prizes
    amounts = fees.of_week(week)._asdict() | {"per_point": prizes.per_point}
    places = (Money(int(100 * percent)) for percent in prizes.places)
    lists = dict.fromkeys(AWARDS, ()) | dict(prizes.awards) | {"places": (*places,)}
    return (
        {key: amount.explain(lang) if amount else "" for key, amount in amounts.items()}
        | {key: " ".join(short_amount(each, lang) for each in own) for key, own in lists.items()}
        | {key: "1" if getattr(fees, key) else "" for key in SWITCHES}
        | fees.payee._asdict()
        | {"week": str(week)}
    )


def short_amount(amount: Money, lang: str) -> str:
    return amount.explain(lang) if amount.cents % 100 else str(amount.cents // 100)


def with_fee_fields(season: Season, shown: Mapping[str, str], typed: Mapping[str, str]) -> Season:
    """`typed` has the fields that were changed."""
    fields, fees = {**shown, **typed}, season.fees
    given = {key: bool(fields[key]) for key in SWITCHES} | {
        k: fields[k] for k in fees.payee._fields
    }
    fees = read_fees(given)._replace(by_week=fees.by_week)
    if not typed.keys().isdisjoint(("week", *fees.of_week(1)._fields)):
        fees = fees.from_week(read_week(fields["week"]), read_fee(fields, fees.of_week(1)))
    awards = {kind: listed(fields[kind]) for kind in AWARDS}
    prizes = {
        "per_point": fields["per_point"],
        "places": listed(fields["places"]),
        "awards": awards,
    }
    return replace(season, fees=fees, prizes=read_prizes(prizes))


def listed(text: str) -> list[str]:
    """A comma parts two numbers only with a space after it, as "33,5" is one."""
    return [own for own in re.split(r",\s|[\s;/%]", text) if own]
