"""What the commands share: their common options, and the language."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from bowlgame.cli.output import print_json, warn
from bowlgame.locale import LANGUAGES, Text, say, system_language
from bowlgame.rules.choose import choose_game
from bowlgame.rules.variant import Variant

Function = TypeVar("Function", bound=Callable[..., Any])

FILE = click.Path(readable=False)
"""For the shell's completion. What is wrong with a file is told where it is opened."""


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

    def report(self, key: str, /, **values: object) -> None:
        """The result of a command that changes something."""
        print_json(values) if self.json else print(self.say(key, **values))

    @property
    def names_a_game(self) -> bool:
        return self.game is not None or self.rules is not None or bool(self.settings)

    def options(self) -> dict[str, str]:
        return dict(split_pair(pair, "--set", "OPTION=VALUE") for pair in self.settings)

    def variant(self) -> Variant:
        return choose_game(self.game, self.rules, self.options())


def said(key: str, /, **values: object) -> str:
    """In the language of the command that is running."""
    call: Invocation = click.get_current_context().obj
    return call.say(key, **values)


def split_pair(pair: str, flag: str, shape: str, from_right: bool = False) -> tuple[str, str]:
    name, equals, value = pair.rpartition("=") if from_right else pair.partition("=")
    if not equals:
        raise click.BadParameter(said("cli.write-as", shape=shape), param_hint=flag)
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
        type=FILE,
        envvar="BOWLGAME_BOOK",
        help="The scorebook (default: BOWLGAME_BOOK, else in your data folder).",
    )(function)


def book_command(
    name: str, group: click.Group | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """A command that uses the scorebook. Its function takes the `Invocation` first."""
    make = group.command(name) if group else click.command(name)
    return lambda function: make(book_option(json_option(lang_option(click.pass_obj(function)))))


def game_options(function: Function) -> Function:
    function = _shared_option("--rules", metavar="FILE.toml", type=FILE, help="A club's own game.")(
        function
    )
    function = _shared_option(
        "--set",
        "settings",
        metavar="OPTION=VALUE",
        multiple=True,
        help="Set an option of the game. Repeatable; lists with commas.",
    )(function)
    return _shared_option("--game", metavar="ID", help="The game (default: tenpin).")(function)


dates_option = click.option(
    "--dates",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="The order in dates such as 2/6/2024, if the file does not show it.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="That of a text file, such as cp850 or cp1250."
)
