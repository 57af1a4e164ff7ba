"""`bowlgame odds`: what can still happen."""

import re
from functools import partial
from pathlib import Path
from textwrap import fill

import click

from bowlgame.cli.draw.histogram import histogram
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.options import Invocation, book_option, game_options, json_option, lang_option
from bowlgame.cli.output import print_json
from bowlgame.cli.parsing import ShotsCommand
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.locale import decimal, grouped
from bowlgame.odds.bounds import final_bounds
from bowlgame.odds.distribution import count_ways, median, modes
from bowlgame.rules.choose import require_solo

_MOST_EXACT_DIGITS = 19


@click.command("odds", cls=ShotsCommand)
@click.argument("shots", nargs=-1)
@click.option("--player", metavar="NAME", help="Forecast for this player, from FILES or the book.")
@click.option("--average", type=float, metavar="N", help="Forecast for a player of this average.")
@game_options
@book_option
@json_option
@lang_option
@click.pass_obj
def command(
    call: Invocation, shots: tuple[str, ...], player: str | None, average: float | None
) -> None:
    """Count the ways to each final score, from the start or after SHOTS; or forecast it."""
    variant = require_solo(call.variant())
    files = [
        word
        for word in shots
        if player is not None
        and (re.search(r"\.[a-z]+$", word, re.I) or Path(word[:200]).is_file())
    ]
    record = Record(variant.rules)
    read_game(record, " ".join(word for word in shots if word not in files))
    if player is not None or average is not None:
        from bowlgame.cli.commands.forecast import show_forecast

        show_forecast(call, variant, record, player, average, files)
        return
    low, high = final_bounds(record)
    counts = count_ways(record)
    if call.json:
        games = str(sum(counts.values())) if counts else None
        by_score = {str(score): str(n) for score, n in counts.items()} if counts else None
        print_json({"min": low, "max": high, "games": games, "counts": by_score})
        return
    print(call.say("cli.odds-bounds", game=variant.name(), low=low, high=high))
    if counts is None:
        print(fill(call.say("cli.odds-endless"), WIDTH))
        return
    games = grouped(sum(counts.values()), call.lang)
    print(fill(f"{call.say('cli.odds-games')} {games}", WIDTH), end="\n\n")
    print(
        *histogram(counts, partial(_count_text, max(counts.values()), call.lang)),
        sep="\n",
        end="\n\n",
    )
    most_common = modes(counts)
    print(
        call.say(
            "cli.odds-figures",
            median=median(counts),
            mode=[*most_common[:4], "…"] if len(most_common) > 5 else most_common,
        )
    )
    print(fill(call.say("cli.odds-no-forecast"), WIDTH))


def _count_text(most: int, lang: str, count: int) -> str:
    digits = str(count)
    exact = len(str(most)) < _MOST_EXACT_DIGITS or len(digits) <= _MOST_EXACT_DIGITS - 4
    return grouped(count, lang) if exact else _rounded(digits, lang)


def _rounded(digits: str, lang: str) -> str:
    return f"≈ {decimal(int(digits[:6]) / 100_000, lang, 2)}·10^{len(digits) - 1}"
