"""What reading a file yields: a finding for each game, and the plan of each table."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.locale import Text
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import PlayedGame
from bowlgame.text import name_key
from bowlgame.values.dates import Order
from bowlgame.values.numbers import shown

if TYPE_CHECKING:
    from bowlgame.files.detect.titled import TitledSample
    from bowlgame.files.layouts.titled_rows import TitledRows

Status = Literal["ok", "mismatch", "unfinished", "illegal", "total-only"]
FAULTS = ("mismatch", "unfinished", "illegal")
_SPECIAL = re.compile(r"""^#|[,"$`\\!%]""")
"""A title with these would not arrive whole through a shell and `--column`."""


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
    event_row: Any = None
    """What the layout of a league or a tournament has read."""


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
    is_game_named: bool = False
    encoding: str = ""
    """That of a text, if the user has named it."""
    layout: "Callable[[TitledSample], TitledRows | None] | None" = None
    """For a file whose rows say more than games, as a league's do."""
    no_titles: str = "files.no-layout"
    """The key of the message for a file in which no table fits."""


class Plan(NamedTuple):
    """How one table is read."""

    sheet: str | None
    line: int
    titles: list[str]
    """Empty for lines without titles."""
    roles: dict[str, list[int]]
    """The columns of each role that `--column` knows."""
    unread: list[int]
    """The columns of numbers that nothing reads."""
    names_games: bool = False
    """Whether each row says which game it is."""
    asked: Sequence[int] = ()
    """The columns that the reader asks about, in place of reading the table."""

    def title(self, column: int) -> str:
        """As `--column` would find it."""
        title = "".join(self.titles[column : column + 1]).strip()
        is_unique = sum(name_key(other) == name_key(title) for other in self.titles) == 1
        is_plain = title.isprintable() and not _SPECIAL.search(title)
        return title if title and is_unique and is_plain else f"#{column + 1}"

    def address(self, column: int, is_one_of_many: bool) -> str:
        """A number means another column on another sheet, so it names its sheet."""
        title = self.title(column)
        return f"{title}@{self.sheet}" if is_one_of_many and title.startswith("#") else title


def short_place(sheet: str | None, line: int) -> str:
    return f"{sheet}!{line}" if sheet else str(line)


def at_row(file: str, finding: Finding, text: Text | None) -> Text:
    return Text("files.in-file", file=file, text=at_line(finding.sheet, finding.line, text))


def at_line(sheet: str | None, line: int, text: Text | BowlError | None) -> Text:
    return Text("files.at-sheet" if sheet else "files.at-line", sheet=sheet, line=line, text=text)


def read_encoding(name: str) -> str:
    """Python's name for one that a user has named."""
    try:
        "a".encode(name).decode(name, "replace")  # which refuses codecs that are not for text
        return codecs.lookup(name).name
    except (LookupError, ValueError, TypeError):
        raise BowlBadOption(Text("files.no-encoding", name=shown(name))) from None
