"""`bowlgame check`: rescore the games in files, and point at the wrong rows."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter
from typing import get_args

import click

from bowlgame.bowlexception import BowlError
from bowlgame.cli.draw.tables import fitted
from bowlgame.cli.options import FILE, Invocation, json_option, lang_option, said
from bowlgame.cli.output import warn
from bowlgame.cli.progress import progress_bar
from bowlgame.cli.prompt import at_terminal
from bowlgame.cli.reading_options import reading_options
from bowlgame.files.findings import FAULTS, Finding, Reading, Status, at_row
from bowlgame.files.formats.csv_writer import csv_of_guarded, guarded
from bowlgame.files.formats.source import STANDARD_INPUT
from bowlgame.files.read import read_file
from bowlgame.text import printable

_FIELDS = ("file", "sheet", "line", "player", "date", "total", "recorded", "status", "message")
_BATCH = 1000
_MOST_FAULTS_REPEATED = 20
_status_of = itemgetter(Finding._fields.index("status"))


@click.command("check")
@click.argument("files", nargs=-1, type=FILE)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@reading_options
@json_option
@lang_option
@click.pass_obj
def command(
    call: Invocation,
    files: tuple[str, ...],
    as_csv: bool,
    reading: Reading,
) -> None:
    """Rescore every game in FILES and compare it with its recorded total.

    It reads CSV, TSV, text, xlsx, xls and ods; "-" or no file is standard input.
    """
    if as_csv and call.json:
        raise click.UsageError(said("cli.only-one", flags=["--csv", "--json"]))
    if not files and at_terminal():
        raise click.UsageError(said("cli.name-a-file"))
    table = _Table(call)
    show = _csv_lines if as_csv else _json_lines if call.json else table.lines
    heading = ",".join(_FIELDS) + "\n" if as_csv else ""
    statuses: Counter[str] = Counter()
    for file in files or (STANDARD_INPUT,):
        try:
            with progress_bar(file, prints_rows=True) as progress:
                for batch in _batches(read_file(file, reading, call.tell, progress)):
                    statuses.update(map(_status_of, batch))
                    if any(statuses[fault] for fault in FAULTS):
                        call.exit_code = 1
                    sys.stdout.write(heading + "".join(show(file, batch)))
                    heading = ""
        except BowlError as error:
            warn(error.explain(call.lang))
            call.exit_code = 1
    if not (as_csv or call.json) and (statuses or not call.exit_code):
        table.summarise(statuses)


def _batches(findings: Iterator[Finding]) -> Iterator[list[Finding]]:
    while True:
        batch: list[Finding] = []
        try:
            batch.extend(islice(findings, _BATCH))
        except BowlError:
            yield batch  # the rows before a broken line are still worth showing
            raise
        if not batch:
            return
        yield batch


def _csv_lines(file: str, findings: list[Finding]) -> list[str]:
    file = guarded(file)
    rows = [
        (
            file,
            sheet and guarded(sheet),
            line,
            player and guarded(player),
            date,
            total,
            recorded,
            status,
            message and guarded(message.explain("en")),
        )
        for sheet, line, player, date, total, recorded, status, message, _, _ in findings
    ]
    return [csv_of_guarded(rows, ",", "\n")]


def _json_lines(file: str, findings: list[Finding]) -> list[str]:
    rows = ((file, *own[:7], own.message and own.message.explain("en")) for own in findings)
    return [json.dumps(dict(zip(_FIELDS, row, strict=True))) + "\n" for row in rows]


class _Table:
    """Columns of fixed width, so that rows can be shown as they are read."""

    def __init__(self, call: Invocation) -> None:
        self.call = call
        self.place: tuple[str, str | None] | None = None
        self.faults: list[str] = []
        self.words = {status: call.say(f"check.{status}") for status in get_args(Status)}

    def lines(self, file: str, findings: list[Finding]) -> Iterator[str]:
        call = self.call
        for finding in findings:
            if self.place != (file, finding.sheet):
                yield ("\n" if self.place else "") + printable(
                    " · ".join(filter(None, (file, finding.sheet)))
                )
                yield "\n" + self._row(*call.say("check.columns").split("|"))
                self.place = file, finding.sheet
            yield self._row(*finding[1:6], self.words[finding.status])
            if finding.message:
                yield f"{'':8}↳ {finding.message.explain(call.lang)}\n"
            if finding.status in FAULTS and len(self.faults) < _MOST_FAULTS_REPEATED:
                self.faults.append(at_row(file, finding, finding.message).explain(call.lang))

    def _row(self, *values: object) -> str:
        line, player, date, total, recorded, status = ("" if v is None else str(v) for v in values)
        return f"{line:>6}  {fitted(player, 25)}  {date:<10}  {total:>8}  {recorded:>8}  {status}\n"

    def summarise(self, statuses: Counter[str]) -> None:
        say = self.call.say
        if self.faults:
            count = sum(statuses[fault] for fault in FAULTS)
            print(
                "",
                say("check.faults"),
                *self.faults,
                *(["…"] if count > len(self.faults) else []),
                sep="\n",
            )
        parts = [
            f"{statuses[status]} {word}" for status, word in self.words.items() if statuses[status]
        ]
        print("\n" + say("check.summary", games=statuses.total(), parts=parts or "-"))
