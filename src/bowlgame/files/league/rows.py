"""The layout of a secretary's sheet, whose rows also say in which fixture they were bowled."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.cells import absentee_total, is_filler, name_in, plain
from bowlgame.files.detect.header import Header, guess_header
from bowlgame.files.detect.titled import TitledSample
from bowlgame.files.findings import FAULTS, Claim, Finding
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import number_in
from bowlgame.files.layouts.game_rows import GameRows
from bowlgame.files.layouts.titled_rows import TitledRows
from bowlgame.files.league.entries import Cells, is_forfeit, read_entry
from bowlgame.files.sums import is_sum_label, is_sure_sum
from bowlgame.league.checks import read_week
from bowlgame.league.format import Format
from bowlgame.league.pairing import WeekRow
from bowlgame.limits import MOST_GAMES_A_NIGHT
from bowlgame.locale import Text
from bowlgame.text import words_of
from bowlgame.values.numbers import shown

_HALF = "volle|voll|v|vo|abraumen|abraeumen|raumen|abr|ab|a|r|clearing"
_LANE = re.compile(rf"(?:(?:bahn|lane|satz|set|b) (\d+)|(\d+) (?:bahn|satz))(?: (?:{_HALF}))?")
_OF_A_FIXTURE = ("season", "week", "date", "round", "team", "opponent", "lane")
"""In these, a blank repeats the one above."""

_ROLES = (*_OF_A_FIXTURE, "game", "average", "handicap", "sets")
_NUMBER = re.compile(r"\D*([0-9]{1,4})\D*")


def week_layout(form: Format, sample: TitledSample) -> TitledRows | None:
    """None unless the table has weeks, players or teams, and scores."""
    header, roles = sample.header, sample.header.roles
    if "week" not in roles and "round" in roles:
        roles["week"] = roles.pop("round")
    if not (roles.keys() & {"week", "date"} or _NUMBER.fullmatch(sample.judge.sheet or "")):
        return None
    lanes, halves = _parts(header)
    games = header.told.get("score") or header.columns("games") or header.columns("numbers")
    table = WeekRows(sample, form, [] if lanes or halves else games, lanes, halves)
    if not (lanes or halves):
        _take_scores(table, sample)
    if len(table.games) > MOST_GAMES_A_NIGHT and not table.owners:
        raise BowlBadOption(Text("league.many-games", most=MOST_GAMES_A_NIGHT))
    has_players = table.owners or roles.keys() & {"team", "player", "first_name"}
    return table if has_players and (table.total_columns or table.by_shots) else None


def _parts(header: Header) -> tuple[list[list[int]], list[int]]:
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


def _take_scores(table: "WeekRows", sample: TitledSample) -> None:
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


def week_cells(cells: Mapping[str, str]) -> dict[str, str]:
    """What a season needs of the other cells that an import has kept, by role."""
    roles, texts = guess_header(list(cells)).roles, list(cells.values())
    if "week" not in roles and "round" in roles:
        roles["week"] = roles.pop("round")
    return {role: texts[roles[role]] if role in roles else "" for role in _ROLES}


class WeekRows(TitledRows):
    may_carry = False

    def __init__(
        self,
        sample: TitledSample,
        form: Format,
        games: list[int],
        lanes: list[list[int]],
        halves: list[int],
    ) -> None:
        parts = [column for lane in lanes for column in lane] + halves
        super().__init__(sample.judge, sample.header, sample.width, parts or games)
        self.format, self.games, self.lanes, self.halves = form, games, lanes, halves
        self.by_shots: GameRows | None = None
        self._fixture: dict[str, str] = {}
        self._weeks: dict[str, int | str] = {}

    def game_columns(self) -> dict[str, list[int]]:
        roles = self.header.roles
        own = {role: [roles[role]] for role in _ROLES if role in roles}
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
                    claim=claim._replace(week_row=row),
                )

    def _rows(self, line: int, cells: list[str], absence: str) -> Iterator[WeekRow]:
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

    def _carry(self, cells: list[str]) -> None:
        stated = {role: text for role in _OF_A_FIXTURE if (text := self.cell(cells, role).strip())}
        changed = {role for role, text in stated.items() if self._fixture.get(role) != text}
        stale = {"opponent", "lane"} if changed - {"opponent", "lane"} else set()
        stale |= {"date", "round"} if "week" in changed else set()
        self._fixture = {r: text for r, text in self._fixture.items() if r not in stale} | stated

    def _total_of_shots(self, line: int, cells: list[str]) -> list[str]:
        if not (self.by_shots and (game := self.by_shots.read_row(line, cells))):
            return []
        if game.status in FAULTS:
            raise BowlBadOption(Text("files.cause", cause=game.message))
        return [str(game.total)]

    def _row(
        self, line: int, cells: list[str], name: str, games: list[str], absence: str
    ) -> WeekRow | None:
        fixture, has_teams = self._fixture.get, "team" in self.header.roles
        team = (name_in(fixture("team", "")) or "") if has_teams else name
        has_names = self.header.roles.keys() & {"player", "first_name"} or self.owners
        if not has_names or (
            is_sum_label(name) and words_of(name).startswith(words_of(team) + " ")
        ):
            name = team
        total, game = self.cell(cells, "total"), _NUMBER.fullmatch(self.cell(cells, "game"))
        is_one_game = not (games[1:] or self.lanes or self.halves)
        games = games or ([total] if game and is_one_game else [])
        lanes = [_added([cells[at] for at in lane]) for lane in self.lanes]
        forfeited = tuple(at for at, cell in enumerate(games) if is_forfeit(cell))
        forfeits, entry = not forfeited and any(map(is_forfeit, (name, total, *lanes))), None
        if not forfeits:
            games = ["" if is_forfeit(cell) else cell for cell in games]
            halves = [cells[at] for at in self.halves]
            if absence:
                games, total = [_given(cell) for cell in games], _given(total)
                name, lanes, halves = "Vacant" if absence == "vacancy" else name, [], []
            figures = (self.cell(cells, role) for role in ("sets", "average", "handicap"))
            entry = read_entry(
                self.format, team * has_teams, Cells(name, games, lanes, halves, total, *figures)
            )
        if not (entry or forfeits or forfeited):
            return None
        lane, week = re.match(r"\D*([0-9]{1,4})", fixture("lane", "")), self._week()
        return WeekRow(
            (self.judge.file, self.judge.sheet, line),
            week,
            team,
            name_in(fixture("opponent", "")) or "",
            int(lane[1]) if lane else None,
            entry,
            forfeited,
            week
            if isinstance(week, str)
            else self.judge.date(line, fixture("date", ""), self.header.roles.get("date")),
            plain(fixture("round", "")),
            int(game[1]) if game and is_one_game else None,
            fixture("season", ""),
        )

    def _week(self) -> int | str:
        role = next((role for role in ("week", "date") if role in self.header.roles), None)
        text = self._fixture.get(role, "") if role else self.judge.sheet or ""
        if text not in self._weeks:
            found = _NUMBER.fullmatch(plain(text))
            days = [] if found else self.judge.days(text, self.header.roles.get(role or ""))
            if not found and len(days) != 1:
                key = "files.ambiguous-date" if days else "league.bad-week"
                raise BowlBadOption(Text(key, text=shown(text), days=days))
            self._weeks[text] = read_week(found[1]) if found else days[0]
        return self._weeks[text]


def _added(cells: list[str]) -> str:
    """A lane's halves."""
    numbers = [number_in(cell) for cell in cells]
    is_sum = cells[1:] and None not in numbers
    return str(sum(filter(None, numbers))) if is_sum else " ".join(cells)


def _given(cell: str) -> str:
    """The cell of somebody whom another column calls absent."""
    text = plain(cell)
    return text if absentee_total(text) is not None else "blind" if is_filler(text) else f"a{text}"
