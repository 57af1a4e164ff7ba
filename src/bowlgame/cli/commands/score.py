"""`bowlgame score`: the total of one game."""

import sys
from dataclasses import asdict

import click

from bowlgame.bowlexception import BowlError
from bowlgame.cli.options import Invocation, game_options, json_option, lang_option
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.parsing import ShotsCommand
from bowlgame.cli.prompt import MOST_INPUT_BYTES, ask, at_terminal, question
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.engine.sheet import make_sheet
from bowlgame.rules.choose import require_solo
from bowlgame.rules.variant import Variant
from bowlgame.text import decode


@click.command("score", cls=ShotsCommand)
@click.argument("shots", nargs=-1)
@click.option("--sheet", is_flag=True, help="Draw the score sheet.")
@click.option("--partial", is_flag=True, help="Accept an unfinished game.")
@game_options
@json_option
@lang_option
@click.pass_obj
def command(call: Invocation, shots: tuple[str, ...], sheet: bool, partial: bool) -> None:
    """Print the total of a game.

    Without SHOTS it asks for them one by one, or reads piped ones.

    \b
      bowlgame score 1 4 4 5 6 4 5 5 10 0 1 7 3 6 4 10 2 8 6
      bowlgame score --sheet X 7/ 9- X -8 8/ -6 X X X81
    """
    variant = require_solo(call.variant())
    record = Record(variant.rules)
    if shots:
        read_game(record, " ".join(shots))
    elif at_terminal():
        _ask_for_shots(call, variant, record)
    else:
        read_game(record, decode(sys.stdin.buffer.read(MOST_INPUT_BYTES)) if sys.stdin else "")
        if not record.moves and not partial:
            warn(call.say("cli.no-shots"))
    if not partial:
        record.require_finished()
    if call.json:
        print_json(asdict(make_sheet(variant.id, record)))
    elif sheet:
        from bowlgame.cli.draw.sheet import draw_sheet

        print(draw_sheet(variant, record, call.lang))
    else:
        print(record.score)


def _ask_for_shots(call: Invocation, variant: Variant, record: Record) -> None:
    warn(call.say("cli.score-intro", game=variant.name()))
    try:
        while not record.is_over:
            line = ask(question(call, record))
            if line is None:
                warn("")
                break
            try:
                read_game(record, line)
            except BowlError as error:
                warn(error.explain(call.lang))
    finally:
        if record.moves and not record.is_over:
            warn("\n" + call.say("cli.shots-so-far") + " " + " ".join(record.entries()))
