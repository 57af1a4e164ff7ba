"""Turning what a row holds into a finding. Every layout ends here."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bowlgame.bowlexception import BowlAmbiguous, BowlError, BowlFileError, BowlUnfinished
from bowlgame.engine.record import Move, Record
from bowlgame.files.calendar import Calendar
from bowlgame.files.cells import UNCALCULATED, absentee_total, is_filler, plain, stand_in_kind
from bowlgame.files.findings import Claim, Finding, Reading, Status, at_line
from bowlgame.files.notes import Notes
from bowlgame.locale import Text
from bowlgame.match.typed_result import impossible_total
from bowlgame.odds.bounds import possible_totals
from bowlgame.stats.counters import PlayedGame
from bowlgame.values.numbers import shown, whole_number

_MOST_DATES_KEPT = 20_000


class Judge:
    """Judges the rows of one sheet."""

    def __init__(
        self, file: str, sheet: str | None, reading: Reading, calendar: Calendar, notes: Notes
    ) -> None:
        self.file, self.sheet, self.reading, self.notes = file, sheet, reading, notes
        self.sheet_owner: str | None = None
        """The player whom the sheet is named after, for rows that name nobody."""
        self.is_one_of_many = False
        """Whether other sheets are read too."""
        self._calendar = calendar
        self._has_named_flag = False
        self.dates: dict[str, str | None] = {"": None}
        """The cells that `date` has read without a doubt."""

    def doubt(self, line: int, key: str, /, **values: object) -> None:
        self.notes.doubt(Text(key, **values), self.sheet, line)

    def skip(self, line: int, key: str) -> None:
        self.notes.skip(key, self.sheet, line)

    def days(self, cell: str, column: int | None) -> list[str]:
        """Those that the cell can mean."""
        return [day.isoformat() for day in self._calendar.read(cell, column)]

    def date(self, line: int, cell: str, column: int | None) -> str | None:
        if cell in self.dates:
            return self.dates[cell]
        days = self.days(cell, column)
        if len(days) != 1 and not is_filler(plain(cell)):
            key = "files.ambiguous-date" if days else "files.bad-date"
            cause = Text(key, text=shown(cell.strip()), days=days)
            if self.reading.needs_dates:
                raise (BowlAmbiguous if days else BowlFileError)(at_line(self.sheet, line, cause))
            if not (days and self._has_named_flag):
                self.doubt(line, "files.without-date", cause=cause)
            if not days:
                return None
            self._has_named_flag = True
        if len(self.dates) > _MOST_DATES_KEPT:
            self.dates.clear()
        day = self.dates[cell] = days[0] if len(days) == 1 else None
        return day

    def fault(self, claim: Claim, status: Status, cause: Text | BowlError) -> Finding:
        if isinstance(cause, BowlError):
            # A traceback would keep the row's calls alive, in a cycle that is slow to collect.
            cause = Text("files.cause", cause=cause.with_traceback(None))
        return self._finding(claim, None, status, cause)

    def play(self, claim: Claim, read: Callable[[Record], object]) -> tuple[Finding, Record]:
        record = Record(claim.variant.rules)
        try:
            read(record)
        except BowlError as error:
            return self.fault(claim, "illegal", error), record
        return self.played(claim, record), record

    def played(
        self,
        claim: Claim,
        record: Record,
        throwers: Sequence[str] = (),
        may_lose_race: bool = False,
    ) -> Finding:
        """The book's export also has the games that another player's win has ended."""
        try:
            if not (may_lose_race and record.rules.is_race):
                record.require_finished()
        except BowlUnfinished as error:
            return self.fault(claim, "unfinished", error)
        return self._with_game(self.scored(claim, record.score), claim, record.moves, throwers)

    def scored(self, claim: Claim, total: int) -> Finding:
        return self.compared(self._finding(claim, total, "ok", None), claim)

    def compared(self, finding: Finding, claim: Claim, key: str = "files.mismatch") -> Finding:
        """With the recorded total, which may include the handicap."""
        recorded, total = number_in(claim.recorded), finding.total or 0
        if recorded == total + (number_in(claim.handicap) or 0):
            recorded = total
        finding = finding._replace(recorded=recorded)
        if recorded == total or plain(claim.recorded) in ("", "-", UNCALCULATED):
            return finding
        message = Text(key, total=total, recorded=shown(claim.recorded))
        return finding._replace(status="mismatch", message=message)

    def total_only(
        self,
        claim: Claim,
        absence: str = "",
        moves: Sequence[Move] = (),
        throwers: Sequence[str] = (),
    ) -> Finding | None:
        """None, and a note, for a game that was not played. `absence` is a kind of game."""
        text = plain(claim.recorded)
        given = absentee_total(text)
        # In Kegeln, 0 is a result that people really throw.
        is_unplayed = is_filler(text) and (
            claim.variant.rules.bowling_marks or text not in ("0", "-1")
        )
        if is_unplayed or given == "":
            self.skip(claim.line, "files.skipped-unplayed")
            return None
        claim = claim._replace(recorded=given or text)
        total = number_in(claim.recorded)
        if UNCALCULATED in (text, claim.player):
            return self.fault(claim, "illegal", Text("files.uncalculated"))
        if total is None:
            return self.fault(claim, "illegal", Text("files.bad-total", text=shown(text)))
        if cause := impossible_total(claim.variant, total):
            return self.fault(claim, "illegal", cause)
        kind = stand_in_kind(claim.player or "", text) or absence or ("absentee" if given else "")
        finding = self._finding(
            claim, total, "total-only", Text("files.absentee") if kind else None
        )
        return self._with_game(finding, claim, moves, throwers, kind or "bowled")

    def as_absent(self, finding: Finding, claim: Claim, absence: str) -> Finding | None:
        """A scoring system may fill in shots for an absentee."""
        if not absence or finding.status != "ok":
            return finding
        return self.total_only(claim._replace(recorded=str(finding.total)), absence)

    @property
    def highest_total(self) -> int:
        """0 where it is not known."""
        bounds = possible_totals(self.reading.variant.rules)
        return bounds[1] if bounds else 0

    def is_too_high(self, total: int) -> bool:
        bounds = possible_totals(self.reading.variant.rules)
        return bool(bounds and total > bounds[1])

    def _finding(
        self, claim: Claim, total: int | None, status: Status, message: Text | None
    ) -> Finding:
        recorded = number_in(claim.recorded)
        return Finding(
            self.sheet,
            claim.line,
            claim.player,
            claim.date,
            total,
            recorded,
            status,
            message,
            None,
            claim if self.reading.details else None,
        )

    def _with_game(
        self,
        finding: Finding,
        claim: Claim,
        moves: Sequence[Move],
        throwers: Sequence[str],
        kind: str = "bowled",
    ) -> Finding:
        if not self.reading.details or finding.total is None:
            return finding
        game = PlayedGame(
            claim.variant,
            claim.player,
            claim.date,
            finding.total,
            moves,
            throwers,
            self.file,
            (self.file, self.sheet, claim.line),
            kind,
            {"Team": claim.team, **claim.columns} if claim.team else claim.columns,
        )
        return finding._replace(game=game)


@lru_cache(maxsize=2048)
def number_in(cell: str) -> int | None:
    try:
        return whole_number(plain(cell).replace("−", "-"))
    except BowlError:
        return None
