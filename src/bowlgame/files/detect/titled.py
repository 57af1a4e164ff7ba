"""Choosing the layout of a table from its titles and first rows."""

from itertools import groupby

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.engine.notation import tokens_of
from bowlgame.files.cells import is_date, is_shots, plain
from bowlgame.files.detect.asides import names_no_result
from bowlgame.files.detect.header import series_stem
from bowlgame.files.detect.names import find_names_and_dates, holds_names, owners_of_columns
from bowlgame.files.detect.parts import part_columns
from bowlgame.files.detect.questions import VAGUE_TOTALS, ask_about
from bowlgame.files.detect.sample import Sample
from bowlgame.files.detect.sampling import Layout, mostly, shots_in_a_row
from bowlgame.files.findings import at_line
from bowlgame.files.judge import number_in
from bowlgame.files.layouts.attendance import Attendance
from bowlgame.files.layouts.game_rows import GameRows
from bowlgame.files.layouts.part_rows import PartRows
from bowlgame.files.layouts.series_rows import SeriesRows, TitlesAre
from bowlgame.files.layouts.shot_rows import ShotRows
from bowlgame.files.layouts.shots import ByFrame, ByPlace, InOneCell, Shots
from bowlgame.files.layouts.titled_rows import TitledRows, are_running_totals
from bowlgame.files.refusals import Contradiction, Hint
from bowlgame.locale import Text
from bowlgame.rules.choose import find_game

_COUNT_TITLES = ("pins", "holz", "kegel", "pinfall")
_FEWEST_SHOT_ROWS = 11
_HIGHEST_LANE, _HIGHEST_FRAME = 24, 99
_FEWEST_IN_A_SCHEDULE = 9


class TitledSample(Sample):
    """Titles propose, and the values below them decide."""

    def layout(self) -> Layout | None:
        header = self.header
        twins = [
            at
            for at in header.fitting("player")
            if header.word(at) == header.word(header.roles["player"])
        ]
        if doubled := header.doubled or (len(twins) > 1 and header.titles[twins[0]]):
            cause = at_line(self.judge.sheet, self.line, Text("files.doubled", title=doubled))
            has_results = any(self.numbers(at) for at in header.known) or header.by_shot
            raise (
                BowlFileError(cause)
                if has_results
                else Contradiction(at_line(self.judge.sheet, self.line, Text("files.empty-form")))
            )
        find_names_and_dates(self)
        if table := (self.judge.reading.layout or TitledSample.games)(self):
            table.attendance = Attendance(self.judge, header, self.rows)
            table.line, read = self.line, table.columns_read()
            table.unread = [
                at
                for at in range(len(header.titles))
                if at not in read and self.values(at) and self.is_numeric(at)
            ]
            table.carries_down = [
                role for role in ("player", "date") if table.may_carry and self._is_merged(role)
            ]
            ask_about(self, table)
            for role in table.carries_down:
                title = table.plan().title(header.roles[role])
                self.judge.doubt(self.line, "files.carried-down", titles=title)
        return table

    def games(self) -> TitledRows | None:
        return (
            self._as_lineup()
            or self._as_told()
            or self._as_parts()
            or self._by_titles()
            or self._by_values()
            or self._only_totals()
        )

    def _is_merged(self, role: str) -> bool:
        """Whether a cell is habitually left blank for "as above", as merged cells are."""
        column = self.header.roles.get(role)
        if column is None or "throwers" in self.header.by_shot or "options" in self.header.roles:
            return False
        blanks = [not r[column].strip() for r in self.rows if sum(map(bool, map(plain, r))) > 1]
        # The last row may be a sum without a label.
        return any(blanks[:-1]) and not blanks[0] and 3 * sum(blanks) >= len(blanks)

    def _as_told(self) -> TitledRows | None:
        told = self.header.told
        if columns := told.get("shots"):
            if len(columns) == self.frames > 1:
                return self._games(ByFrame(self.rules, self.picked(columns)), columns)
            if len(columns) > 1:
                return self._games(shots_in_a_row(self.judge, self.picked(columns), True), columns)
            if self.holds_shots(*columns):
                return ShotRows(self.judge, self.header, self.width, columns)
            return self._games(InOneCell(self.rules), columns)
        if columns := told.get("part"):
            return PartRows(self.judge, self.header, self.width, columns)
        if columns := told.get("score"):
            if columns[1:]:
                return self._series(columns, self._told_titles_are(columns))
            return self._games(None, [])
        return None

    def _told_titles_are(self, columns: list[int]) -> TitlesAre:
        header, roles = self.header, self.header.roles.keys()
        titles = [header.titles[at] for at in columns]
        if all(map(is_date, titles)):
            return "dates"
        are_distinct = len(set(map(series_stem, titles))) == len(titles)
        is_nameless = roles.isdisjoint({"player", "first_name", "team"}) and roles & {
            "date",
            "game",
        }
        return "players" if are_distinct and is_nameless else "games"

    def _as_lineup(self) -> TitledRows | None:
        if not (owners := owners_of_columns(self)):
            return None
        self.header.forget("player", "first_name", "total")
        table = SeriesRows(self.judge, self.header, self.width, list(owners), "games")
        table.owners = owners
        return table

    def _as_parts(self) -> TitledRows | None:
        if not (columns := part_columns(self)):
            return None
        if (total := self.sum_column(columns)) is not None:
            self.header.assign("total", total)
        elif self.header.roles.get("total") in columns:
            self.header.forget("total")
        return PartRows(self.judge, self.header, self.width, columns)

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
            if kind == "games" or (len(columns) != frames and self.holds_totals(*columns)):
                return self._series(columns, "games")
            if kind == "frames" or (kind == "numbers" and len(columns) == frames):
                return self._by_frame(columns, bonus)
            if kind == "sequence" or len(columns) > frames or self.holds_shots(*columns):
                return self._games(shots_in_a_row(self.judge, self.picked(columns), True), columns)
            return self._series(columns, "games")
        return None

    def _by_frame(self, columns: list[int], bonus: list[int]) -> TitledRows:
        shots = ByFrame(self.rules, picked := self.picked(columns))
        is_legal = any(shots.score(cells) is not None for cells in picked)
        if not is_legal and mostly(map(are_running_totals, picked)):
            self.header.numbered["running"] = dict(enumerate(columns, 1))
            return self._games(None, [])
        if not is_legal and mostly(number > _HIGHEST_FRAME for number in self.numbers(*columns)):
            return self._series(columns, "games")
        return self._games(shots, columns + bonus)

    def _by_values(self) -> TitledRows | None:
        if (column := self._sheet_column()) is not None:
            return self._games(InOneCell(self.rules), [column])
        if (column := self._shot_column()) is not None:
            return ShotRows(self.judge, self.header, self.width, [column])
        runs = groupby(enumerate(self.unknown()), lambda pair: pair[1] - pair[0])
        for _, run in runs:
            columns = [
                at
                for _, at in run
                if mostly(is_shots(self.rules, v) for v in self.values(at) or "0")
            ]
            if len(columns) < max(self.frames, 3):
                continue
            picked = self.picked(columns)
            shots = shots_in_a_row(self.judge, picked, is_padded=True)
            if any(shots.score(cells) is not None for cells in picked) or self.holds_shots(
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
                or mostly(map(self._is_sheet, self.values(column)))
                or "options" in header.roles
            ):
                return column
        reader = InOneCell(self.rules)
        for column in range(len(header.titles)):
            sheets = filter(self._is_sheet, self.values(column))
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
        numbering = [at for at in header.fitting("shot") if self.holds_shots(at)]
        candidates = counts
        if numbering or "frame" in header.roles:
            last = max(numbering or header.fitting("frame"))
            others = [at for at in self.unknown() + header.fitting("total") if at > last]
            is_count = any({*self.values(at)} - {"1", "2", "3"} for at in numbering)
            candidates = counts + (numbering + others if is_count else others + numbering)
        elif self.rules.bowling_marks and len(self.rows) >= _FEWEST_SHOT_ROWS:
            alone = header.fitting("total")
            candidates = counts + (alone if len(alone) == 1 else [])
        fitting = (at for at in candidates if self.holds_shots(at) and not self.holds_totals(at))
        return next(fitting, None)

    def _only_totals(self) -> TitledRows | None:
        header, roles = self.header, self.header.roles
        totals = [at for at in header.fitting("total") if self.is_numeric(at)]
        numeric = (at for at in self.unknown() if self.values(at) and self.is_numeric(at))
        loose = [at for at in numeric if not names_no_result(header.word(at))]
        if dated := [at for at in loose if is_date(header.titles[at])]:
            return self._series(dated, "dates")
        maybe_games = sorted(loose + header.fitting("game") + totals)
        for stem, run in groupby(maybe_games, lambda at: series_stem(header.titles[at])):
            columns = list(run)
            if (
                stem
                and len(columns) > 1
                and self.holds_totals(*columns)
                and (
                    len(columns) != self.frames or not totals  # else they are one game's parts
                )
            ):
                return self._series(columns, "games")
        if not totals:
            has_occasion = roles.keys() & {"date", "game"}
            are_names = loose[1:] or not any(holds_names(self, at) for at in self.unknown())
            if (
                loose
                and has_occasion
                and "player" not in roles
                and are_names
                and self.holds_totals(*loose)
            ):
                return self._series(loose, "players")
            results = [at for at in loose if self.holds_results(at)]
            if results[1:] or (results and (header.is_foreign or header.told)):
                if results[1:]:
                    hints = [
                        Hint({"score": own}) for own in (results, *([at] for at in results[:3]))
                    ]
                    if has_occasion and "player" in roles and not header.fitting("player"):
                        winners = [roles["player"]]  # and the titles are the players
                        hints.insert(0, Hint({"score": results, "ignore": winners}))
                    raise self.question("files.which-score", results, *hints)
                header.assign("total", results[0])
                return self._games(None, [])
            return (
                self._games(None, [])
                if header.fitting("total") or "running" in header.numbered
                else None
            )
        if (
            "summary" in roles
            and "date" not in roles
            and header.word(totals[0]) in VAGUE_TOTALS + _COUNT_TITLES
        ):
            return None  # standings or the cash book
        is_small = self.numbers(totals[0]) and not self.holds_results(totals[0])
        if self.judge.is_one_of_many and is_small and header.word(totals[0]) in VAGUE_TOTALS:
            raise self.question("files.like-schedule", totals[:1], Hint({"score": totals[:1]}))
        roles["total"] = totals[0]
        return self._games(None, [])

    def _series(self, columns: list[int], titles_are: TitlesAre) -> TitledRows:
        if self.header.roles.get("total") in columns:
            del self.header.roles["total"]
        numbers, most = self.numbers(*columns), self.judge.highest_total
        is_small = (
            max(numbers, default=0) <= min(_HIGHEST_LANE, most // 8) and not self.rules.lowest_wins
        )
        if is_small and len(numbers) >= _FEWEST_IN_A_SCHEDULE and "score" not in self.header.told:
            raise self.question("files.like-schedule", columns, Hint({"score": columns}))
        if titles_are == "games" and (total := self.sum_column(columns)) is not None:
            self.header.assign("total", total)
        return SeriesRows(self.judge, self.header, self.width, columns, titles_are)

    def _games(self, shots: Shots | None, columns: list[int]) -> TitledRows:
        header = self.header
        table = GameRows(self.judge, header, self.width, shots, columns)
        table.names_games = any(map(_is_game_name, self.values(*header.fitting("game")[:1])))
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
