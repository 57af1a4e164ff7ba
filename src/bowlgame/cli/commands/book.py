"""`bowlgame book`: looking into the scorebook, and tending it."""

import sys
from contextlib import ExitStack
from datetime import date
from functools import partial
from pathlib import Path
from textwrap import fill

import click

from bowlgame.app.backups import back_up, csv_export, write_json_export, xlsx_export
from bowlgame.app.commands import perform
from bowlgame.app.corrections import (
    CorrectGame,
    RevertGame,
    VoidGame,
    VoidItem,
    doubled_games,
    imported_game,
)
from bowlgame.app.evenings import SetEveningPrices, evening_on, overview
from bowlgame.app.history import Import, games_of, newest, numbered
from bowlgame.app.people import Rename
from bowlgame.app.scorebook import book_path, change_book, missing_book_hint, open_book
from bowlgame.cli.changing import change
from bowlgame.cli.commands.book_add import add_command, throw_off_command
from bowlgame.cli.commands.book_import import import_command
from bowlgame.cli.commands.book_restore import restore_command
from bowlgame.cli.dates import DATE
from bowlgame.cli.draw.games import draw_games
from bowlgame.cli.draw.match import draw_match
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.draw.tables import draw_table
from bowlgame.cli.options import (
    FILE,
    Invocation,
    book_command,
    said,
    split_pair,
)
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.parsing import DefaultGroup
from bowlgame.cli.report_files import output_option, write_report
from bowlgame.club.terms import read_match_prices
from bowlgame.files.disk import new_file
from bowlgame.locale import Text, day_text
from bowlgame.match.standings import ranked
from bowlgame.match.stored import StoredMatch
from bowlgame.model.result import GAME_ID, as_it_stands
from bowlgame.text import printable
from bowlgame.values.clock import tonight
from bowlgame.views.describe import game_name
from bowlgame.views.evening import bill_lines, evening_json, evening_table, winners_text
from bowlgame.views.reports.club import evening_report


class _BookGroup(DefaultGroup):
    default_command = "list"


@click.group(
    "book",
    cls=_BookGroup,
    commands=[add_command, import_command, restore_command, throw_off_command],
)
def command() -> None:
    """The scorebook: matches, evenings, import, export and backup."""


_subcommand = partial(book_command, group=command)


def _what_and_who(call: Invocation, found: StoredMatch | Import) -> tuple[str, str]:
    if isinstance(found, Import):
        return call.say("book.import", games=sum(found.files.values())), ", ".join(found.files)
    standings = ranked(found.results, found.names)
    who = (
        each.name if found.typed == "losers" else f"{each.name} {each.score}" for each in standings
    )
    return game_name(found.variant, call.lang), ", ".join(who)


@_subcommand("list")
@click.option("--limit", type=click.IntRange(1, 10**9), help="Only so many of the newest.")
def list_items(call: Invocation, limit: int | None) -> None:
    """List the matches and imports, the newest first."""
    listed, rows = [], []
    with open_book(call.book) as book, book.reading():
        for found in newest(book, limit):
            entry = {"kind": "import" if isinstance(found, Import) else "match", **found.as_json()}
            state = (
                "stats.void" if entry["void"] else "" if entry.get("over", True) else "book.open"
            )
            day = day_text(str(entry["date"]), call.lang)
            listed.append(entry)
            rows.append([entry["id"], day, *_what_and_who(call, found), state and call.say(state)])
    if call.json:
        print_json(listed)
    elif rows:
        print(draw_table(call.say("book.list-columns").split("|"), rows, (1, 2, 3, 4)))
    else:
        call.tell(missing_book_hint(book.path) or Text("book.empty"))


@_subcommand("show")
@click.argument("number", metavar="ID", type=int)
def show(call: Invocation, number: int) -> None:
    """Show a match, or the games of an import."""
    with open_book(call.book) as book, book.reading():
        found = numbered(book, number)
        games = games_of(book, found) if isinstance(found, Import) else []
    if call.json:
        print_json(found.as_json())
    elif isinstance(found, StoredMatch):
        print(draw_match(found, call.lang))
    else:
        print(draw_games(games, call.lang))


@_subcommand("evening")
@click.argument("day", metavar="[DATE]", type=DATE, required=False)
@click.option(
    "--price",
    "prices",
    metavar="WHAT=AMOUNT",
    multiple=True,
    help="Set the price of pudel, last, nine or kranz, such as pudel=0.10. Repeatable.",
)
@output_option
def evening(
    call: Invocation, day: date | None, prices: tuple[str, ...], output: Path | None
) -> None:
    """Show who came and who owes what: on the latest evening, or that of DATE.

    Without DATE, a price is set for tonight. New evenings take the prices over.
    """
    given = read_match_prices(dict(split_pair(p, "--price", "WHAT=AMOUNT") for p in prices))
    if given:
        day = day or date.fromisoformat(tonight())
        change(call, SetEveningPrices(day, given))
    with open_book(call.book) as book:
        found = evening_on(book, str(day) if day else None)
        if output:
            with book.reading():
                report = evening_report(overview(book, found.date), call.lang)
            write_report(call, output, report)
    if call.json:
        print_json(evening_json(found))
        return
    lang = call.lang
    print(call.say("book.evening", day=day_text(found.date, lang), matches=len(found.matches)))
    if found.bills:
        print("\n" + draw_table(*evening_table(found, lang), text_columns=(0, 1)))
    texts = [
        f"{printable(b.name)}: {' + '.join(bill_lines(b, lang))}" for b in found.bills if b.owes
    ]
    texts += [winners_text(found, lang)] if found.terms.members and found.winners else []
    if texts:
        print("", *(fill(text, WIDTH, subsequent_indent="  ") for text in texts), sep="\n")
    key = "book.prices" if found.terms.prices else "book.no-prices"
    print("\n" + fill(call.say(key, **found.terms.match_prices()), WIDTH))


@_subcommand("export")
@click.argument("path", required=False, type=click.Path(path_type=Path, readable=False))
def export(call: Invocation, path: Path | None) -> None:
    """Write the complete games as CSV or .xlsx, or with --json the whole book."""
    suffix = ".json" if call.json else path.suffix.lower() if path else ""
    with open_book(call.book) as book, ExitStack() as files:
        file = (
            files.enter_context(files.enter_context(new_file(path)).open("wb"))
            if path
            else sys.stdout.buffer
        )
        if suffix == ".json":
            write_json_export(book, lambda text: file.write(text.encode()))
        else:
            file.write(
                xlsx_export(book) if suffix == ".xlsx" else csv_export(book, call.lang).encode()
            )
    if path:
        warn(call.say("book.written", path=str(path)))


@_subcommand("backup")
@click.argument("path", type=FILE)
def backup(call: Invocation, path: str) -> None:
    """Copy the scorebook to a new file, or into a folder. It is safe while in use."""
    call.report("book.written", path=str(back_up(book_path(call.book), path)))


@_subcommand("void")
@click.argument("given", metavar="ID")
@click.option("--undo", is_flag=True, help="Let it count again.")
def void(call: Invocation, given: str, undo: bool) -> None:
    """Take a match, a whole import or one imported game (3.2) out of statistics and dues."""
    number = given if GAME_ID.fullmatch(given) else click.INT(given)
    with change_book(call.book, call.tell, create=False) as book:
        if isinstance(number, str):
            perform(book, VoidGame(number, not undo))
        else:
            perform(book, VoidItem(number, not undo))
            for doubt in doubled_games(book, [number]):
                call.tell(doubt)
    call.report("book.unvoided" if undo else "book.voided", id=number, void=not undo)


@_subcommand("correct")
@click.argument("game_id", metavar="ID")
@click.option("--name", help="The player.")
@click.option("--date", "day", metavar="DATE", help="The day.")
@click.option("--result", help="A total, or the whole game in any notation.")
@click.option("--undo", is_flag=True, help="Go back to what the file said.")
def correct(
    call: Invocation,
    game_id: str,
    name: str | None,
    day: str | None,
    result: str | None,
    undo: bool,
) -> None:
    """Correct one imported game. "book show" gives its ID, such as 3.2."""
    if undo == ((name, day, result) != (None, None, None)):
        raise click.UsageError(said("cli.correct-usage"))
    with change_book(call.book, call.tell, create=False) as book:
        perform(book, RevertGame(game_id) if undo else CorrectGame(game_id, name, day, result))
        game = imported_game(book, game_id)
    if call.json:
        print_json({"id": game.id, **as_it_stands(game)._asdict()})
    else:
        print(draw_games([game], call.lang))


@_subcommand("rename")
@click.argument("old")
@click.argument("new")
def rename(call: Invocation, old: str, new: str) -> None:
    """Rename a player. If NEW is a player too, the two become one."""
    merged = change(call, Rename(old, new), create=False)
    call.report("book.merged" if merged else "book.renamed", old=old, new=new, merged=merged)
