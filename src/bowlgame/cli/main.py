"""The `bowlgame` command: finds the subcommand, and turns every error into a message."""

import gc
import io
import re
import sys
from importlib import import_module

import click

from bowlgame.bowlexception import BowlError
from bowlgame.cli.options import Invocation
from bowlgame.cli.output import silence, warn
from bowlgame.cli.parsing import DefaultGroup
from bowlgame.cli.signals import ending_in_order
from bowlgame.locale import ENGLISH, LANGUAGES, os_cause

COMMANDS = (
    "score",
    "games",
    "odds",
    "check",
    "stats",
    "play",
    "book",
    "club",
    "league",
    "tournament",
    "serve",
)
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's 700, a seventh of a long run goes to looking for cycles that are not there."""

_SETTINGS = {"help_option_names": ["--help", "-h"], "ignore_unknown_options": True}
"""So that `--help --lang de` is no error."""


class _LazyGroup(DefaultGroup):
    """Imports only the command that runs, so that `score` starts at once."""

    default_command = "score"

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"bowlgame.cli.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        """A reader who has seen enough, as `head` has, is no failure of the command."""
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            silence(sys.stdout)


@click.group(cls=_LazyGroup, context_settings=_SETTINGS)
@click.version_option(package_name="bowlgame", message="bowlgame %(version)s")
def bowlgame() -> None:
    """Scores bowling and Kegeln. Without a command, it asks for the shots of a ten-pin game."""


def main(args: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 everywhere; a terminal shows what it can.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    call = Invocation()
    words = " ".join(sys.argv[1:] if args is None else args).lower()
    named = re.findall(rf"--lang[ =]({'|'.join(LANGUAGES)})\b", words)
    call.lang = [call.lang, *named][-1]  # before click can fail
    if call.lang == ENGLISH:
        sys.exit(_run(args, call))
    from bowlgame.cli.translated_help import speaking

    with speaking(call.lang):
        sys.exit(_run(args, call))


def _run(args: list[str] | None, call: Invocation) -> int:
    """Without `args`, click reads them itself, and on Windows expands their wildcards."""
    try:
        with ending_in_order():
            code: int | None = bowlgame.main(args, "bowlgame", standalone_mode=False, obj=call)
        return code or call.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return _INTERRUPTED
    except BowlError as error:
        warn(error.explain(call.lang))
    except OSError as error:
        silence(sys.stdout)  # or Python would try to flush it again as it exits
        call.tell(os_cause(error))
    return 1
