"""`--output`: a report as a file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from bowlgame.cli.options import Invocation, said
from bowlgame.cli.output import warn
from bowlgame.views.tables import Table, as_page, as_workbook


def _checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise click.BadParameter(said("cli.sheet-file"), param_hint="--output")
    return path


output_option = click.option(
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    callback=_checked,
    help="Write it as .html or .xlsx.",
)


def write_report(
    call: Invocation, path: Path, title: str, parts: Mapping[str, Sequence[Table]]
) -> None:
    from bowlgame.files.disk import new_file

    tables, is_workbook = (
        [t for part in parts.values() for t in part],
        path.suffix.lower() == ".xlsx",
    )
    data = as_workbook(title, parts) if is_workbook else as_page(title, tables, call.lang).encode()
    with new_file(path) as draft:
        draft.write_bytes(data)
    warn(call.say("book.written", path=str(path)))
