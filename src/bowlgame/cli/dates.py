"""A date as the value of an option."""

from datetime import date

import click

from bowlgame.cli.options import Function, said
from bowlgame.values.clock import tonight
from bowlgame.values.dates import read_date, readings
from bowlgame.values.numbers import shown


def _date(text: str) -> date:
    days = set(readings(text).values())
    if len(days) != 1:
        raise ValueError(said("cli.write-date", text=shown(text)))
    return days.pop()


_date.__name__ = "date"
DATE = click.types.convert_type(_date)


def date_option(function: Function) -> Function:
    """The function gets a `date` as `day`."""
    return click.option(
        "--date",
        "day",
        metavar="DATE",
        callback=lambda context, option, text: read_date(tonight() if text is None else text),
        help="The day (default: tonight).",
    )(function)
