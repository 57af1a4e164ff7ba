"""`bowlgame book restore`: the backups, and the way back to one."""

from functools import partial
from pathlib import Path

import click

from bowlgame.app.backups import backup_folder, kept_backups, restore_backup
from bowlgame.app.scorebook import book_path
from bowlgame.cli.options import FILE, Invocation, book_option, json_option, lang_option
from bowlgame.cli.output import print_json, warn
from bowlgame.cli.prompt import YES, ask, at_terminal
from bowlgame.locale import Text
from bowlgame.text import printable


@click.command("restore")
@click.argument("file", required=False, type=FILE)
@click.option("--yes", is_flag=True, help="Do not ask.")
@book_option
@json_option
@lang_option
@click.pass_obj
def restore_command(call: Invocation, file: str | None, yes: bool) -> None:
    """Go back to the backup FILE, and keep the book that it replaces. Without FILE, list them."""
    path = book_path(call.book)
    if file is None:
        _list_backups(call, path)
        return
    kept = restore_backup(path, Path(file), None if yes else partial(_is_confirmed, call))
    if call.json:
        print_json({"path": str(path), "kept": kept and str(kept)})
        return
    print(call.say("book.restored", path=file))
    if kept:
        print(call.say("book.restore-kept", kept=str(kept)))


def _list_backups(call: Invocation, path: Path) -> None:
    backups = list(map(str, kept_backups(path)))
    if call.json:
        print_json({"backups": backups})
    elif backups:
        print(*map(printable, backups), sep="\n")
        warn(call.say("book.restore-how"))
    else:
        warn(call.say("book.no-backups", folder=str(backup_folder(path))))


def _is_confirmed(call: Invocation, plan: Text) -> bool:
    call.tell(plan)
    return at_terminal() and (ask(call.say("book.restore-ask")) or "").lower() in YES
