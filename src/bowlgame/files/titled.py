"""Choosing the layout of a table from its titles and first rows."""

from bowlgame.bowlexception import BowlError, BowlFileError
from bowlgame.files.cells import is_date, is_shots, is_sum_label, plain
from bowlgame.files.findings import at_line
from bowlgame.files.game_rows import GameRows
from bowlgame.files.header import Header, words_of
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.sampling import Layout, is_one_shot, mostly, shots_in_a_row
from bowlgame.files.series_rows import SeriesRows
from bowlgame.files.shot_rows import ShotRows
from bowlgame.files.shots import ByFrame, ByPlace, InOneCell, Shots
from bowlgame.locale import Text
from bowlgame.notation import tokens_of
from bowlgame.rules.catalogue import find_game


def titled_layout(judge: Judge, header: Header, line: int, rows: list[list[str]]) -> Layout | None:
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
        shots = shots_in_a_row(judge, picked, is_padded=True)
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
        if "date" not in roles and mostly(map(is_date, values)):
            roles["date"] = column
        has_player = roles.keys() & {"player", "first_name", "team"} or "throwers" in header.by_shot
        if not has_player and mostly(not is_shots(rules, v) and not is_date(v) for v in values):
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
        spills = is_last and mostly(len(list(filter(plain, row[titled:]))) > 2 for row in rows)
        is_long = mostly(len(tokens_of(v[:2000])) > 1 or len(v) > 4 for v in _values(rows, titled))
        if spills or is_long or "options" in header.roles:
            return titled
    reader = InOneCell(rules)
    for column in range(len(header.titles)):
        sheets = list(filter(is_sheet, _values(rows, column)))
        if any(reader.score([cell]) is not None for cell in sheets):
            return column
    return None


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
        if (is_count or is_bowling) and mostly(
            (is_one_shot(judge, v) and v != "0") or (v == "0" and is_count) for v in values
        ):
            return column
    return None
