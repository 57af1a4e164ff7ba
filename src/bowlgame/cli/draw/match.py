"""A match in the terminal: its sheets or pictures, and the standings."""

from collections.abc import Iterator
from textwrap import fill

from rich.cells import cell_len

from bowlgame.cli.draw.pictures import draw_cells, draw_pictures, row_label, with_short_names
from bowlgame.cli.draw.sheet import WIDTH, Column, box_columns, draw_grid
from bowlgame.cli.draw.tables import draw_table, draw_tables, fitted
from bowlgame.locale import day_text, say
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import with_handicap
from bowlgame.match.stored import StoredMatch
from bowlgame.views.board import (
    SeatView,
    needs_ranking,
    reached_box,
    rows_of,
    scene_of,
    table_caption,
)
from bowlgame.views.describe import name_with_options
from bowlgame.views.duels import duel_tables, lead_line, projection_line, score_line, team_sheets
from bowlgame.views.names import short_names

_NAME_WIDTH = 14
_TURNS_SHOWN = 10
_MOST_ROWS_IN_BANDS = 3


def draw_match(match: StoredMatch, lang: str) -> str:
    game, day = name_with_options(match.variant, lang), day_text(match.date, lang)
    title = say("play.title", lang, id=match.id, game=game, day=day)
    flags = {"stats.void": match.is_void, "sheet.broken-off": match.is_broken_off}
    states = [say(key, lang) for key, holds in flags.items() if holds]
    lines = [fill(" · ".join([title, *states]), WIDTH)]
    log = match.log
    if log is None:
        lines += [] if match.typed else [fill(match.why_no_log.explain(lang), WIDTH)]
    elif teams := team_sheets(log):
        lines += [
            draw_tables(duel_tables(teams, lang), lang),
            *filter(None, [projection_line(teams, lang)]),
            "",
        ]
        lines.append(f"{score_line(teams, lang)} · {lead_line(teams, lang)}")
    elif log.variant.rules.is_table:
        lines += _table_game(log, lang)
    else:
        lines += _sheets(log, lang)
        lines += draw_pictures(rows_of(log, lang), lang) if rows_of(log, lang)[0].picture else ()
    if log and (scene := scene_of(log)):
        lines += draw_cells(scene)
    if log is None or match.is_over or needs_ranking(log):
        lines += ["", _standings(match, lang)]
    return "\n".join(lines)


def _sheets(log: MatchLog, lang: str) -> Iterator[str]:
    rows = with_short_names(rows_of(log, lang), _NAME_WIDTH)
    is_tall = rows[0].has_totals
    names = [
        [
            row_label(row),
            *(
                [f"  {fitted(row.subtitle, _NAME_WIDTH).rstrip()}"]
                if is_tall and row.subtitle
                else []
            ),
        ]
        for row in rows
    ]
    totals = [[str(row.score), *([row.remark] if is_tall else [])] for row in rows]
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
    yield from draw_pictures(rows, lang)
    if caption := table_caption(log, lang):
        yield fill(caption, WIDTH)
    yield from _latest_turns(log, rows, lang)


def _latest_turns(log: MatchLog, rows: list[SeatView], lang: str) -> Iterator[str]:
    turns = sorted((turn for row in rows for turn in row.turns), key=lambda turn: turn.moment)
    short = dict(zip(log.names, short_names(log.names, _NAME_WIDTH, cell_len), strict=True))
    latest = [
        f"{short[turn.thrower]} {turn.number}: {' '.join(turn.marks)}"
        for turn in turns[-_TURNS_SHOWN:]
    ]
    if latest:
        line = " │ ".join(text.replace(" ", "\u00a0") for text in latest)  # each stays in one piece
        yield fill(f"{say('play.last-turns', lang)} {line}", WIDTH).replace("\u00a0", " ")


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
            row.append(say("sheet.left", lang) if side.has_left else "")
    return draw_table(titles, rows, text_columns=(1,))
