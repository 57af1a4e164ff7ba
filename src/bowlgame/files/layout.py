"""Recognising how a sheet lays out its games, from its first rows."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Protocol

from bowlgame.bowlexception import BowlAmbiguous, BowlError, BowlFileError
from bowlgame.files.cells import is_date, is_shots, is_sum_label, plain
from bowlgame.files.delimited import Row
from bowlgame.files.findings import Finding, at_line
from bowlgame.files.game_rows import GameRows, SeriesRows
from bowlgame.files.header import Header, read_header, words_of
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.lines import GameLines, ShotLines, Tail, TotalLines, split_line
from bowlgame.files.shot_rows import ShotRows
from bowlgame.files.shots import ByFrame, ByPlace, InOneCell, InSequence, Shots
from bowlgame.locale import Text
from bowlgame.notation import tokens_of
from bowlgame.rules.catalogue import find_game

SAMPLE_ROWS = 120
_MOST_TITLE_ROWS = 50
_MOST_NUMBERS_IN_A_TITLE = 8


class Layout(Protocol):
    def read(self, rows: Iterator[Row]) -> Iterator[Finding]: ...


def recognise(judge: Judge, sample: list[Row]) -> tuple[Layout, int] | None:
    """The layout, and how many rows of the sample stand before its data."""
    rules = judge.reading.variant.rules
    for index, (line, cells) in enumerate(sample[:_MOST_TITLE_ROWS]):
        header = read_header(cells)
        below = (read_header(cells) for _, cells in sample[index + 1 : index + 6])
        if header and (header.size > 2 or not any(h and h.size > header.size for h in below)):
            start = index + 1 + _spread_merged_frames(header, sample[index + 1 : index + 2])
            rows = [cells for _, cells in sample[start:]]
            if layout := _with_header(judge, header, line, rows):
                for title, _ in sample[:index]:
                    judge.skip(title, "files.skipped-text")
                return layout, start
        values = " ".join(map(plain, split_line(rules, cells).values))[:2000]
        is_long = len(tokens_of(values)) > _MOST_NUMBERS_IN_A_TITLE
        if not header and is_long and is_shots(rules, values) and not _counts_up(cells):
            break  # games have begun, and nothing below is their header
    layout = _without_header(judge, [cells for _, cells in sample])
    return (layout, 0) if layout else None


def _counts_up(cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))


def _spread_merged_frames(header: Header, below: list[Row]) -> int:
    """A frame's title may span its shots' columns. Returns 1 if a row of their titles follows."""
    frames = header.numbered.get("frames") or header.numbered.get("numbers", {})
    columns = sorted(frames.values())
    if len(columns) < 2 or header.titles[columns[0] + 1].strip():
        return 0
    titles = [*header.titles, ""]
    places = header.by_shot["shots"] = {}
    for frame, column in frames.items():
        for shot in (1, 2, 3):
            if shot > 1 and "".join(titles[column + shot - 1 : column + shot]).strip():
                break
            places[frame, shot] = column + shot - 1
    cells = below[0][1] + [""] * (len(titles) + 2) if below else []
    is_titles = cells and all(
        str(shot) in words_of(cells[column]).split()
        for (_, shot), column in places.items()
        if shot < 3
    )
    return int(bool(is_titles))


def _with_header(judge: Judge, header: Header, line: int, rows: list[list[str]]) -> Layout | None:
    if header.doubled:
        raise BowlFileError(at_line(judge.sheet, line, Text("files.doubled", title=header.doubled)))
    rules = judge.reading.variant.rules
    widths = sorted(
        max((i + 1 for i, c in enumerate(cells) if c.strip()), default=0) for cells in rows
    )
    usual_width = widths[(len(widths) - 1) // 2] if len(widths) > 1 else 0
    width = max(
        len(header.titles), usual_width, *(c + 1 for c in header.by_shot.get("shots", {}).values())
    )
    rows = [cells + [""] * (width - len(cells)) for cells in rows]
    rows = [cells for cells in rows if not any(map(is_sum_label, cells[:3]))]
    _find_unnamed_columns(judge, header, line, rows)

    numbers, frames = header.columns("numbers"), len(rules.frame_sizes)
    by_frame = header.columns("frames") or (numbers if len(numbers) == frames else [])
    sequence = header.columns("sequence") or (numbers if len(numbers) > frames else [])
    bonus = [header.roles["bonus"]] if "bonus" in header.roles else []
    shots: Shots | None = None
    if places := header.by_shot.get("shots"):
        if bonus and max(places) == (frames, 2):
            places[frames, 3] = bonus[0]
        shots, columns = ByPlace(rules, sorted(places)), [places[place] for place in sorted(places)]
    elif by_frame:
        shots, columns = ByFrame(rules), by_frame + bonus
    elif len(sequence) > 1:
        columns = sequence
        picked = [[cells[column] for column in columns] for cells in rows]
        shots = _shots_in_a_row(judge, picked, is_padded=True)
    elif series := header.columns("games") or numbers:
        return SeriesRows(judge, header, width, series)
    elif (column := _sheet_column(judge, header, rows)) is not None:
        shots, columns = InOneCell(rules), [column]
    elif (column := _shot_column(judge, header, rows)) is not None:
        return ShotRows(judge, header, width, column)
    elif "total" in header.roles or "running" in header.numbered:
        columns = []
    else:
        return None
    table = GameRows(judge, header, width, shots, columns)
    table.names_games = any(map(_is_game_name, _values(rows, header.roles.get("game"))))
    return table


def _values(rows: list[list[str]], column: int | None) -> list[str]:
    return [] if column is None else [text for cells in rows if (text := plain(cells[column]))]


def _mostly(truths: Iterator[bool]) -> bool:
    votes = list(truths)
    return 2 * sum(votes) > len(votes)


def _is_game_name(cell: str) -> bool:
    try:
        return bool(find_game(cell))
    except BowlError:
        return False


def _find_unnamed_columns(judge: Judge, header: Header, line: int, rows: list[list[str]]) -> None:
    """Finds the players and the dates where their titles are none that we know."""
    rules = judge.reading.variant.rules
    roles = header.roles
    if "date" in roles and words_of(header.titles[roles["date"]]) in ("day", "tag", "played"):
        header.known.discard(roles.pop("date"))  # it may be a weekday or a number
    for column, title in enumerate(header.titles):
        values = [] if column in header.known else _values(rows, column)
        if "date" not in roles and _mostly(map(is_date, values)):
            roles["date"] = column
        has_player = roles.keys() & {"player", "first_name", "team"} or "throwers" in header.by_shot
        if not has_player and _mostly(not is_shots(rules, v) and not is_date(v) for v in values):
            roles["player"] = column
            if title.strip():
                judge.doubt(line, "files.player-column", title=title.strip())


def _sheet_column(judge: Judge, header: Header, rows: list[list[str]]) -> int | None:
    rules = judge.reading.variant.rules

    def is_sheet(cell: str) -> bool:
        is_number = number_in(cell) is not None
        return not is_number and len(cell) > 4 and is_shots(rules, cell) and not is_date(cell)

    titled = header.roles.get("sheet")
    if titled is not None:
        is_last = not "".join(header.titles[titled + 1 :]).strip()
        spills = is_last and _mostly(len(list(filter(plain, row[titled:]))) > 2 for row in rows)
        is_long = _mostly(len(tokens_of(v[:2000])) > 1 or len(v) > 4 for v in _values(rows, titled))
        if spills or is_long or "options" in header.roles:
            return titled
    reader = InOneCell(rules)
    for column in range(len(header.titles)):
        sheets = list(filter(is_sheet, _values(rows, column)))
        if any(reader.score([cell]) is not None for cell in sheets):
            return column
    return None


def _is_one_shot(judge: Judge, cell: str) -> bool:
    rules, number = judge.reading.variant.rules, number_in(cell)
    if number is None:
        return (
            len(tokens_of(cell[:100])) == 1 and is_shots(rules, cell) and len(cell) < 8
        ) or ":" in cell
    return 0 <= number <= max(11, sum(rules.pin_values))


def _shot_column(judge: Judge, header: Header, rows: list[list[str]]) -> int | None:
    """Beside `pins`, a column `ball` numbers the shots. Small results are still results."""
    for role in ("total", "sheet"):
        column = header.roles.get(role)
        values = _values(rows, column)
        is_count = column is not None and (
            role == "sheet"
            or words_of(header.titles[column]) in ("pins", "holz", "kegel", "pinfall")
        )
        is_bowling = judge.reading.variant.rules.bowling_marks and len(values) > 10
        if (is_count or is_bowling) and _mostly(
            (_is_one_shot(judge, v) and v != "0") or (v == "0" and is_count) for v in values
        ):
            return column
    return None


def _shots_in_a_row(judge: Judge, rows: Sequence[list[str]], is_padded: bool) -> Shots:
    """Shots without frames are only those thrown, or have a place each, with 0 after a strike."""
    rules, told = judge.reading.variant.rules, judge.reading.strike_filler
    thrown = InSequence(rules, is_padded)
    if not rules.bowling_marks or told is False:
        return thrown
    placed = ByPlace(rules)
    pairs = [] if told else [(thrown.score(cells), placed.score(cells)) for cells in rows]
    for_thrown = sum(one is not None and other is None for one, other in pairs)
    for_placed = sum(one is None and other is not None for one, other in pairs)
    differ = [pair for pair in pairs if None not in pair and pair[0] != pair[1]]
    if differ and is_padded and for_thrown == for_placed:
        raise BowlAmbiguous(Text("files.ambiguous-filler", totals=differ[0]))
    # Without a header, one surplus 0 is more likely a slip than a habit.
    return placed if told or for_placed > for_thrown + (not is_padded) else thrown


def _without_header(judge: Judge, rows: list[list[str]]) -> Layout | None:
    rules = judge.reading.variant.rules
    lines = [split_line(rules, cells) for cells in rows]
    lines = [line for line in lines if line.values and not is_sum_label(line.name or "")]
    has_names = any(line.name for line in lines)
    words = [tokens_of(" ".join(map(plain, line.values))[:2000]) for line in lines]
    if _mostly(len(row) == 1 and _is_one_shot(judge, row[0]) for row in words):
        return ShotLines(judge, has_names)

    def games_read(tail: Tail) -> int:
        return sum(
            InSequence(rules).score(tail.part(rules, line.values)[0]) is not None for line in lines
        )

    tails = [Tail(*flags) for flags in product((False, True), repeat=2)]
    if not _mostly(
        any((number_in(word) or 0) > sum(rules.pin_values) for word in row[-3:]) for row in words
    ):
        tails = [tail for tail in tails if not tail.has_total]
    tail = max(tails, key=games_read)
    is_totals = (
        len(row) < 9 and all(map(_is_total, row)) and any(len(w) == 3 for w in row) for row in words
    )
    if not games_read(tail) and _mostly(is_totals):
        return TotalLines(judge, has_names)
    if not games_read(tail) and not _mostly(
        is_shots(rules, " ".join(row)) and (len(row) > 1 or len(row[0]) > 5) for row in words
    ):
        return None
    shots = _shots_in_a_row(judge, [tail.part(rules, line.values)[0] for line in lines], False)
    return GameLines(judge, has_names, shots, tail)


def _is_total(word: str) -> bool:
    return word == "0" or (word.isdigit() and 1 < len(word) < 4) or word[0] in "AB-"
