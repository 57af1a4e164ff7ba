"""`bowlgame book import`: whatever `check` reads, and the book's own JSON."""

import click

from bowlgame.book.opening import change_book
from bowlgame.cli.options import FILE, Invocation, book_option, json_option, lang_option
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.progress import progress_bar
from bowlgame.cli.reading_options import reading_options
from bowlgame.files.findings import Reading
from bowlgame.files.read import opened
from bowlgame.library.importing import Importer


@click.command("import")
@click.argument("files", nargs=-1, type=FILE, required=True)
@click.option(
    "--skip-faulty", is_flag=True, help="Import the good games, though others are faulty."
)
@click.option("--all-new", is_flag=True, help="Add every game, though it looks like a known one.")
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
    reading: Reading,
) -> None:
    """Add the new games of FILES, or restore a JSON export. All or nothing."""
    importer = Importer(reading, call.tell)
    for file in files:
        with opened(file) as source, progress_bar(file) as progress:
            importer.read(source, progress)
    if not skip_faulty:
        importer.refuse_faults()
    with change_book(call.book, call.tell) as book:
        outcome = importer.store(book, all_new)
    for text in outcome.doubts + outcome.conflicts:
        call.tell(text)
    counts = {
        "added": outcome.added,
        "unchanged": outcome.unchanged,
        "conflicting": len(outcome.conflicts),
        "skipped": outcome.skipped,
    }
    if call.json:
        print_json({"id": outcome.item, **counts})
    else:
        print(call.say("book.imported", **counts))
        if outcome.item:
            warn(call.say("book.import-id", id=outcome.item))
