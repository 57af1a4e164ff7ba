"""`--help` and usage errors in another language than English."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from bowlgame.locale import catalogue

_CLICK_MODULES = ("core", "exceptions", "formatting", "parser", "types")


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Click asks gettext, which follows the system's language and needs compiled catalogues."""
    format_help = click.Command.format_help
    texts = catalogue(lang).get("help", {}) | catalogue(lang).get("click", {})

    def translated(text: str) -> str:
        return texts.get(text) or texts.get(inspect.cleandoc(text), text)

    def translated_help(command: click.Command, ctx: click.Context, formatter: Any) -> None:
        commands = [command]
        if isinstance(command, click.Group):
            commands += filter(
                None, (command.get_command(ctx, name) for name in command.list_commands(ctx))
            )
        helped: list[Any] = [*commands, *command.get_params(ctx)]
        with _replaced(
            [(each, "help", translated(each.help)) for each in helped if getattr(each, "help", "")]
        ):
            format_help(command, ctx, formatter)

    modules = [import_module(f"click.{name}") for name in _CLICK_MODULES]
    changes: list[tuple[Any, str, Any]] = [(module, "_", translated) for module in modules]
    changes += [
        (module, "ngettext", lambda one, many, count: translated(one if count == 1 else many))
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
