"""Choosing the layout of a table from its titles and first rows."""

from itertools import groupby

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.engine.notation import tokens_of
from bowlgame.files.cells import is_date, is_shots, plain
from bowlgame.files.detect.header import Header, series_stem
from bowlgame.files.detect.sampling import Layout, is_one_shot, is_total, mostly, shots_in_a_row
from bowlgame.files.findings import at_line
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.game_rows import GameRows
from bowlgame.files.layouts.part_rows import PartRows
from bowlgame.files.layouts.series_rows import SeriesRows, TitlesAre
from bowlgame.files.layouts.shot_rows import ShotRows
from bowlgame.files.layouts.shots import ByFrame, ByPlace, InOneCell, Shots
from bowlgame.files.layouts.titled_rows import TitledRows, are_running_totals
from bowlgame.files.sums import is_sure_sum
from bowlgame.locale import Text
from bowlgame.rules.catalogue import find_game

_COUNT_TITLES = ("pins", "holz", "kegel", "pinfall")
_VAGUE_TOTALS = ("total", "gesamt", "summe", "sum", "points", "punkte", "series", "serie")
_FEWEST_SHOT_ROWS = 11
_MOST_QUIETLY_IGNORED = 2


class TitledSample:
    """A header and the first rows below it. Titles propose, and the values below them decide."""

    def __init__(self, judge: Judge, header: Header, line: int, rows: list[list[str]]) -> None:
        self.judge, self.header, self.line = judge, header, line
        self.rules = judge.reading.variant.rules
        self.frames = len(self.rules.frame_sizes)
        widths = sorted(max((i + 1 for i, c in enumerate(r) if c.strip()), default=0) for r in rows)
        usual_width = widths[(len(widths) - 1) // 2] if len(widths) > 1 else 0
        last_shot = max(header.by_shot.get("shots", {}).values(), default=0)
        self.width = max(len(header.titles), usual_width, last_shot + 1)
        padded = (cells + [""] * (self.width - len(cells)) for cells in rows)
        if ignored := header.told.get("ignore"):
            padded = (["" if at in ignored else c for at, c in enumerate(row)] for row in padded)
        self.rows = [cells for cells in padded if not any(map(is_sure_sum, cells[:3]))]

    def layout(self) -> Layout | None:
        if self.header.doubled:
            raise self._doubled(self.header.doubled)
        self._find_names_and_dates()
        table = self._as_told() or self._by_titles() or self._by_values() or self._only_totals()
        if table:
            table.carries_down = [role for role in ("player", "date") if self._is_merged(role)]
            for role in table.carries_down:
                self._doubt("files.carried-down", self.header.roles[role])
        return table

    def _values(self, *columns: int) -> list[str]:
        return [text for cells in self.rows for at in columns if (text := plain(cells[at]))]

    def _picked(self, columns: list[int]) -> list[list[str]]:
        return [[cells[at] for at in columns] for cells in self.rows]

    def _unknown(self) -> list[int]:
        taken = self.header.known | set(self.header.roles.values())
        return [
            at for at, title in enumerate(self.header.titles) if title.strip() and at not in taken
        ]

    def _holds_totals(self, *columns: int) -> bool:
        return mostly(
            is_total(self.judge, value) for value in self._values(*columns) if value != "0"
        )

    def _holds_shots(self, *columns: int) -> bool:
        return mostly(is_one_shot(self.judge, value) for value in self._values(*columns))

    def _doubt(self, key: str, *columns: int) -> None:
        self.judge.doubt(self.line, key, titles=[self.header.titles[at].strip() for at in columns])

    def _doubled(self, title: str) -> BowlFileError:
        return BowlFileError(
            at_line(self.judge.sheet, self.line, Text("files.doubled", title=title))
        )

    def _is_merged(self, role: str) -> bool:
        """Whether a cell is habitually left blank for "as above", as merged cells are."""
        column = self.header.roles.get(role)
        if column is None or "throwers" in self.header.by_shot or "options" in self.header.roles:
            return False
        blanks = [not r[column].strip() for r in self.rows if sum(map(bool, map(plain, r))) > 1]
        # The last row may be a sum without a label.
        return any(blanks[:-1]) and not blanks[0] and 3 * sum(blanks) >= len(blanks)

    def _find_names_and_dates(self) -> None:
        """Finds the players and the dates where their titles are none that we know."""
        header, roles = self.header, self.header.roles
        twins = [
            at for at in header.fitting("player") if header.word(at) == header.word(roles["player"])
        ]
        if len(twins) > 1:
            raise self._doubled(header.titles[twins[0]])
        for column in reversed(header.fitting("player")):  # "Player" may be a number beside "Name"
            if not mostly(value.isdigit() for value in self._values(column)):
                roles["player"] = column
        if (
            "date" in roles
            and "date" not in header.told
            and header.word(roles["date"]) in ("day", "tag", "played")
        ):
            header.known.discard(roles.pop("date"))  # it may be a weekday or a number
        for column in sorted(set(range(len(header.titles))) - header.known):
            values = self._values(column)
            if "date" not in roles and mostly(map(is_date, values)):
                roles["date"] = column
            has_player = roles.keys() & {"player", "first_name"} or "throwers" in header.by_shot
            is_text = mostly(not is_shots(self.rules, v) and not is_date(v) for v in values)
            # Beside a team, players are its neighbours; other text is a place or a remark.
            if not has_player and is_text and abs(roles.get("team", column) - column) <= 1:
                roles["player"] = column
                if header.titles[column].strip():
                    self._doubt("files.player-column", column)

    def _as_told(self) -> TitledRows | None:
        told = self.header.told
        if columns := told.get("shots"):
            if len(columns) == self.frames > 1:
                return self._games(ByFrame(self.rules), columns)
            if len(columns) > 1:
                return self._games(shots_in_a_row(self.judge, self._picked(columns), True), columns)
            if self._holds_shots(*columns):
                return ShotRows(self.judge, self.header, self.width, columns)
            return self._games(InOneCell(self.rules), columns)
        if columns := told.get("part"):
            return PartRows(self.judge, self.header, self.width, columns)
        if columns := told.get("score"):
            return self._series(columns, "games") if columns[1:] else self._games(None, [])
        return None

    def _by_titles(self) -> TitledRows | None:
        header, frames = self.header, self.frames
        bonus = header.fitting("bonus")[:1]
        if places := header.by_shot.get("shots"):
            if bonus and max(places) == (frames, 2):
                places[frames, 3] = bonus[0]
            order = sorted(places)
            return self._games(ByPlace(self.rules, order), [places[place] for place in order])
        for kind in ("frames", "sequence", "games", "numbers"):
            columns = header.columns(kind)
            if len(columns) < (2 if kind == "sequence" else 1):
                continue
            if kind == "sequence" and "frame" in header.roles and len(columns) <= 3:
                return ShotRows(self.judge, header, self.width, columns)
            if kind == "games" or (len(columns) != frames and self._holds_totals(*columns)):
                return self._series(columns, "games")
            if kind == "frames" or (kind == "numbers" and len(columns) == frames):
                return self._by_frame(columns, bonus)
            if kind == "sequence" or len(columns) > frames or self._holds_shots(*columns):
                return self._games(shots_in_a_row(self.judge, self._picked(columns), True), columns)
            return self._series(columns, "games")
        return None

    def _by_frame(self, columns: list[int], bonus: list[int]) -> TitledRows:
        shots, picked = ByFrame(self.rules), self._picked(columns)
        is_legal = any(shots.score(cells) is not None for cells in picked)
        if not is_legal and mostly(map(are_running_totals, picked)):
            self.header.numbered["running"] = dict(enumerate(columns, 1))
            return self._games(None, [])
        return self._games(shots, columns + bonus)

    def _by_values(self) -> TitledRows | None:
        if (column := self._sheet_column()) is not None:
            return self._games(InOneCell(self.rules), [column])
        if (column := self._shot_column()) is not None:
            return ShotRows(self.judge, self.header, self.width, [column])
        runs = groupby(enumerate(self._unknown()), lambda pair: pair[1] - pair[0])
        for _, run in runs:
            columns = [
                at
                for _, at in run
                if mostly(is_shots(self.rules, v) for v in self._values(at) or "0")
            ]
            if len(columns) < max(self.frames, 3):
                continue
            picked = self._picked(columns)
            shots = shots_in_a_row(self.judge, picked, is_padded=True)
            if any(shots.score(cells) is not None for cells in picked) or self._holds_shots(
                *columns
            ):
                return self._games(shots, columns)
        return None

    def _sheet_column(self) -> int | None:
        header = self.header
        for column in header.fitting("sheet") + header.fitting("shot"):
            is_last = not "".join(header.titles[column + 1 :]).strip()
            spills = is_last and mostly(
                sum(map(bool, map(plain, r[column:]))) > 2 for r in self.rows
            )
            if (
                spills
                or mostly(map(self._is_sheet, self._values(column)))
                or "options" in header.roles
            ):
                return column
        reader = InOneCell(self.rules)
        for column in range(len(header.titles)):
            sheets = filter(self._is_sheet, self._values(column))
            if any(reader.score([cell]) is not None for cell in sheets):
                return column
        return None

    def _is_sheet(self, cell: str) -> bool:
        is_long = len(tokens_of(cell[:2000])) > 1 or (len(cell) > 4 and ":" not in cell)
        return (
            is_long and is_shots(self.rules, cell) and number_in(cell) is None and not is_date(cell)
        )

    def _shot_column(self) -> int | None:
        """The column of a table with a shot a row. Beside it, `Ball` only numbers the shots."""
        header = self.header
        counts = [at for at in header.fitting("total") if header.word(at) in _COUNT_TITLES]
        numbering = [at for at in header.fitting("shot") if self._holds_shots(at)]
        candidates = counts
        if numbering or "frame" in header.roles:
            last = max(numbering or header.fitting("frame"))
            others = [at for at in self._unknown() + header.fitting("total") if at > last]
            is_count = any({*self._values(at)} - {"1", "2", "3"} for at in numbering)
            candidates = counts + (numbering + others if is_count else others + numbering)
        elif self.rules.bowling_marks and len(self.rows) >= _FEWEST_SHOT_ROWS:
            alone = header.fitting("total")
            candidates = counts + alone * (len(alone) == 1)
        fitting = (at for at in candidates if self._holds_shots(at) and not self._holds_totals(at))
        return next(fitting, None)

    def _only_totals(self) -> TitledRows | None:
        header, roles = self.header, self.header.roles
        totals = [at for at in header.fitting("total") if self._is_numeric(at)]
        loose = [at for at in self._unknown() if self._values(at) and self._is_numeric(at)]
        if dated := [at for at in loose if is_date(header.titles[at])]:
            return self._series(dated, "dates")
        maybe_games = sorted(loose + header.fitting("game") + totals)
        for stem, run in groupby(maybe_games, lambda at: series_stem(header.titles[at])):
            columns = list(run)
            if (
                stem
                and len(columns) > 1
                and self._holds_totals(*columns)
                and (
                    len(columns) != self.frames or not totals  # else they are one game's parts
                )
            ):
                self._doubt("files.game-columns", *columns)
                return self._series(columns, "games")
        if not totals:
            has_occasion = roles.keys() & {"date", "game"}
            if loose and has_occasion and "player" not in roles and self._holds_totals(*loose):
                self._doubt("files.player-titles", *loose)
                return self._series(loose, "players")
            return (
                self._games(None, [])
                if header.fitting("total") or "running" in header.numbered
                else None
            )
        if (
            "summary" in roles
            and "date" not in roles
            and header.word(totals[0]) in _VAGUE_TOTALS + _COUNT_TITLES
        ):
            return None  # standings or the cash book
        if len(totals) > 1:
            self._doubt("files.total-column", totals[0])
        if len(loose) > _MOST_QUIETLY_IGNORED:
            self._doubt("files.ignored-columns", *loose[:12])
        roles["total"] = totals[0]
        return self._games(None, [])

    def _is_numeric(self, column: int) -> bool:
        values = self._values(column)
        return mostly(is_total(self.judge, v) or number_in(v) is not None for v in values)

    def _series(self, columns: list[int], titles_are: TitlesAre) -> TitledRows:
        if self.header.roles.get("total") in columns:
            del self.header.roles["total"]
        return SeriesRows(self.judge, self.header, self.width, columns, titles_are)

    def _games(self, shots: Shots | None, columns: list[int]) -> TitledRows:
        header = self.header
        table = GameRows(self.judge, header, self.width, shots, columns)
        table.names_games = any(map(_is_game_name, self._values(*header.fitting("game")[:1])))
        if shots and len(totals := header.fitting("total")) > 1:
            scored = [(shots.score(table.shot_cells(cells)), cells) for cells in self.rows]
            header.roles["total"] = max(
                totals,
                key=lambda at: sum(n is not None and n == number_in(r[at]) for n, r in scored),
            )
        return table


def _is_game_name(cell: str) -> bool:
    try:
        return bool(find_game(cell))
    except BowlError:
        return False
