"""`--help` and usage errors in German. It is loaded only for those who need it."""

import inspect
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from bowlgame import locale

_CLICK_MODULES = ("core", "exceptions", "formatting", "parser", "types")


@cache
def translations() -> dict[str, dict[str, str]]:
    file = Path(locale.__file__).parent / "de" / "commands.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _german(text: str) -> str:
    return translations()["click"].get(text) or translations()["help"].get(
        inspect.cleandoc(text), text
    )


@contextmanager
def speaking_german() -> Iterator[None]:
    """Click asks gettext, which follows the system's language and needs compiled catalogues."""
    format_help = click.Command.format_help

    def translated_help(command: click.Command, ctx: click.Context, formatter: Any) -> None:
        commands = [command]
        if isinstance(command, click.Group):
            commands += filter(
                None, (command.get_command(ctx, name) for name in command.list_commands(ctx))
            )
        helped: list[Any] = [*commands, *command.get_params(ctx)]
        with _replaced(
            [(each, "help", _german(each.help)) for each in helped if getattr(each, "help", "")]
        ):
            format_help(command, ctx, formatter)

    modules = [import_module(f"click.{name}") for name in _CLICK_MODULES]
    changes: list[tuple[Any, str, Any]] = [(module, "_", _german) for module in modules]
    changes += [
        (module, "ngettext", lambda one, many, count: _german(one if count == 1 else many))
        for module in modules
    ]
    with _replaced([(click.Command, "format_help", translated_help), *changes]):
        yield


@contextmanager
def _replaced(changes: list[tuple[Any, str, Any]]) -> Iterator[None]:
    earlier = [(owner, name, getattr(owner, name, None)) for owner, name, _ in changes]
    try:
        for change in changes:
            setattr(*change)
        yield
    finally:
        for change in earlier:
            setattr(*change)
