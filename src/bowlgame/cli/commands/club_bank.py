"""`bowlgame club bank`: booking a bank statement."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from bowlgame.app.scorebook import open_book
from bowlgame.bowlexception import BowlNotFound
from bowlgame.cli.changing import change
from bowlgame.cli.draw.tables import draw_tables
from bowlgame.cli.options import (
    FILE,
    Invocation,
    book_command,
    dates_option,
    encoding_option,
    said,
    split_pair,
)
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.prompt import ask, at_terminal
from bowlgame.values.dates import Order
from bowlgame.values.numbers import whole_number

if TYPE_CHECKING:
    from bowlgame.app.bank import Review


@book_command("bank")
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Show what would be booked.")
@click.option(
    "--answer",
    "given",
    metavar="LINE=NAME",
    multiple=True,
    help="Whose payment a line is; or :club, :box or :skip. Repeatable.",
)
@dates_option
@encoding_option
def bank_command(
    call: Invocation,
    file: str,
    dry_run: bool,
    given: tuple[str, ...],
    dates: Order | None,
    encoding: str | None,
) -> None:
    """Book members' payments from a bank statement."""
    from bowlgame.app.bank import BookStatement, review  # the other commands need no reader
    from bowlgame.files.bank import read_statement
    from bowlgame.files.findings import read_encoding
    from bowlgame.views.bank import agreement_text, counts_of, review_json, review_tables

    statement = read_statement(file, None, read_encoding(encoding) if encoding else "", dates)
    answers = dict(map(_answer, given))

    def look(answers: dict[int, str]) -> "Review":
        with open_book(call.book) as book:
            return review(book, statement, answers)

    if at_terminal() and sys.stdout.isatty() and not (dry_run or call.json):
        answers = _asked(call, look, answers)
    found = look(answers) if dry_run else change(call, BookStatement(statement, answers))
    if call.json:
        print_json(review_json(found))
        return
    summary = call.say("bank.would-book" if dry_run else "bank.booked", **counts_of(found))
    parts = (
        draw_tables(review_tables(found, call.lang), call.lang),
        summary,
        agreement_text(found, call.lang),
    )
    print(*filter(None, parts), sep="\n\n")
    if found.count_of("unclear"):
        warn(call.say("bank.how-to-answer"))


def _answer(pair: str) -> tuple[int, str]:
    line, answer = split_pair(pair, "--answer", "LINE=NAME")
    if not (number := whole_number(line)):
        raise click.BadParameter(said("cli.write-as", shape="LINE=NAME"), param_hint="--answer")
    return number, answer.strip()


def _asked(
    call: Invocation, look: Callable[[dict[int, str]], "Review"], answers: dict[int, str]
) -> dict[int, str]:
    """One answer may settle the same payer's other lines."""
    found, put_off = look(answers), set[int]()
    if found.count_of("unclear"):
        warn(call.say("bank.answers"))
    while unclear := [
        v for v in found.verdicts if v.state == "unclear" and v.source.number not in put_off
    ]:
        source, why = unclear[0].source, unclear[0].why
        if (typed := ask(call.say("bank.ask", why=why, **source._asdict()) + " ")) is None:
            break
        try:
            if typed:
                found = look(answers | {source.number: typed})
                answers = answers | {source.number: typed}
            else:
                put_off.add(source.number)
        except BowlNotFound as error:
            warn(error.explain(call.lang))
    return answers
