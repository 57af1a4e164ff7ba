"""The options of the commands that read files."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from bowlgame.cli.options import Invocation, dates_option, encoding_option, game_options, split_pair
from bowlgame.files.detect.told import ROLES, read_told
from bowlgame.files.findings import Reading, read_encoding
from bowlgame.values.dates import Order


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets all of them as one `reading`."""

    @game_options
    @click.option(
        "--column",
        "columns",
        metavar="ROLE=TITLE[,TITLE...]",
        multiple=True,
        help=f"Say what a column is: {', '.join(ROLES)}. Repeatable.",
    )
    @click.option(
        "--worksheet",
        "sheets",
        metavar="NAME",
        multiple=True,
        help="Read only this sheet. Repeatable.",
    )
    @dates_option
    @click.option(
        "--strike-filler/--no-strike-filler",
        default=None,
        help="Whether numbered shots have a 0 after each strike, if the file does not show it.",
    )
    @encoding_option
    @wraps(command)
    def with_reading(
        *first: Any,
        columns: tuple[str, ...],
        sheets: tuple[str, ...],
        dates: Order | None,
        strike_filler: bool | None,
        encoding: str | None,
        **others: Any,
    ) -> None:
        call: Invocation = click.get_current_context().obj
        titles: defaultdict[str, list[str]] = defaultdict(list)
        for role, text in (split_pair(pair, "--column", "ROLE=TITLE") for pair in columns):
            titles[role.strip().lower()] += text.split(",")
        reading = Reading(
            call.variant(),
            dates,
            strike_filler,
            columns=read_told(titles),
            worksheets=sheets,
            is_game_named=call.names_a_game,
            encoding=read_encoding(encoding) if encoding else "",
        )
        command(*first, reading=reading, **others)

    return with_reading
