"""The layout of a secretary's sheet, whose rows also say in which fixture they were bowled."""

import re
from collections.abc import Mapping

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.cells import absentee_total, is_filler, name_in, plain
from bowlgame.files.detect.header import guess_header
from bowlgame.files.detect.titled import TitledSample
from bowlgame.files.event_rows import (
    NUMBERED,
    EventRows,
    added_halves,
    games_of,
    parts_of,
    take_scores,
)
from bowlgame.files.layouts.titled_rows import TitledRows
from bowlgame.files.league.entries import Cells, is_forfeit, read_entry
from bowlgame.files.sums import is_sum_label
from bowlgame.league.checks import read_week
from bowlgame.league.format import Format
from bowlgame.league.pairing import WeekRow
from bowlgame.limits import MOST_GAMES_A_NIGHT
from bowlgame.locale import Text
from bowlgame.text import words_of
from bowlgame.values.numbers import shown

_OF_A_FIXTURE = ("season", "week", "date", "round", "team", "opponent", "lane")
"""In these, a blank repeats the one above."""

_ROLES = (*_OF_A_FIXTURE, "game", "average", "handicap", "sets")


def week_layout(form: Format, sample: TitledSample) -> TitledRows | None:
    """None unless the table has weeks, players or teams, and scores."""
    header, roles = sample.header, sample.header.roles
    if "week" not in roles and "round" in roles:
        roles["week"] = roles.pop("round")
    if not (roles.keys() & {"week", "date"} or NUMBERED.fullmatch(sample.judge.sheet or "")):
        return None
    lanes, halves = parts_of(header)
    table = WeekRows(sample, form, [] if lanes or halves else games_of(header), lanes, halves)
    if not (lanes or halves):
        take_scores(table, sample)
    if len(table.games) > MOST_GAMES_A_NIGHT and not table.owners:
        raise BowlBadOption(Text("league.many-games", most=MOST_GAMES_A_NIGHT))
    has_players = table.owners or roles.keys() & {"team", "player", "first_name"}
    return table if has_players and (table.total_columns or table.by_shots) else None


def week_cells(cells: Mapping[str, str]) -> dict[str, str]:
    """What a season needs of the other cells that an import has kept, by role."""
    roles, texts = guess_header(list(cells)).roles, list(cells.values())
    if "week" not in roles and "round" in roles:
        roles["week"] = roles.pop("round")
    return {role: texts[roles[role]] if role in roles else "" for role in _ROLES}


class WeekRows(EventRows):
    roles = _ROLES

    def __init__(
        self,
        sample: TitledSample,
        form: Format,
        games: list[int],
        lanes: list[list[int]],
        halves: list[int],
    ) -> None:
        super().__init__(sample, games, lanes, halves)
        self.format = form
        self._fixture: dict[str, str] = {}
        self._weeks: dict[str, int | str] = {}

    def _carry(self, cells: list[str]) -> None:
        stated = {role: text for role in _OF_A_FIXTURE if (text := self.cell(cells, role).strip())}
        changed = {role for role, text in stated.items() if self._fixture.get(role) != text}
        stale = {"opponent", "lane"} if changed - {"opponent", "lane"} else set()
        stale |= {"date", "round"} if "week" in changed else set()
        self._fixture = {r: text for r, text in self._fixture.items() if r not in stale} | stated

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
        total, game = self.cell(cells, "total"), NUMBERED.fullmatch(self.cell(cells, "game"))
        is_one_game = not (games[1:] or self.lanes or self.halves)
        games = games or ([total] if game and is_one_game else [])
        lanes = [added_halves([cells[at] for at in lane]) for lane in self.lanes]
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
                self.format,
                team if has_teams else "",
                Cells(name, games, lanes, halves, total, *figures),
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
            found = NUMBERED.fullmatch(plain(text))
            days = [] if found else self.judge.days(text, self.header.roles.get(role or ""))
            if not found and len(days) != 1:
                key = "files.ambiguous-date" if days else "league.bad-week"
                raise BowlBadOption(Text(key, text=shown(text), days=days))
            self._weeks[text] = read_week(found[1]) if found else days[0]
        return self._weeks[text]


def _given(cell: str) -> str:
    """The cell of somebody whom another column calls absent."""
    text = plain(cell)
    return text if absentee_total(text) is not None else "blind" if is_filler(text) else f"a{text}"
