"""`bowlgame stats`: statistics per player, from files or from the scorebook."""

import sys
from collections.abc import Iterator, Sequence
from datetime import date
from textwrap import fill
from typing import Any

import click

from bowlgame.app.diagnosis import (
    costs_of,
    field_rate,
    games_of_player,
    split_by,
    statistics_of,
)
from bowlgame.app.statistics import Answer, Collector, Question
from bowlgame.bowlexception import BowlError, BowlNotFound
from bowlgame.cli.dates import DATE
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.draw.tables import draw_table, draw_tables
from bowlgame.cli.options import FILE, Invocation, book_option, json_option, lang_option, said
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.progress import progress_bar
from bowlgame.cli.reading_options import reading_options
from bowlgame.files.findings import Reading
from bowlgame.files.formats.csv_writer import csv_text
from bowlgame.locale import Text
from bowlgame.rules.variant import Variant, suggestion
from bowlgame.stats.counters import PlayedGame
from bowlgame.stats.report import Statistics, read_settings, statistics_json
from bowlgame.values.numbers import shown
from bowlgame.views import diagnosis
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
@click.option("--player", metavar="NAME", help="Only this player.")
@click.option("--by", "title", metavar="TITLE", help="Split by a column, such as ball.")
@click.option("--costs", is_flag=True, help="What each leave costs a game.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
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
    player: str | None,
    title: str | None,
    costs: bool,
    as_csv: bool,
    reading: Reading,
) -> None:
    """Statistics per player, from FILES or else from the scorebook."""
    try:
        settings = read_settings(basis, percent, series)
    except BowlError as error:
        raise click.UsageError(f"--{error.explain(call.lang)}") from None
    if as_csv and call.json:
        raise click.UsageError(said("cli.only-one", flags=["--csv", "--json"]))
    variant, is_exact = reading.variant, bool(call.settings or call.rules)
    collector = Collector(
        Question(
            variant if call.names_a_game else None,
            is_exact,
            first,
            last,
            settings,
            bool(player or title or costs),
        )
    )
    reading = reading._replace(details=True, needs_dates=bool(first or last))
    if files:
        _add_files(call, collector, files, reading)
    else:
        from bowlgame.app.scorebook import open_book

        with open_book(call.book) as book, progress_bar(book.path.name) as progress:
            collector.add_book(book, progress)
    answer = collector.answer()
    variant, statistics, games = answer.variant, answer.statistics, answer.games
    if player is not None:
        games = _only(player, answer)
        statistics = statistics_of(variant, games, settings)
    groups = {} if title is None else split_by(variant, games, title, settings)
    field = field_rate(answer.statistics)
    names = [each.player for each in statistics.players] * costs
    losses = [costs_of(variant, games_of_player(games, name), field) for name in names]
    if call.json or as_csv:
        figures = statistics_json(statistics)
        for own, found in zip(figures["players"], losses, strict=False):
            own["costs"] = diagnosis.costs_json(found)
        if title is not None:
            figures["by"] = [
                {"value": value, **statistics_json(own)} for value, own in groups.items()
            ]
        print_json(figures) if call.json else sys.stdout.write(_csv(figures))
    else:
        parts = list(_draw(call, variant, statistics))
        parts += (
            [draw_tables([diagnosis.split_table(title, groups, call.lang)], call.lang)]
            if title
            else []
        )
        for name, found in zip(names, losses, strict=True):
            if found:
                table = diagnosis.costs_table(name, found, call.lang)
                parts += [
                    draw_tables([table], call.lang),
                    "\n".join(diagnosis.gains(found, call.lang)),
                ]
        parts += [call.say("odds.no-costs")] if costs and not any(losses) else []
        print(*parts, sep="\n\n")
    if left_out := left_out_text(answer, call.lang):
        (warn if call.json or as_csv else print)(fill(left_out, WIDTH))


def _add_files(call: Invocation, to: Collector, files: Sequence[str], reading: Reading) -> None:
    from bowlgame.files.read import read_each, read_file

    def add(file: str) -> None:
        with progress_bar(file) as progress:
            to.add_file(file, read_file(file, reading, call.tell, progress), call.tell)

    read_each(files, add, call.tell)


def _only(name: str, answer: Answer) -> list[PlayedGame]:
    if own := games_of_player(answer.games, name):
        return own
    hint = suggestion(name, tuple(each.player or "" for each in answer.statistics.players))
    raise BowlNotFound(Text("odds.no-games-of", name=shown(name), hint=hint))


def _csv(figures: dict[str, Any]) -> str:
    """A row for each player, or with `by` for each player and value. A rate takes two columns."""
    rows = []
    for group in figures.get("by", [figures]):
        for player in group["players"]:
            row = {"value": group["value"]} if "value" in group else {}
            for key, value in player.items():
                parts = value.items() if isinstance(value, dict) else [("", value)]
                row |= {
                    f"{key}_{part}".strip("_"): own
                    for part, own in parts
                    if not isinstance(own, list)
                }
            rows.append(row)
    titles = list(dict.fromkeys(key for row in rows for key in row)) or ["player"]
    return csv_text([titles, *(map(row.get, titles) for row in rows)])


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
