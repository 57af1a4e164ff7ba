"""`bowlgame book add` and `book throw-off`: what is typed in after a match."""

from datetime import date

import click

from bowlgame.app.commands import Command, perform
from bowlgame.app.matches import load_match
from bowlgame.app.scorebook import change_book
from bowlgame.app.typed_results import AddLosers, AddResults, ThrowOff
from bowlgame.cli.dates import date_option
from bowlgame.cli.draw.match import draw_match
from bowlgame.cli.options import Invocation, book_command, game_options, said, split_pair
from bowlgame.cli.output import print_json
from bowlgame.match.stored import StoredMatch


@book_command("add")
@click.argument("players", metavar="NAME=RESULT...", nargs=-1, required=True)
@click.option("--title", help="A game that bowlgame does not know. Then give names alone.")
@click.option("--lost", "losers", metavar="NAME", multiple=True, help="With --title. Repeatable.")
@date_option
@game_options
def add_command(
    call: Invocation,
    players: tuple[str, ...],
    title: str | None,
    losers: tuple[str, ...],
    day: date,
) -> None:
    """Store a finished match. A RESULT is a total, or a whole game in any notation."""
    if (title is None) != (not losers) or (losers and call.names_a_game):
        raise click.UsageError(said("cli.add-usage"))
    command: Command[int]
    if title is None:
        typed = [split_pair(p, "NAME=RESULT", "NAME=RESULT", from_right=True) for p in players]
        command = AddResults(day, call.variant(), typed)
    else:
        command = AddLosers(day, title, list(players), list(losers))
    with change_book(call.book, call.tell) as book:
        match = load_match(book, perform(book, command))
    _show(call, match)


@book_command("throw-off")
@click.argument("match_id", metavar="ID", type=int)
@click.argument("counts", metavar="NAME=PINS...", nargs=-1, required=True)
def throw_off_command(call: Invocation, match_id: int, counts: tuple[str, ...]) -> None:
    """Settle a tie for first or last. PINS has a count for each round, such as 7,5."""
    typed = dict(split_pair(each, "NAME=PINS", "NAME=PINS", from_right=True) for each in counts)
    with change_book(call.book, call.tell, create=False) as book:
        perform(book, ThrowOff(match_id, typed))
        match = load_match(book, match_id)
    _show(call, match)


def _show(call: Invocation, match: StoredMatch) -> None:
    print_json(match.as_json()) if call.json else print(draw_match(match, call.lang))
