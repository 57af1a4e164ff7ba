"""A date as the value of an option."""

from datetime import date

import click

from bowlgame.book.clock import tonight
from bowlgame.cli.options import Function
from bowlgame.values.dates import read_date, readings


def _date(text: str) -> date:
    days = set(readings(text).values())
    if len(days) != 1:
        raise ValueError(f"write {text!r} as YYYY-MM-DD or DD.MM.YYYY")
    return days.pop()


_date.__name__ = "date"
DATE = click.types.convert_type(_date)


def date_option(function: Function) -> Function:
    """The function gets an ISO date as `day`."""
    return click.option(
        "--date",
        "day",
        metavar="DATE",
        callback=lambda context, option, text: (
            read_date(text).isoformat() if text is not None else tonight()
        ),
        help="The day (default: tonight).",
    )(function)
