"""`bowlgame book import`: whatever `check` reads, and the book's own JSON."""

import click

from bowlgame.app.importing import Importer, StoreImport
from bowlgame.app.scorebook import open_book
from bowlgame.cli.changing import change
from bowlgame.cli.draw.games import draw_games
from bowlgame.cli.options import FILE, Invocation, book_option, json_option, lang_option
from bowlgame.cli.output import warn
from bowlgame.cli.progress import progress_bar
from bowlgame.cli.reading_options import reading_options
from bowlgame.files.findings import Reading
from bowlgame.files.read import opened, read_each

_MOST_GAMES_SHOWN = 50


@click.command("import")
@click.argument("files", nargs=-1, type=FILE, required=True)
@click.option(
    "--skip-faulty", is_flag=True, help="Import the good games, though others are faulty."
)
@click.option("--all-new", is_flag=True, help="Add every game, though it looks like a known one.")
@click.option("--dry-run", is_flag=True, help="Show what would be stored, and store nothing.")
@reading_options
@book_option
@json_option
@lang_option
@click.pass_obj
def import_command(
    call: Invocation,
    files: tuple[str, ...],
    skip_faulty: bool,
    all_new: bool,
    dry_run: bool,
    reading: Reading,
) -> None:
    """Add the new games of FILES, or restore a JSON export. All or nothing."""
    importer = Importer(reading, call.tell)

    def read(file: str) -> None:
        with opened(file, reading) as source, progress_bar(file) as progress:
            importer.read(source, progress)

    read_each(files, read, call.tell)
    if not skip_faulty:
        importer.refuse_faults()
    if dry_run:
        with open_book(call.book) as book:
            outcome, games = importer.try_out(book, _MOST_GAMES_SHOWN, all_new)
        outcome.item = None
        if games and not call.json:
            print(draw_games(games, call.lang))
            if more := outcome.added - len(games):
                print(call.say("book.more-games", count=more))
    else:
        outcome = change(call, StoreImport(importer, all_new))
    for text in () if call.json else outcome.changes:
        print(text.explain(call.lang))
    if outcome.changes and not call.json:
        warn(call.say("merge.what-is-counted"))
    for text in outcome.doubts + outcome.conflicts:
        call.tell(text)
    changes = [text.explain("en") for text in outcome.changes]
    call.report("book.imported", id=outcome.item, **outcome.counts(), changes=changes)
    if dry_run:
        warn(call.say("book.dry-run"))
    elif outcome.item and not call.json:
        warn(call.say("book.import-id", id=outcome.item))
