"""Who made what in which game, whether it came from the lane, a form or a file."""

import json
import re
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from bowlgame.engine.replay import replayed
from bowlgame.rules.stored import stored_variant
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import PlayedGame
from bowlgame.text import name_key

GAME_ID = re.compile(r"([0-9]{1,15})\.([0-9]{1,15})")

PLAYED_COLUMNS = (
    *("number", "team", "kind", "date", "game", "options", "rules_version"),
    *("entries", "total", "file", "place", "columns"),
)
"""The columns that statistics need."""


class ResultRow(NamedTuple):
    """A row of the table `games`. With its item, `number` is its identity."""

    number: int
    player: int | None
    team: str
    handicap: int
    kind: str
    date: str | None
    game: str
    options: str
    rules_version: int
    entries: str
    total: int
    file: str = ""
    place: str = ""
    columns: str = "{}"
    void: bool = False
    original: str | None = None


class Result(NamedTuple):
    item: int
    row: ResultRow
    name: str | None
    """The player's, or that of the team which shared the sheet."""
    throwers: list[str]
    in_league: str = ""
    """The id of a score in a fixture. Its `item` is 0, and its file is the season's name."""

    @property
    def id(self) -> str:
        return self.in_league or f"{self.item}.{self.row.number + 1}"

    @property
    def variant(self) -> Variant:
        return stored_variant(self.row.game, self.row.options, "", self.row.rules_version)

    def played(self) -> PlayedGame:
        return played_from_columns(
            self.item, self.name, self.throwers, attrgetter(*PLAYED_COLUMNS)(self.row)
        )


class LeagueResults(NamedTuple):
    typed: list[Result]
    """The scores in fixtures that are no result of a match or an import."""
    replaced: set[tuple[int, int]]
    """The item and number of each result for which another one counts."""


def played_from_columns(
    item: int, name: str | None, by: list[str], row: Sequence[Any]
) -> PlayedGame:
    number, team, kind, date, game, options, version, entries, total, file, place, cells = row
    variant = stored_variant(game, options, "", version)
    moves = replayed(variant.rules, entries.split())
    columns = {"Team": team} if team else {}
    if cells != "{}":
        columns |= json.loads(cells)
    throwers = by if len(by) == len(moves) else []
    source, sitting = (item, file), (item, file, place)
    key = (item, number) if item else None
    return PlayedGame(
        variant, name, date, total, moves, throwers, source, sitting, kind, columns, key
    )


def with_note(game: PlayedGame, note: str) -> PlayedGame:
    """`Ball: Zen, Oil: House` gives two columns, by which the statistics can be split."""
    parts = [part.partition(":") for part in re.split("[,;]", note)]
    cells = {title.strip(): text.strip() for title, _, text in parts if text.strip()}
    return game._replace(note=note, columns={**game.columns, **(cells or {"Note": note})})


def sheet_name(throwers: Iterable[str]) -> str:
    """What a team without a name goes by, in whichever order it throws."""
    return ", ".join(sorted(set(throwers), key=name_key))


class Correction(NamedTuple):
    """What can be corrected."""

    name: str | None
    date: str | None
    entries: str
    total: int


def as_it_stands(game: Result) -> Correction:
    return Correction(game.name, game.row.date, game.row.entries, game.row.total)


def as_imported(game: Result) -> Correction | None:
    return Correction(**json.loads(game.row.original)) if game.row.original else None


def typed_fields(game: Result) -> dict[str, str]:
    """As `correct_game` takes them."""
    result = game.row.entries or str(game.row.total)
    return {"name": game.name or "", "date": game.row.date or "", "result": result}
