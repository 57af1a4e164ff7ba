"""`bowlgame book import`: whatever `check` reads, and the book's own JSON."""

from collections import Counter
from collections.abc import Iterator

import click

from bowlgame.book.importing import NewGame, Outcome, import_games, new_games
from bowlgame.book.json_import import read_export
from bowlgame.book.merging import merge_books
from bowlgame.book.opening import change_book
from bowlgame.book.store import Book
from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.cli.options import Invocation, book_option, json_option, lang_option
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.reading import fault_text, progress_bar, reading_options
from bowlgame.files.findings import FAULTS, Finding, Reading
from bowlgame.files.read import opened, read_source
from bowlgame.locale import Text
from bowlgame.text import decode
from bowlgame.values.dates import Order


@click.command("import")
@click.argument("files", nargs=-1, required=True)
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
    dates: Order | None,
    strike_filler: bool | None,
) -> None:
    """Add the new games of FILES, or restore a JSON export. All or nothing."""
    reading = Reading(call.variant(), dates, strike_filler, details=True, needs_dates=True)
    left_out: Counter[str] = Counter()
    contents: list[Book | list[NewGame]] = []
    for file in files:
        with opened(file) as source, progress_bar(file) as progress:
            if decode(source.start()).lstrip().startswith("{"):
                contents.append(read_export(file, b"".join(source.chunks())))
            else:
                findings = read_source(source, reading, call.tell, progress)
                contents.append(list(_good_games(call, file, findings, left_out)))
    if left_out["faulty"] and not skip_faulty:
        raise BowlFileError(Text("book.faulty", count=left_out["faulty"]))

    outcome = Outcome()
    with change_book(call.book, call.tell) as book, book.writing():
        for file, content in zip(files, contents, strict=True):
            if isinstance(content, Book):
                merge_books(book, content, outcome)
            else:
                import_games(book, file, content, outcome, all_new)
    for text in outcome.doubts + outcome.conflicts:
        call.tell(text)
    counts = {
        "added": outcome.added,
        "unchanged": outcome.unchanged,
        "conflicting": len(outcome.conflicts),
        "skipped": left_out.total(),
    }
    if call.json:
        print_json({"id": outcome.item, **counts})
    else:
        print(call.say("book.imported", **counts))
        if outcome.item:
            warn(call.say("book.import-id", id=outcome.item))


def _good_games(
    call: Invocation, file: str, findings: Iterator[Finding], left_out: Counter[str]
) -> Iterator[NewGame]:
    for finding in findings:
        if finding.game and finding.status not in FAULTS:
            try:
                yield from new_games(finding)
                continue
            except BowlError as error:
                finding = finding._replace(
                    status="illegal", message=Text("files.cause", cause=error)
                )
        left_out["faulty" if finding.status in FAULTS else "absent"] += 1
        call.tell(fault_text(file, finding))
