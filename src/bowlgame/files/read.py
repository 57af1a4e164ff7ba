"""Every game in a file, checked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.calendar import Calendar
from bowlgame.files.detect.recognise import SAMPLE_ROWS, recognise
from bowlgame.files.findings import Finding, Notes, Reading, at_line
from bowlgame.files.formats.delimited import Row
from bowlgame.files.formats.source import Progress, Source
from bowlgame.files.judge import Judge
from bowlgame.files.layouts.titled_rows import NewHeader
from bowlgame.limits import MOST_COLUMNS
from bowlgame.locale import Text
from bowlgame.text import name_key


def read_file(
    path: str, reading: Reading, warn: Callable[[Text], None], progress: Progress | None = None
) -> Iterator[Finding]:
    """A bad row is a finding; only a file that cannot be read at all raises."""
    with opened(path) as source:
        yield from read_source(source, reading, warn, progress)


@contextmanager
def opened(path: str) -> Iterator[Source]:
    """Every error within names the file."""
    try:
        with Source(path) as source:
            yield source
    except BowlError as error:
        raise error._in_file(path) from None


def read_source(
    source: Source, reading: Reading, warn: Callable[[Text], None], progress: Progress | None
) -> Iterator[Finding]:
    def cells_of_column(column: int | None) -> Iterator[str]:
        rows = (cells for _, rows in source.sheets() for _, cells in rows)
        return (word for cells in rows for word in _date_words(cells, column))

    notes = Notes(lambda text: warn(Text("files.in-file", file=source.path, text=text)))
    calendar = Calendar(reading.date_order, cells_of_column)
    unknown: list[str | None] = []
    has_table = has_games = False
    for sheet, rows in _chosen_sheets(source, reading, progress):
        judge = Judge(source.path, sheet, reading, calendar, notes)
        while sample := list(islice(_filled(sheet, rows), SAMPLE_ROWS)):
            if not (recognised := recognise(judge, sample)):
                unknown.append(sheet)
                break
            has_table, (layout, start) = True, recognised
            unread = iter(sample[start:])
            try:
                findings = layout.read(chain(unread, rows))
                for first in islice(findings, 1):
                    has_games = True
                    yield first
                yield from findings
            except NewHeader as found:
                rows = chain([found.row, *unread], rows)
    if not has_table:
        raise BowlFileError(
            next(iter(notes.causes), Text("files.no-layout" if unknown else "files.empty"))
        )
    for sheet in unknown:
        notes.doubt(Text("files.no-layout-sheet", sheet=sheet or "-"))
    notes.close()
    if not has_games:
        raise BowlFileError(Text("files.no-games"))


def _chosen_sheets(
    source: Source, reading: Reading, progress: Progress | None
) -> Iterator[tuple[str | None, Iterator[Row]]]:
    wanted = {name_key(name): name for name in reading.worksheets}
    if wanted:
        names = [name for name, _ in source.sheets() if name]
        if missing := wanted.keys() - set(map(name_key, names)):
            raise BowlFileError(
                Text("files.no-such-sheet", name=wanted[min(missing)], known=names or "-")
            )
    return (
        each for each in source.sheets(progress) if not wanted or name_key(each[0] or "") in wanted
    )


def _filled(sheet: str | None, rows: Iterator[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise BowlFileError(at_line(sheet, line, Text("files.many-columns", most=MOST_COLUMNS)))
        if "".join(cells).strip():
            yield line, cells[:MOST_COLUMNS]


def _date_words(cells: list[str], column: int | None) -> list[str]:
    """Dates that are titles have no column, and a line without separators has its date early."""
    if column is None:
        return cells
    return cells[0].split()[:4] if len(cells) == 1 else cells[column : column + 1]
