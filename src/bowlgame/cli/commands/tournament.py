"""`bowlgame tournament`: standings, brackets, places and prizes."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from bowlgame.app.event_files import EventFiles
from bowlgame.app.tournaments.files import read_rows, with_rows
from bowlgame.bowlexception import BowlError
from bowlgame.cli.definitions import definition_in, holds_results, names_a_file, stated_game
from bowlgame.cli.draw.tables import draw_tables
from bowlgame.cli.options import FILE, Invocation, book_command
from bowlgame.cli.output import print_json
from bowlgame.cli.parsing import DefaultGroup
from bowlgame.cli.reading_options import reading_options
from bowlgame.cli.report_files import output_option, write_report
from bowlgame.files.findings import Reading
from bowlgame.text import printable
from bowlgame.tournament.event import Event, read_event
from bowlgame.tournament.play import Play
from bowlgame.tournament.purse import Purse
from bowlgame.tournament.record import Record
from bowlgame.views import tournament
from bowlgame.views.reports.tournament import tournament_report


class _TournamentGroup(DefaultGroup):
    default_command = "table"


@click.group("tournament", cls=_TournamentGroup)
def command() -> None:
    """Tournaments and club championships: standings, matches, places and prizes."""


_subcommand = partial(book_command, group=command)


def _stated(call: Invocation, given: str, reading: Reading) -> tuple[dict[str, Any], Event | None]:
    """What the command line states, and the event if that is a file."""
    stated = stated_game(call, reading)
    if not names_a_file(given):
        return stated, None
    if holds_results(given):
        raise click.UsageError(call.say("tournament.event-first"))
    try:
        stated = definition_in(given) | stated
        return stated, read_event(stated)
    except BowlError as error:
        raise error._in_file(given) from None


@_subcommand("table")
@click.argument("given", metavar="EVENT", type=FILE)
@click.argument("files", nargs=-1, type=FILE)
@output_option
@reading_options
def table(
    call: Invocation, given: str, files: tuple[str, ...], output: Path | None, reading: Reading
) -> None:
    """Every stage, and the places. EVENT is a TOML file or a tournament in the book.

    Without FILES, the results come from the book.
    """
    (stated, event), reader = _stated(call, given, reading), EventFiles(call.tell)
    if event and files:
        record = with_rows(Record(event), read_rows(event, files, reading, reader), reader)
    else:
        from bowlgame.app.scorebook import open_book  # a table of files needs no book
        from bowlgame.app.tournaments.setup import record_with_files

        with open_book(call.book) as book:
            name = event.name if event else given
            record = record_with_files(book, name, stated, files, reading, reader)
    purse = Purse(play := Play(record))
    report = tournament_report(purse, call.lang)
    for notice in tournament.notices(play):
        call.tell(notice)
    if output:
        write_report(call, output, report)
    if call.json:
        print_json(tournament.tournament_json(play, purse))
    else:
        places, *stages = report.parts.values()
        tables = (each for part in (*stages, places) for each in part)
        print(printable(report.title), draw_tables(tables, call.lang), sep="\n\n")


@_subcommand("import")
@click.argument("given", metavar="EVENT", type=FILE)
@click.argument("files", nargs=-1, type=FILE)
@reading_options
def import_command(call: Invocation, given: str, files: tuple[str, ...], reading: Reading) -> None:
    """Put a tournament and its results into the book, to go on with it on the pages."""
    from bowlgame.app.scorebook import open_book
    from bowlgame.app.tournaments.reports import known_tournament
    from bowlgame.app.tournaments.setup import ImportResults, restated
    from bowlgame.cli.changing import change

    (stated, event), reader = _stated(call, given, reading), EventFiles(call.tell)
    if not event:
        with open_book(call.book) as book:
            event = restated(known_tournament(book, given).record.event, stated)
    rows = read_rows(event, files, reading, reader)
    entrants, scores, notes = change(call, ImportResults(event.name, stated, rows, reader))
    reader.tell(notes)
    call.report("tournament.imported", name=event.name, entrants=entrants, scores=scores)
