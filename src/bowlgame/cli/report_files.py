"""`--output`: a report as a file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bowlgame.cli.options import Invocation, said
from bowlgame.cli.output import warn

if TYPE_CHECKING:
    from bowlgame.views.report import Report

_PAGES = (".html", ".htm")


def _checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (*_PAGES, ".xlsx"):
        raise click.BadParameter(said("cli.sheet-file"), param_hint="--output")
    return path


output_option = click.option(
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    callback=_checked,
    help="Write it as .html or .xlsx.",
)


def is_page(path: Path) -> bool:
    return path.suffix.lower() in _PAGES


def write_report(call: Invocation, path: Path, report: "Report") -> None:
    lang = call.lang
    write_file(call, path, report.page(lang).encode() if is_page(path) else report.workbook(lang))


def write_file(call: Invocation, path: Path, data: bytes) -> None:
    from bowlgame.files.disk import new_file

    with new_file(path) as draft:
        draft.write_bytes(data)
    warn(call.say("book.written", path=str(path)))
