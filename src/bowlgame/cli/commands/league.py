"""`bowlgame league`: standings, the weekly sheet and schedules."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from bowlgame.app.seasons.files import FixtureReader
from bowlgame.bowlexception import BowlError
from bowlgame.cli.commands.league_cash import CASH_COMMANDS
from bowlgame.cli.definitions import definition_in, holds_results, names_a_file, stated_game
from bowlgame.cli.draw.tables import draw_tables
from bowlgame.cli.options import FILE, Invocation, book_command
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.parsing import DefaultGroup
from bowlgame.cli.reading_options import reading_options
from bowlgame.cli.report_files import output_option, write_report
from bowlgame.files.findings import Reading
from bowlgame.league.format import FORMATS
from bowlgame.league.schedule import lanes_at
from bowlgame.league.season import Season, read_season
from bowlgame.league.standings import standings_of
from bowlgame.limits import MOST_WEEKS
from bowlgame.text import printable
from bowlgame.views import league, season_end
from bowlgame.views.reports.season import final_report, week_report

_WEEK = click.IntRange(1, MOST_WEEKS)


class _LeagueGroup(DefaultGroup):
    default_command = "table"


@click.group("league", cls=_LeagueGroup, commands=CASH_COMMANDS)
def command() -> None:
    """Team matches and seasons: standings, the weekly sheet and schedules."""


_season_option = click.option(
    "--season", "wanted", metavar="NAME", help="Of a file with several, read this one."
)
_subcommand = partial(book_command, group=command)


def _season(call: Invocation, given: str, reading: Reading) -> tuple[dict[str, Any], Season]:
    """What the command line states, and the season: a format, a file, or one in the book."""
    is_format = given.lower() in FORMATS
    is_file = not is_format and names_a_file(given)
    if is_file and holds_results(given):
        raise click.UsageError(call.say("league.format-first", known=list(FORMATS)))
    stated = stated_game(call, reading)
    if not (is_format or is_file):
        from bowlgame.app.scorebook import open_book  # a table of files needs no book
        from bowlgame.app.seasons.tables import stored_season

        with open_book(call.book) as book:
            season = stored_season(book, given)
        return stated, season.redefined(season.as_definition() | stated) if stated else season
    try:
        if is_file:
            stated = definition_in(given) | stated
        else:
            stated["format"] = given
        return stated, read_season(stated)
    except BowlError as error:
        raise error._in_file(given) if is_file else error from None


@_subcommand("table")
@click.argument("given", metavar="SEASON", type=FILE)
@click.argument("files", nargs=-1, type=FILE)
@click.option("--week", type=_WEEK, metavar="N", help="As it stood after this week.")
@click.option("--sheet", is_flag=True, help="Print the whole weekly sheet.")
@click.option("--final", is_flag=True, help="Print the winners, awards and final averages.")
@_season_option
@output_option
@reading_options
def table(
    call: Invocation,
    given: str,
    files: tuple[str, ...],
    week: int | None,
    sheet: bool,
    final: bool,
    wanted: str | None,
    output: Path | None,
    reading: Reading,
) -> None:
    """The standings. SEASON is a format, a TOML file or a season in the book.

    Without FILES, the results come from the book.
    """
    stated, season = _season(call, given, reading)
    if files:
        standings = standings_of(
            season, FixtureReader(season, call.tell, wanted).from_files(files, reading), week
        )
    else:
        from bowlgame.app.scorebook import open_book
        from bowlgame.app.seasons.tables import standings_in_book

        with open_book(call.book) as book:
            standings = standings_in_book(book, season.name, stated, week, call.tell, wanted)
    lang, title = call.lang, league.sheet_title(standings, call.lang)
    parts_of = season_end.final_tables if final else league.weekly_tables
    parts = parts_of(standings, lang) if sheet or final else {}
    tables = [each for part in parts.values() for each in part]
    if output:
        write_report(call, output, (final_report if final else week_report)(standings, lang))
    if call.json:
        print_json(
            league.standings_json(standings) | (season_end.final_json(standings) if final else {})
        )
    else:
        print(
            printable(title),
            draw_tables(tables if sheet or final else [league.short_table(standings, lang)], lang),
            sep="\n\n",
        )
        if undecided := [each for each in standings.outcomes if each.points is None]:
            weeks = sorted({each.fixture.week for each in undecided})
            teams = [side.team for side in undecided[0].sides]
            warn(call.say("league.some-undecided", count=len(undecided), weeks=weeks, teams=teams))


@_subcommand("import")
@click.argument("given", metavar="SEASON", type=FILE)
@click.argument("files", nargs=-1, type=FILE)
@_season_option
@reading_options
def import_command(
    call: Invocation, given: str, files: tuple[str, ...], wanted: str | None, reading: Reading
) -> None:
    """Put a season and its results into the book, to go on with it on the pages."""
    from bowlgame.app.seasons.importing import ImportSeason
    from bowlgame.cli.changing import change

    stated, season = _season(call, given, reading)
    fixtures = FixtureReader(season, call.tell, wanted).from_files(files, reading)
    changed, notes = change(call, ImportSeason(season, fixtures, stated))
    for each in notes:
        call.tell(each)
    call.report("league.imported", name=season.name, fixtures=len(fixtures), changed=changed)


@_subcommand("schedule")
@click.argument("teams", metavar="TEAM...", nargs=-1, required=True)
@click.option("--weeks", type=_WEEK, metavar="N", help="By default, one round.")
def schedule(call: Invocation, teams: tuple[str, ...], weeks: int | None) -> None:
    """A round robin with rotating lanes, and a bye in an odd field."""
    one_round = min(max(1, len(teams) - 1 + len(teams) % 2), MOST_WEEKS)
    season = read_season({"format": "four-point", "teams": teams, "weeks": weeks or one_round})
    planned = season.schedule
    if not call.json:
        tables = (
            league.pairings_table(season, pairs or [], week, call.lang)
            for week, pairs in planned.items()
        )
        print(draw_tables(tables, call.lang))
        return
    fixtures = {
        week: [{"lanes": lanes_at(at), "teams": p} for at, p in enumerate(pairs or ())]
        for week, pairs in planned.items()
    }
    print_json([{"week": week, "fixtures": own} for week, own in fixtures.items()])
