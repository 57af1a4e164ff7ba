"""Every game in a file, checked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.calendar import Calendar
from bowlgame.files.detect.evidence import ROWS_OF_EVIDENCE, refuse_misread
from bowlgame.files.detect.names import owner_of_sheet
from bowlgame.files.detect.recognise import SAMPLE_ROWS, recognise
from bowlgame.files.findings import Finding, Reading, at_line
from bowlgame.files.formats.delimited import Row
from bowlgame.files.formats.source import Progress, Source
from bowlgame.files.judge import Judge
from bowlgame.files.layouts.titled_rows import NewHeader
from bowlgame.files.notes import Contradiction, Notes
from bowlgame.limits import MOST_COLUMNS
from bowlgame.locale import Text
from bowlgame.text import name_key

Tell = Callable[[Text], None]


def read_file(
    path: str,
    reading: Reading,
    warn: Tell,
    progress: Progress | None = None,
    inform: Tell | None = None,
) -> Iterator[Finding]:
    """A bad row is a finding; only a file that cannot be read at all raises."""
    with opened(path, reading) as source:
        reader = Reader(source, reading)
        yield from reader.findings(progress)
        reader.tell(inform or warn, warn)


@contextmanager
def opened(path: str, reading: Reading, content: bytes | None = None) -> Iterator[Source]:
    """Every error within names the file."""
    try:
        with Source(path, content, reading.encoding) as source:
            yield source
    except BowlError as error:
        raise error._in_file(path) from None


class Reader:
    def __init__(self, source: Source, reading: Reading) -> None:
        self.source, self.reading, self.notes = source, reading, Notes()
        self._calendar = Calendar(reading.date_order, self._cells_of_column)
        self._has_table = self._has_games = False
        self._left_out: dict[str | None, Contradiction | None] = {}

    def findings(self, progress: Progress | None = None) -> Iterator[Finding]:
        """A sheet that holds no games, or speaks against its reading, stops no other."""
        chosen, spare = chosen_sheets(self.source, self.reading)
        visible = len(self.source.sheet_names()) - len(spare)
        for sheet, rows in self.source.sheets(progress):
            if sheet is None or sheet in chosen:
                yield from self._sheet(sheet, rows, visible)
        if spare and not self._has_games:
            for sheet, rows in self.source.sheets():
                yield from self._sheet(sheet, rows, len(spare)) if sheet in spare else ()
        else:
            for sheet in spare:
                self.notes.doubt(Text("files.hidden-sheet", sheet=sheet), sheet)
        self._settle()

    def tell(self, inform: Tell, warn: Tell) -> None:
        def in_file(tell: Tell) -> Tell:
            return lambda text: tell(Text("files.in-file", file=self.source.path, text=text))

        key = "files.game" if self.reading.is_game_named else "files.game-assumed"
        game = Text(key, game=self.reading.variant.name())
        self.notes.tell(game, encoding_text(self.source), in_file(inform), in_file(warn))

    def _sheet(self, sheet: str | None, rows: Iterator[Row], sheets: int) -> Iterator[Finding]:
        judge = Judge(self.source.path, sheet, self.reading, self._calendar, self.notes)
        judge.sheet_owner = owner_of_sheet(sheet, sheets)
        while sample := list(islice(filled_rows(sheet, rows), SAMPLE_ROWS)):
            first: list[Finding] = []
            try:
                if not (recognised := recognise(judge, sample)):
                    self._left_out[sheet] = None
                    return
                self._has_table, (layout, start) = True, recognised
                unread = iter(sample[start:])
                findings, plan = layout.read(chain(unread, rows)), layout.plan()
                try:
                    first.extend(islice(findings, ROWS_OF_EVIDENCE))
                finally:
                    refuse_misread(judge, plan, first, sheets > 1 and not self.reading.worksheets)
                    if first:
                        self._has_games = True
                        self.notes.read_as(plan)
                    yield from first
                yield from findings
            except NewHeader as found:
                rows = chain([found.row, *unread], rows)
            except Contradiction as cause:
                self._left_out[sheet] = cause
                return

    def _settle(self) -> None:
        if not self._has_games:
            if causes := [cause for cause in self._left_out.values() if cause]:
                raise causes[0]
            key = "files.no-layout" if self._left_out else "files.empty"
            raise BowlFileError(Text("files.no-games" if self._has_table else key))
        for sheet, cause in self._left_out.items():
            if cause and sheet is None:  # a later table of a text, which nothing could single out
                raise cause
            key = "files.sheet-left-out" if cause else "files.no-layout-sheet"
            self.notes.doubt(Text(key, sheet=sheet or "-", cause=cause), sheet)

    def _cells_of_column(self, column: int | None) -> Iterator[str]:
        rows = (cells for _, rows in self.source.sheets() for _, cells in rows)
        return (word for cells in rows for word in _date_words(cells, column))


def encoding_text(source: Source) -> Text | str:
    """Nothing for plain ASCII, which reads the same in all."""
    if source.is_workbook or not (word := source.special_word()):
        return ""
    is_sure = source.told_encoding or source.encoding.startswith("utf")
    key = "files.encoding" if is_sure else "files.encoding-guessed"
    return Text(key, encoding=source.encoding, word=word)


def chosen_sheets(source: Source, reading: Reading) -> tuple[set[str], list[str]]:
    """Those to read, and the hidden ones that nobody asked for."""
    hidden = source.sheet_names()
    wanted = {name_key(name): name for name in reading.worksheets}
    if missing := wanted.keys() - set(map(name_key, hidden)):
        cause = Text("files.no-such-sheet", name=wanted[min(missing)], known=[*hidden] or "-")
        raise BowlFileError(cause)
    chosen = {name for name in hidden if (name_key(name) in wanted if wanted else not hidden[name])}
    return chosen, [name for name in hidden if hidden[name] and not wanted]


def filled_rows(sheet: str | None, rows: Iterator[Row]) -> Iterator[Row]:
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
