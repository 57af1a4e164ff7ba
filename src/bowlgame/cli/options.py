"""What the commands share: their common options, and the language."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from bowlgame.cli.output import warn
from bowlgame.locale import LANGUAGES, Text, say, system_language
from bowlgame.rules.choose import choose_game
from bowlgame.rules.variant import Variant

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED_OPTIONS_WITH_VALUE = ("--game", "--set", "--rules", "--lang", "--book")
_OPTION = re.compile(r"-h|--(?![-xfg]*(?:$|[0-9/|,(]|s[0-9]))[a-z].*", re.DOTALL)


class Invocation:
    """The common options of this run. A command gets it through `click.pass_obj`."""

    def __init__(self) -> None:
        self.lang = system_language()
        self.json = False
        self.game: str | None = None
        self.rules: str | None = None
        self.settings: tuple[str, ...] = ()
        self.book: str | None = None
        self.exit_code = 0

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    def tell(self, text: Text) -> None:
        warn(text.explain(self.lang))

    @property
    def names_a_game(self) -> bool:
        return self.game is not None or self.rules is not None or bool(self.settings)

    def variant(self) -> Variant:
        options = dict(split_pair(pair, "--set", "OPTION=VALUE") for pair in self.settings)
        return choose_game(self.game, self.rules, options)


def split_pair(pair: str, flag: str, shape: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise click.BadParameter(f"write it as {shape}", param_hint=flag)
    return name, value


def _shared_option(*names: str, **settings: Any) -> Callable[[Function], Function]:
    def remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
        if value is not None:
            setattr(context.obj, str(parameter.name), value)

    return click.option(*names, expose_value=False, callback=remember, **settings)


def lang_option(function: Function) -> Function:
    return _shared_option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        is_eager=True,
        help="The language of messages (default: the system's).",
    )(function)


def json_option(function: Function) -> Function:
    return _shared_option("--json", is_flag=True, help="Print JSON.")(function)


def book_option(function: Function) -> Function:
    return _shared_option(
        "--book",
        metavar="PATH",
        envvar="BOWLGAME_BOOK",
        help="The scorebook (default: BOWLGAME_BOOK, else in your data folder).",
    )(function)


def game_options(function: Function) -> Function:
    function = _shared_option("--rules", metavar="FILE.toml", help="A club's own game.")(function)
    function = _shared_option(
        "--set",
        "settings",
        metavar="OPTION=VALUE",
        multiple=True,
        help="Set an option of the game. Repeatable; lists with commas.",
    )(function)
    return _shared_option("--game", metavar="ID", help="The game (default: tenpin).")(function)


def command_first(args: list[str], default: str) -> list[str]:
    """Moves options that stand before the command's name behind it."""
    index = 0
    while index < len(args) and args[index].startswith("--"):
        index += 2 if args[index] in _SHARED_OPTIONS_WITH_VALUE else 1
    if index >= len(args):
        return [default, *args]
    return [args[index], *args[:index], *args[index + 1 :]]


class ShotsCommand(click.Command):
    """A command whose arguments are shots, where `-8` is a frame and `--` two misses."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options: list[str] = []
        shots: list[str] = []
        is_value = False
        for arg in args:
            (options if is_value or _OPTION.fullmatch(arg) else shots).append(arg)
            is_value = not is_value and arg in _SHARED_OPTIONS_WITH_VALUE
        return super().parse_args(ctx, options if is_value else [*options, "--", *shots])
