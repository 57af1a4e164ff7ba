"""A match in the terminal: sheets, trees, the chase or coffins, and the standings."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import fill

from rich.cells import cell_len

from bowlgame.book.matches import StoredMatch
from bowlgame.cli.draw.sheet import WIDTH, Column, box_columns, draw_grid
from bowlgame.cli.draw.tables import draw_table, draw_tables, fitted
from bowlgame.locale import day_text, say
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import with_handicap
from bowlgame.rules.pictures import Coffin, Track, Tree
from bowlgame.text import printable
from bowlgame.views.board import (
    SeatView,
    needs_ranking,
    reached_box,
    rows_of,
    table_caption,
)
from bowlgame.views.describe import name_with_options
from bowlgame.views.duels import duel_tables, lead_line, score_line, team_sheets
from bowlgame.views.names import short_names

_NAME_WIDTH = 14
_TRACK = 50
_TURNS_SHOWN = 10
_MOST_ROWS_IN_BANDS = 3
_COFFIN_WIDTH = 16
_WIDTHS_SIDE_BY_SIDE: dict[type, int] = {Tree: 40, Coffin: _COFFIN_WIDTH}
# Each stroke of the coffin, and beside it the number of the part that it belongs to.
_COFFIN = (
    (" ___ ", " 111 "),
    ("/   \\", "2   3"),
    ("\\ + /", "4 7 5"),
    (" \\_/ ", " 465 "),
)


def draw_match(match: StoredMatch, lang: str) -> str:
    game, day = name_with_options(match.variant, lang), day_text(match.date, lang)
    title = say("play.title", lang, id=match.id, game=game, day=day)
    states = [say("stats.void", lang)] * match.is_void + [
        say("sheet.broken-off", lang)
    ] * match.is_broken_off
    lines = [fill(" · ".join([title, *states]), WIDTH)]
    log = match.log
    if log is None:
        lines += [] if match.typed else [fill(match.why_no_log.explain(lang), WIDTH)]
    elif teams := team_sheets(log):
        lines += [draw_tables(duel_tables(teams, lang), lang), ""]
        lines.append(f"{score_line(teams, lang)} · {lead_line(teams, lang)}")
    elif log.variant.rules.is_table:
        lines += _table_game(log, lang)
    else:
        lines += _sheets(log, lang)
    if log is None or match.is_over or needs_ranking(log):
        lines += ["", _standings(match, lang)]
    return "\n".join(lines)


def _shortened(rows: list[SeatView], width: int) -> list[SeatView]:
    names = short_names([printable(row.name) for row in rows], width, cell_len)
    return [row._replace(name=name) for row, name in zip(rows, names, strict=True)]


def _label(row: SeatView) -> str:
    return ("▶ " if row.is_up else "  ") + row.name


def _sheets(log: MatchLog, lang: str) -> Iterator[str]:
    rows = _shortened(rows_of(log, lang), _NAME_WIDTH)
    is_tall = rows[0].has_totals
    names = [
        [
            _label(row),
            *[f"  {fitted(row.subtitle, _NAME_WIDTH).rstrip()}"] * (is_tall and bool(row.subtitle)),
        ]
        for row in rows
    ]
    totals = [[str(row.score), *[row.remark] * is_tall] for row in rows]
    right = [Column([[say("sheet.total", lang)], *totals])]
    if not is_tall and any(row.remark for row in rows):
        right.append(Column([[""], *([row.remark] for row in rows)]))
    middle = box_columns([row.boxes for row in rows], with_totals=is_tall)
    # Sheets too wide for one band would push the current one off the screen.
    is_crowded = len(rows) > _MOST_ROWS_IN_BANDS and not log.position.is_over
    focus = reached_box(rows) if is_crowded else None
    yield from draw_grid([Column([[""], *names], is_left_aligned=True)], middle, right, focus)
    for row in rows:
        yield from (f"{row.name}: {note}" for note in row.notes)


def _table_game(log: MatchLog, lang: str) -> Iterator[str]:
    rows = rows_of(log, lang)
    yield ""
    width = _WIDTHS_SIDE_BY_SIDE.get(type(rows[0].picture))
    drawings = [_drawing(row, lang) for row in _shortened(rows, (width or 40) - 3)]
    if width:
        yield from _side_by_side(drawings, width)
    else:
        yield from (line for drawing in drawings for line in drawing)
    if caption := table_caption(log, lang):
        yield fill(caption, WIDTH)
    turns = sorted((turn for row in rows for turn in row.turns), key=lambda turn: turn.moment)
    short = dict(zip(log.names, short_names(log.names, _NAME_WIDTH, cell_len), strict=True))
    latest = [
        f"{short[turn.thrower]} {turn.number}: {' '.join(turn.marks)}"
        for turn in turns[-_TURNS_SHOWN:]
    ]
    if latest:
        line = " │ ".join(text.replace(" ", "\u00a0") for text in latest)  # each stays in one piece
        yield fill(f"{say('play.last-turns', lang)} {line}", WIDTH).replace("\u00a0", " ")


def _drawing(row: SeatView, lang: str) -> list[str]:
    match row.picture:
        case Tree():
            return _tree(row, row.picture)
        case Track():
            return _track(row, row.picture, lang)
        case Coffin():
            return _coffin(row, row.picture)
    return [f"{fitted(_label(row), 44)}{row.score:>6}  {row.remark}".rstrip()]


def _track(row: SeatView, track: Track, lang: str) -> list[str]:
    role, sign = ("sheet.fox", "█") if track.runner == "fox" else ("sheet.hunters", "▒")
    length = min(_TRACK, -(-track.reached * _TRACK // track.goal))
    members = fitted(row.subtitle or say(role, lang), WIDTH - 5 - cell_len(row.name)).rstrip()
    return [
        f"{_label(row)} ({members})",
        f"  {sign * length}{'·' * (_TRACK - length)}│ {row.score}",
    ]


def _tree(row: SeatView, tree: Tree) -> list[str]:
    branches = [
        " ".join(str(number) * open_ones + "·" * (size - open_ones))
        for number, (size, open_ones) in enumerate(zip(tree.sizes, tree.left, strict=True), 1)
        if size
    ]
    return [_label(row).strip(), "★", *branches, "║", f"{row.score}/{tree.goal}"]


def _coffin(row: SeatView, coffin: Coffin) -> list[str]:
    drawing = [
        "".join(
            stroke if part == " " or int(part) <= coffin.parts else " " if stroke == "+" else "."
            for stroke, part in zip(*line, strict=True)
        )
        for line in _COFFIN
    ]
    count = f"{row.score}/{coffin.goal} {row.remark}".strip()
    return [_label(row).strip(), *drawing, count, ""]


def _side_by_side(blocks: list[list[str]], width: int) -> Iterator[str]:
    across = WIDTH // width
    for start in range(0, len(blocks), across):
        for lines in zip_longest(*blocks[start : start + across], fillvalue=""):
            centred = (" " * ((width - cell_len(line)) // 2) + line for line in lines)
            yield "".join(fitted(line, width) for line in centred).rstrip()


def _standings(match: StoredMatch, lang: str) -> str:
    results = sorted(match.results, key=lambda result: result.place)
    keys = ["play.place", "play.name", "play.score"]
    rows: list[list[object]] = [
        [f"{side.place}.", side.standing(match.names).name, side.score] for side in results
    ]
    if match.typed == "losers":
        keys, rows = keys[:2], [row[:2] for row in rows]
    if any(side.handicap for side in results):
        keys += ["stats.handicap", "sheet.total"]
        for row, side in zip(rows, results, strict=True):
            row += [side.handicap, with_handicap(match.variant.rules, side.score, side.handicap)]
    titles = [say(key, lang) for key in keys]
    if any(side.has_left for side in results):
        titles.append("")
        for row, side in zip(rows, results, strict=True):
            row.append(say("sheet.left", lang) * side.has_left)
    return draw_table(titles, rows, text_columns=(1,))
