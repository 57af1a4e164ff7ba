"""A date as the value of an option."""

from datetime import date

import click

from bowlgame.values.dates import readings


def _date(text: str) -> date:
    days = set(readings(text).values())
    if len(days) != 1:
        raise ValueError(f"write {text!r} as YYYY-MM-DD or DD.MM.YYYY")
    return days.pop()


_date.__name__ = "date"
DATE = click.types.convert_type(_date)
