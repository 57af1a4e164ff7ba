"""What reading a file yields: a finding for each game, and notes on all else."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple

from bowlgame.bowlexception import BowlError
from bowlgame.locale import Text
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import PlayedGame
from bowlgame.values.dates import Order

Status = Literal["ok", "mismatch", "unfinished", "illegal", "total-only"]
FAULTS = ("mismatch", "unfinished", "illegal")

_MOST_LINES_NAMED = 8
_MOST_WARNINGS = 50


class Claim(NamedTuple):
    """What a row says besides the shots."""

    line: int
    player: str | None
    date: str | None
    recorded: str
    variant: Variant
    handicap: str = ""
    """The recorded total may include it."""
    team: str | None = None
    columns: Mapping[str, str] = MappingProxyType({})
    """The cells that nothing else has read, by title; only if details were asked for."""


class Finding(NamedTuple):
    sheet: str | None
    line: int
    player: str | None
    date: str | None
    total: int | None
    recorded: int | None
    status: Status
    message: Text | None = None
    game: PlayedGame | None = None
    """If details were asked for, and it is complete."""
    claim: Claim | None = None
    """If details were asked for."""


class Reading(NamedTuple):
    """How to read."""

    variant: Variant
    date_order: Order | None = None
    strike_filler: bool | None = None
    """Whether a row of numbered shots has a 0 after each strike; None lets the file show it."""
    details: bool = False
    needs_dates: bool = False
    """Whether a date that cannot be read refuses the file, and not just gets a warning."""
    columns: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """For each role that the user has named, the titles of its columns."""
    worksheets: tuple[str, ...] = ()
    """The only sheets to read, if any are named."""


@dataclass
class Notes:
    """What was skipped or doubtful in one file. It keeps few lines, however long the file is."""

    warn: Callable[[Text], None]
    warnings: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    places: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    causes: list[Text] = field(default_factory=list)
    """Why sheets could not be read. The first is the file's refusal, if no other sheet can."""

    def mismatch(self, cause: Text) -> None:
        self.causes.append(cause)

    def skip(self, key: str, sheet: str | None, line: int) -> None:
        self.skipped[key] += 1
        place, places = short_place(sheet, line), self.places[key]
        if len(places) <= _MOST_LINES_NAMED and place not in places:
            places.append(place if len(places) < _MOST_LINES_NAMED else "…")

    def doubt(self, text: Text) -> None:
        self.warnings += 1
        if self.warnings <= _MOST_WARNINGS:
            self.warn(text)

    def close(self) -> None:
        if self.warnings > _MOST_WARNINGS:
            self.warn(Text("files.more-warnings", count=self.warnings - _MOST_WARNINGS))
        for key, count in self.skipped.items():
            self.warn(Text("files.skipped", what=Text(key, count=count), lines=self.places[key]))


def short_place(sheet: str | None, line: int) -> str:
    return f"{sheet}!{line}" if sheet else str(line)


def at_row(file: str, finding: Finding, text: Text | None) -> Text:
    return Text("files.in-file", file=file, text=at_line(finding.sheet, finding.line, text))


def at_line(sheet: str | None, line: int, text: Text | BowlError | None) -> Text:
    return Text("files.at-sheet" if sheet else "files.at-line", sheet=sheet, line=line, text=text)
