"""Checking the values of a definition, as a TOML file or a form gives them."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

from bowlgame.bowlexception import BowlBadOption
from bowlgame.limits import MOST_WEEKS
from bowlgame.locale import Text
from bowlgame.rules.variant import suggestion
from bowlgame.values.numbers import shown, whole_number
from bowlgame.values.points import read_fraction


def read_week(value: object) -> int:
    return read_count("week", value, 1, MOST_WEEKS)


def read_points(value: object) -> Fraction:
    if (points := read_fraction(value)) is None:
        raise BowlBadOption(Text("league.bad-points", text=shown(value)))
    return points


def read_count(name: str, value: object, lowest: int, highest: int) -> int:
    number = None if isinstance(value, bool) else whole_number(value)
    if number is None or not lowest <= number <= highest:
        raise BowlBadOption(
            Text("league.out-of-range", name=name, text=shown(value), low=lowest, high=highest)
        )
    return number


def read_list(value: object) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise BowlBadOption(Text("league.not-a-list", text=shown(value)))
    return list(value)


def read_table(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise BowlBadOption(Text("league.not-a-table", text=shown(value)))
    return value


def read_named(given: object, first_key: str) -> list[Mapping[str, Any]]:
    """A list of names or of tables; or a table by name, whose values may be just `first_key`."""
    if not isinstance(given, Mapping):
        return [
            {"name": item} if isinstance(item, str) else read_table(item)
            for item in read_list(given)
        ]

    def is_whole(value: Any) -> bool:
        return isinstance(value, Mapping) and (first_key == "average" or first_key in value)

    return [{"name": name, **(v if is_whole(v) else {first_key: v})} for name, v in given.items()]


def require_keys(given: Mapping[str, Any], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            hint = suggestion(key, tuple(known))
            raise BowlBadOption(Text("league.no-key", name=shown(key), known=[*known], hint=hint))
