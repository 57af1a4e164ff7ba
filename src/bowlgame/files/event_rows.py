"""What the sheets of a league and of a tournament share: rows of scores, with their occasion."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.cells import name_in
from bowlgame.files.detect.header import Header
from bowlgame.files.detect.titled import TitledSample
from bowlgame.files.findings import FAULTS, Claim, Finding
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import number_in
from bowlgame.files.layouts.game_rows import GameRows
from bowlgame.files.layouts.titled_rows import TitledRows
from bowlgame.files.sums import is_sure_sum
from bowlgame.locale import Text

NUMBERED = re.compile(r"\D*([0-9]{1,4})\D*")
CLEARING = "abraumen|abraeumen|raumen|abr|ab|a|r|clearing"
_HALF = f"volle|voll|v|vo|{CLEARING}"
_LANE = re.compile(rf"(?:(?:bahn|lane|satz|set|b) (\d+)|(\d+) (?:bahn|satz))(?: (?:{_HALF}))?")


def parts_of(header: Header) -> tuple[list[list[int]], list[int]]:
    """The columns of each lane, and those of a whole game's Volle and Abräumen."""
    if parts := header.told.get("part"):
        return ([], parts) if len(parts) == 2 else ([[column] for column in parts], [])
    told = {column for own in header.told.values() for column in own}
    words = {at: header.word(at) for at in range(len(header.titles)) if at not in told}
    lanes = defaultdict(list)
    for column, own in words.items():
        if found := _LANE.fullmatch(own):
            lanes[found[1] or found[2]].append(column)
    halves = [column for column, own in words.items() if re.fullmatch(_HALF, own)]
    return [*lanes.values()], halves if halves[1:] else []


def games_of(header: Header) -> list[int]:
    return header.told.get("score") or header.columns("games") or header.columns("numbers")


def take_scores(table: "EventRows", sample: TitledSample) -> None:
    """As in any other file: several players in a row, shots, or totals under other titles."""
    header = sample.header
    has_owners = len(header.told.get("name", ())) > 1 or "player" not in header.roles
    has_shots = (
        header.by_shot
        or "sheet" in header.roles
        or "shots" in header.told
        or "frames" in header.numbered
    )
    if table.games and not (has_owners or has_shots):
        return
    if "total" in header.roles and not (has_owners or has_shots):
        table.total_columns = [header.roles["total"]]
    elif (found := sample.games()) and isinstance(found, GameRows) and found.shots:
        table.by_shots, table.games, table.total_columns = found, [], []
    elif found:
        table.owners, table.total_columns = found.owners, found.total_columns
        table.games = (
            list(found.total_columns) if found.owners or found.total_columns[1:] else table.games
        )


class EventRows(TitledRows):
    may_carry = False
    roles: ClassVar[tuple[str, ...]]
    """Those that it reads beside names and scores."""

    def __init__(
        self, sample: TitledSample, games: list[int], lanes: list[list[int]], halves: list[int]
    ) -> None:
        parts = [column for lane in lanes for column in lane] + halves
        super().__init__(sample.judge, sample.header, sample.width, parts or games)
        self.games, self.lanes, self.halves = games, lanes, halves
        self.by_shots: GameRows | None = None

    @abstractmethod
    def _carry(self, cells: list[str]) -> None:
        """Notes the cells that the blanks of later rows repeat."""

    @abstractmethod
    def _row(
        self, line: int, cells: list[str], name: str, games: list[str], absence: str
    ) -> object:
        """What one player's cells say, or None if they say nothing."""

    def game_columns(self) -> dict[str, list[int]]:
        roles = self.header.roles
        own = {role: [roles[role]] for role in self.roles if role in roles}
        own |= {"name": sorted(set(self.owners.values()))} if self.owners else {}
        if self.by_shots:
            return own | self.by_shots.game_columns()
        return own | {"part" if self.lanes or self.halves else "score": list(self.total_columns)}

    def columns_read(self) -> set[int]:
        return super().columns_read() | {at for own in self.game_columns().values() for at in own}

    def read(self, rows: Iterator[Row]) -> Iterator[Finding]:
        for line, cells in self.padded(rows):
            if not self.filled(line, cells):
                continue
            if overflow := self.overflow(line, cells):
                yield overflow
                continue
            claim, absence = (
                Claim(line, None, None, "", self.judge.reading.variant),
                self.absence(line, cells),
            )
            try:
                found = list(self._rows(line, cells, absence))
            except BowlError as error:
                yield self.judge.fault(claim, "illegal", error)
                continue
            for row in found:
                yield Finding(
                    self.judge.sheet,
                    line,
                    None,
                    None,
                    0,
                    None,
                    "ok",
                    claim=claim._replace(event_row=row),
                )

    def _rows(self, line: int, cells: list[str], absence: str) -> Iterator[object]:
        name = self.player(cells) or ""
        if is_sure_sum(name) or is_sure_sum(self.cell(cells, "team")):
            self.judge.skip(line, "files.skipped-sums")
            return
        self._carry(cells)
        by_owner = defaultdict(list)
        for column in self.games:
            by_owner[self.owners.get(column)].append(cells[column])
        for owner, games in by_owner.items() or [(None, self._total_of_shots(line, cells))]:
            own = name if owner is None else name_in(cells[owner]) or ""
            if row := self._row(line, cells, own, games, absence):
                yield row
            elif own or owner is None:
                self.judge.skip(line, "files.skipped-unplayed")

    def _total_of_shots(self, line: int, cells: list[str]) -> list[str]:
        if not (self.by_shots and (game := self.by_shots.read_row(line, cells))):
            return []
        if game.status in FAULTS:
            raise BowlBadOption(Text("files.cause", cause=game.message))
        return [str(game.total)]


def added_halves(cells: list[str]) -> str:
    """A lane's halves."""
    numbers = [number_in(cell) for cell in cells]
    is_sum = cells[1:] and None not in numbers
    return str(sum(filter(None, numbers))) if is_sum else " ".join(cells)
