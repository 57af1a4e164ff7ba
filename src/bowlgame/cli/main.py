"""The `bowlgame` command: finds the subcommand, and turns every error into a message."""

import io
import sys
from importlib import import_module

import click

from bowlgame.bowlexception import BowlError
from bowlgame.cli.options import Invocation, command_first
from bowlgame.cli.output import silence, warn
from bowlgame.locale import os_cause

COMMANDS = ("score", "games", "odds", "check", "stats", "play", "book", "serve")
_INTERRUPTED = 130


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that `score` starts at once."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"bowlgame.cli.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] in (["--help"], ["-h"], ["--version"]):
            return super().parse_args(ctx, args)
        return super().parse_args(ctx, command_first(args, default="score"))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["--help", "-h"]})
@click.version_option(package_name="bowlgame", message="bowlgame %(version)s")
def bowlgame() -> None:
    """Scores bowling and Kegeln. Without a command, it asks for the shots of a ten-pin game."""


def main(args: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 everywhere; a terminal shows what it can.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    sys.exit(_run(sys.argv[1:] if args is None else args))


def _run(args: list[str]) -> int:
    call = Invocation()
    try:
        try:
            with bowlgame.make_context("bowlgame", list(args), obj=call) as context:
                bowlgame.invoke(context)
        except click.exceptions.Exit as stop:
            call.exit_code = stop.exit_code
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except BowlError as error:
        warn(error.explain(call.lang))
        return 1
    except KeyboardInterrupt:
        warn("")
        return _INTERRUPTED
    except OSError as error:
        # Python would try to flush the broken output again as it exits.
        silence(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            warn(os_cause(error).explain(call.lang))
            return 1
    return call.exit_code
