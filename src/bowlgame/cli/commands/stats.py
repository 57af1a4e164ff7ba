"""`bowlgame stats`: statistics per player, from files or from the scorebook."""

from collections.abc import Iterator
from datetime import date
from textwrap import fill

import click

from bowlgame.bowlexception import BowlError
from bowlgame.cli.dates import DATE
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.draw.tables import draw_table
from bowlgame.cli.options import FILE, Invocation, book_option, json_option, lang_option
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.progress import progress_bar
from bowlgame.cli.reading_options import reading_options
from bowlgame.files.findings import Reading
from bowlgame.files.read import read_file
from bowlgame.library.gathering import Gatherer, Question
from bowlgame.rules.variant import Variant
from bowlgame.stats.report import Statistics, read_settings, statistics_json
from bowlgame.views.describe import name_with_options
from bowlgame.views.figures import figure_tables, left_out_text, named_figures, remarks

_SPARKS = "▁▂▃▄▅▆▇█"


@click.command("stats")
@click.argument("files", nargs=-1, type=FILE)
@click.option("--from", "first", type=DATE, help="Only games of this day or later.")
@click.option("--to", "last", type=DATE, help="Only games of this day or earlier.")
@click.option("--basis", metavar="N", help="The handicap's basis (ten-pin: 220).")
@click.option("--percent", default="90", metavar="N", help="The handicap's percentage (90).")
@click.option("--series", metavar="N", default="3", help="Games in a series (3).")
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
    basis: str | None,
    percent: str,
    series: str,
    reading: Reading,
) -> None:
    """Statistics per player, from FILES or else from the scorebook."""
    try:
        settings = read_settings(basis, percent, series)
    except BowlError as error:
        raise click.UsageError(f"--{error}") from None
    variant, is_exact = reading.variant, bool(call.settings or call.rules)
    gatherer = Gatherer(
        Question(variant if call.names_a_game else None, is_exact, first, last, settings)
    )
    reading = reading._replace(details=True, needs_dates=bool(first or last))
    for file in files:
        with progress_bar(file) as progress:
            gatherer.add_file(file, read_file(file, reading, call.tell, progress), call.tell)
    if not files:
        from bowlgame.book.opening import open_book

        with open_book(call.book) as book:
            gatherer.add_book(book)
    answer = gatherer.answer()
    if call.json:
        print_json(statistics_json(answer.statistics))
    else:
        print(*_draw(call, answer.variant, answer.statistics), sep="\n\n")
    if left_out := left_out_text(answer, call.lang):
        (warn if call.json else print)(fill(left_out, WIDTH))


def _draw(call: Invocation, variant: Variant, statistics: Statistics) -> Iterator[str]:
    lang = call.lang
    yield name_with_options(variant, lang)
    if not statistics.players:
        yield call.say("stats.no-games")
        return
    for index, table in enumerate(figure_tables(variant, statistics, lang)):
        if index == 0:
            table.titles.append(call.say("stats.trend"))
            for row, (_, each) in zip(table.rows, named_figures(statistics, lang), strict=True):
                row.append(_sparkline(each.trend))
        yield draw_table(
            table.titles, table.rows, (0, len(table.titles) - 1) if not index else (0,)
        )
    yield "\n".join(fill(remark, WIDTH) for remark in remarks(variant, statistics, lang))


def _sparkline(points: list[float]) -> str:
    if len(points) < 2:
        return ""
    low, span = min(points), max(points) - min(points)
    return "".join(_SPARKS[round((point - low) / span * 7) if span else 3] for point in points)
