"""`bowlgame stats`: statistics per player, from files or from the scorebook."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from textwrap import fill

import click

from bowlgame.cli.dates import DATE
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.draw.tables import draw_table
from bowlgame.cli.options import Invocation, book_option, json_option, lang_option
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.reading import fault_text, progress_bar, reading_options
from bowlgame.files.findings import FAULTS, Reading
from bowlgame.files.read import read_file
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import PlayedGame
from bowlgame.stats.report import Figures, Settings, gather, report
from bowlgame.values.dates import Order
from bowlgame.views.describe import name_with_options
from bowlgame.views.figures import figure_tables, named_figures, remarks

_SPARKS = "▁▂▃▄▅▆▇█"
_MOST_FAULTS_SHOWN = 20


def _percent(context: click.Context, parameter: click.Parameter, text: str) -> Fraction:
    number = text.rstrip("% ").replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,4})?", number) or Fraction(number) > 100:
        raise click.BadParameter("a number from 0 to 100")
    return Fraction(number)


@click.command("stats")
@click.argument("files", nargs=-1)
@click.option("--from", "first", type=DATE, help="Only games of this day or later.")
@click.option("--to", "last", type=DATE, help="Only games of this day or earlier.")
@click.option("--basis", type=click.IntRange(0, 10**6), help="The handicap's basis (ten-pin: 220).")
@click.option("--percent", default="90", callback=_percent, help="The handicap's percentage (90).")
@click.option("--series", type=click.IntRange(1, 100), default=3, help="Games in a series (3).")
@reading_options
@book_option
@json_option
@lang_option
@click.pass_obj
def command(
    call: Invocation,
    files: tuple[str, ...],
    first: date | None,
    last: date | None,
    basis: int | None,
    percent: Fraction,
    series: int,
    dates: Order | None,
    strike_filler: bool | None,
) -> None:
    """Statistics per player, from FILES or else from the scorebook."""
    variant, is_limited = call.variant(), bool(first or last)
    left_out: Counter[str] = Counter()

    def in_period(game: PlayedGame) -> bool:
        is_inside = not is_limited or str(first or "0") <= (game.date or "") <= str(last or "9")
        if not is_inside:
            left_out[call.say("stats.outside" if game.date else "stats.undated")] += 1
        return is_inside

    if files:
        reading = Reading(variant, dates, strike_filler, details=True, needs_dates=is_limited)
        games = _from_files(call, files, reading, left_out)
    else:
        games = _from_book(call, left_out)
    is_exact = bool(call.settings or call.rules)
    chosen, others = gather(filter(in_period, games), variant, is_exact, not call.names_a_game)
    for other in others:
        left_out[name_with_options(other.variant, call.lang)] += other.games
    figures = report(chosen, Settings(basis, percent, series))
    if call.json:
        print_json(figures)
    else:
        print(*_draw(call, chosen.variant, figures), sep="\n\n")
    if parts := [f"{count} × {what}" for what, count in left_out.items() if count]:
        (warn if call.json else print)(fill(call.say("stats.left-out", parts=parts), WIDTH))


def _from_files(
    call: Invocation, files: tuple[str, ...], reading: Reading, left_out: Counter[str]
) -> Iterator[PlayedGame]:
    faults = 0
    for file in files:
        with progress_bar(file) as progress:
            for finding in read_file(file, reading, call.tell, progress):
                if finding.status in FAULTS and (faults := faults + 1) <= _MOST_FAULTS_SHOWN:
                    call.tell(fault_text(file, finding))
                if finding.game:
                    yield finding.game
                else:
                    is_fault = finding.status in FAULTS
                    left_out[
                        call.say(f"check.{finding.status}" if is_fault else "stats.absent")
                    ] += 1


def _from_book(call: Invocation, left_out: Counter[str]) -> Iterator[PlayedGame]:
    from bowlgame.book.opening import open_book
    from bowlgame.book.results import count_uncounted, played_games

    with open_book(call.book) as book:
        void, unfinished = count_uncounted(book)
        left_out.update({call.say("stats.void"): void, call.say("stats.open"): unfinished})
        yield from played_games(book)


def _draw(call: Invocation, variant: Variant, figures: Figures) -> Iterator[str]:
    lang = call.lang
    yield name_with_options(variant, lang)
    if not figures["players"]:
        yield call.say("stats.no-games")
        return
    for index, table in enumerate(figure_tables(variant, figures, lang)):
        if index == 0:
            table.titles.append(call.say("stats.trend"))
            for row, (_, each) in zip(table.rows, named_figures(figures, lang), strict=True):
                row.append(_sparkline(each["trend"]))
        yield draw_table(
            table.titles, table.rows, (0, len(table.titles) - 1) if not index else (0,)
        )
    yield "\n".join(fill(remark, WIDTH) for remark in remarks(variant, figures, lang))


def _sparkline(points: list[float]) -> str:
    if len(points) < 2:
        return ""
    low, span = min(points), max(points) - min(points)
    return "".join(_SPARKS[round((point - low) / span * 7) if span else 3] for point in points)
