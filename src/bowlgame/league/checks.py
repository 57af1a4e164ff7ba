"""Checking the values of a definition, as a TOML file or a form gives them."""

from collections.abc import Collection, Mapping
from datetime import date
from fractions import Fraction
from typing import Any

from bowlgame.bowlexception import BowlBadOption
from bowlgame.limits import MOST_CASH_CENTS, MOST_TEXT_LENGTH, MOST_WEEKS
from bowlgame.locale import Text
from bowlgame.rules.variant import suggestion
from bowlgame.text import printable, shortened, tidy
from bowlgame.values.dates import read_date
from bowlgame.values.money import Money, read_money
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


def read_word(name: str, value: object, known: tuple[str, ...]) -> str:
    if (word := shown(value).strip().lower()) not in known:
        raise BowlBadOption(Text("league.no-word", name=name, text=shown(value), known=known))
    return word


def read_words(name: str, value: object, known: tuple[str, ...]) -> tuple[str, ...]:
    words = [value] if isinstance(value, str) else read_list(value)
    return tuple(dict.fromkeys(read_word(name, word, known) for word in words))


def read_day(value: object) -> str | None:
    """TOML has dates of its own, and a text is read as anywhere else."""
    return (
        None
        if value in (None, "")
        else read_date(shown(value)[:10] if isinstance(value, date) else shown(value)).isoformat()
    )


def read_text(value: object) -> str:
    return shortened(printable(tidy(str(value))), MOST_TEXT_LENGTH)


def read_money_of(name: str, value: object) -> Money:
    amount = read_money(shown(value).strip() or "0", MOST_CASH_CENTS)
    if amount is None or amount < Money():
        raise BowlBadOption(Text("book.bad-price", name=name, text=shown(value)))
    return amount


def read_percentages(name: str, value: object) -> tuple[Fraction, ...]:
    """They add up to 100, and have two decimals at most, as an amount has."""
    hundredths = [read_money_of(name, own).cents for own in read_list(value)]
    if hundredths and sum(hundredths) != 100 * 100:
        raise BowlBadOption(Text("fees.not-100", total=Money(sum(hundredths))))
    return tuple(Fraction(own, 100) for own in hundredths)


def read_switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        known = ["true", "false"]
        raise BowlBadOption(Text("league.no-word", name=name, text=shown(value), known=known))
    return value
