"""`bowlgame games`: the catalogue."""

from textwrap import fill

import click

from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.options import Invocation, game_options, json_option, lang_option
from bowlgame.cli.output import print_json
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.choose import find_game
from bowlgame.rules.variant import Variant
from bowlgame.views.describe import example_of, game_name, option_help, rules_in_words, size_of


@click.command("games")
@click.argument("game_id", metavar="[ID]", required=False)
@game_options
@json_option
@lang_option
@click.pass_obj
def command(call: Invocation, game_id: str | None) -> None:
    """List the games, or explain one."""
    call.game = call.game if game_id is None else game_id
    variants = [call.variant()] if call.names_a_game else list(CATALOGUE.values())
    if call.json:
        print_json(
            [{"id": v.id, "name": game_name(v, "en"), "options": v.options} for v in variants]
        )
    elif call.names_a_game:
        print(_explain(call, variants[0]))
    else:
        for variant in variants:
            print(f"{variant.id:<27}{game_name(variant, call.lang)}")
        print("\n" + call.say("cli.games-more"))


def _explain(call: Invocation, variant: Variant) -> str:
    lang = call.lang
    lines = [f"{game_name(variant, lang)} ({', '.join((variant.id, *variant.aliases))})", ""]
    lines += [
        fill(rules_in_words(variant, lang), WIDTH),
        size_of(variant, lang),
        "",
        call.say("cli.games-options"),
    ]
    for option in option_help(variant, lang):
        lines.append(f"  {option.name}={option.value}  ({option.allowed})")
        lines.append(fill(option.meaning, WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 6))
    example = f"{call.say('cli.games-example')} {example_of(find_game(variant.id), lang)}"
    return "\n".join([*lines, "", fill(example, WIDTH, break_on_hyphens=False)])
