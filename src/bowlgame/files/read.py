"""Every game in a file, checked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.calendar import Calendar
from bowlgame.files.detect.evidence import ROWS_OF_EVIDENCE, refuse_misread
from bowlgame.files.detect.names import owner_of_sheet
from bowlgame.files.detect.recognise import SAMPLE_ROWS, recognise, told_titles_in
from bowlgame.files.detect.sampling import mostly
from bowlgame.files.findings import Finding, Reading, at_line
from bowlgame.files.formats.delimited import Row
from bowlgame.files.formats.source import Progress, Source
from bowlgame.files.judge import Judge
from bowlgame.files.layouts.titled_rows import NewHeader
from bowlgame.files.notes import Notes
from bowlgame.files.refusals import Contradiction, Hint, NoGames, Question
from bowlgame.limits import MOST_COLUMNS
from bowlgame.locale import Text
from bowlgame.text import name_key, shortened

_MOST_HINTS = 5
_MOST_GAMES_COMPARED = 200_000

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
        reader = Reader(source, reading, Notes())
        yield from reader.findings(progress)
        reader.tell(inform or warn, warn)


def read_each(files: Sequence[str], read: Callable[[str], object], warn: Tell) -> None:
    """One that holds no games stops no other."""
    empty = []
    for file in files:
        try:
            read(file)
        except NoGames as error:
            empty.append(error)
    if empty and len(empty) == len(files):
        raise empty[0]
    for cause in empty:
        warn(Text("files.file-left-out", cause=cause))


@contextmanager
def opened(path: str, reading: Reading, content: bytes | None = None) -> Iterator[Source]:
    """Every error within names the file."""
    try:
        with Source(path, content, reading.encoding) as source:
            yield source
    except BowlError as error:
        raise error._in_file(path) from None


class Reader:
    def __init__(self, source: Source, reading: Reading, notes: Notes) -> None:
        self.source, self.reading, self.notes = source, reading, notes
        self._calendar = Calendar(reading.date_order, self._cells_of_column)
        self._has_table = self._has_games = False
        self._sheets_of_games: dict[tuple[object, ...], str | None] = {}
        self._left_out: dict[str | None, Contradiction | None] = {}

    def findings(self, progress: Progress | None = None) -> Iterator[Finding]:
        """A sheet that holds no games, or speaks against its reading, stops no other."""
        chosen, spare = chosen_sheets(self.source, self.reading)
        visible = len(self.source.sheet_names()) - len(spare)
        self._require_titles(chosen)
        for sheet, rows in self.source.sheets(progress):
            if sheet is None or sheet in chosen:
                findings = self._sheet(sheet, rows, visible)
                yield from self._noting_repeats(findings) if visible > 1 else findings
        if spare and not self._has_games:
            for sheet, rows in self.source.sheets():
                yield from self._sheet(sheet, rows, len(spare)) if sheet in spare else ()
        else:
            for sheet in spare:
                self.notes.doubt(Text("files.hidden-sheet", sheet=sheet), sheet)
        self._settle()

    def tell(self, inform: Tell, warn: Tell, read_as: Text | None = None) -> None:
        def in_file(tell: Tell) -> Tell:
            return lambda text: tell(Text("files.in-file", file=self.source.path, text=text))

        key = "files.game" if self.reading.is_game_named else "files.game-assumed"
        game = read_as or Text(key, game=self.reading.variant.name())
        self.notes.tell(game, _encoding_text(self.source), in_file(inform), in_file(warn))

    def _noting_repeats(self, findings: Iterator[Finding]) -> Iterator[Finding]:
        """A sheet of high scores repeats games of the others."""
        seen = self._sheets_of_games
        for each in findings:
            if each.date and each.total and len(seen) < _MOST_GAMES_COMPARED:
                first = seen.setdefault((each.player, each.date, each.total), each.sheet)
                if first != each.sheet:
                    self.notes.doubt(Text("files.repeated", sheet=first), each.sheet, each.line)
            yield each

    def _judge(self, sheet: str | None, reading: Reading, notes: Notes) -> Judge:
        return Judge(self.source.path, sheet, reading, self._calendar, notes)

    def _require_titles(self, chosen: set[str]) -> None:
        """Each that the user has named must stand on some sheet."""
        missing = {title: None for titles in self.reading.columns.values() for title in titles}
        seen: list[str] = []
        for sheet, rows in self.source.sheets() if missing else ():
            if (sheet is None or sheet in chosen or not chosen) and (
                sample := _sample(sheet, rows)
            ):
                found, titles = told_titles_in(self._judge(sheet, self.reading, Notes()), sample)
                if not (missing := {title: None for title in missing if title not in found}):
                    return
                seen += [shortened(title.strip()) for title in titles if title.strip()]
        if missing:
            key = "files.no-such-title" if seen else "files.no-titles"
            raise BowlFileError(Text(key, missing=[*missing], titles=[*dict.fromkeys(seen)][:30]))

    def _sheet(self, sheet: str | None, rows: Iterator[Row], sheets: int) -> Iterator[Finding]:
        judge = self._judge(sheet, self.reading, self.notes)
        judge.sheet_owner, judge.is_one_of_many = owner_of_sheet(sheet, sheets), sheets > 1
        while sample := _sample(sheet, rows):
            unread = iter(sample)
            try:
                try:
                    yield from self._table(judge, sample, unread, rows)
                    return
                except Question as question:
                    self.notes.asked.append(question.plan)
                    hints = (h for h in question.hints if self._works(h, question, sample))
                    raise question.refusal(list(islice(hints, _MOST_HINTS)), sheets > 1) from None
            except NewHeader as found:
                rows = chain([found.row, *unread], rows)
            except Contradiction as cause:
                self._left_out[sheet] = cause
                return

    def _table(
        self, judge: Judge, sample: list[Row], unread: Iterator[Row], rows: Iterator[Row]
    ) -> Iterator[Finding]:
        if not (recognised := recognise(judge, sample)):
            self._left_out[judge.sheet] = None
            return
        self._has_table, (layout, start) = True, recognised
        findings, plan = layout.read(chain(islice(unread, start, None), rows)), layout.plan()
        first: list[Finding] = []
        try:
            first.extend(islice(findings, ROWS_OF_EVIDENCE))
        finally:
            refuse_misread(judge, plan, first)
            if first:
                self._has_games = True
                self.notes.read_as(plan)
            yield from first
        yield from findings

    def _works(self, hint: Hint, question: Question, sample: list[Row]) -> bool:
        """Whether most of the first games are then legal, or only other columns are in question."""
        plan, first = question.plan, list[Finding]()
        reading = hint.added_to(self.reading, plan)._replace(needs_dates=False)
        judge = self._judge(plan.sheet, reading, Notes())
        rows = [(line, list(cells)) for line, cells in sample]
        try:
            if recognised := recognise(judge, rows):
                layout, start = recognised
                first.extend(islice(layout.read(iter(rows[start:])), ROWS_OF_EVIDENCE))
        except Question as further:
            return further.has_games and set(further.plan.asked) != set(plan.asked)
        except NewHeader:
            pass
        except BowlError:
            return False
        return mostly(finding.total is not None for finding in first)

    def _settle(self) -> None:
        if not self._has_games:
            if causes := [cause for cause in self._left_out.values() if cause]:
                raise causes[0]
            if self._left_out and not self._has_table:
                raise BowlFileError(Text(self.reading.no_titles))
            raise NoGames(Text("files.no-games" if self._has_table else "files.empty"))
        for sheet, cause in self._left_out.items():
            if cause and sheet is None:  # a later table of a text, which nothing could single out
                raise cause
            key = "files.sheet-left-out" if cause else "files.no-layout-sheet"
            self.notes.doubt(Text(key, sheet=sheet or "-", cause=cause), sheet)

    def _cells_of_column(self, column: int | None) -> Iterator[str]:
        rows = (cells for _, rows in self.source.sheets() for _, cells in rows)
        return (word for cells in rows for word in _date_words(cells, column))


def _encoding_text(source: Source) -> Text | str:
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


def _sample(sheet: str | None, rows: Iterator[Row]) -> list[Row]:
    return list(islice(filled_rows(sheet, rows), SAMPLE_ROWS))


def _date_words(cells: list[str], column: int | None) -> list[str]:
    """Dates that are titles have no column, and a line without separators has its date early."""
    if column is None:
        return cells
    return cells[0].split()[:4] if len(cells) == 1 else cells[column : column + 1]
