"""Imported games as they are listed."""

from bowlgame.files.outline import LeftOut
from bowlgame.locale import day_text, say
from bowlgame.model.result import Result, as_imported
from bowlgame.text import shortened
from bowlgame.views.boxes import local_mark
from bowlgame.views.tables import Table, titled


def preview_table(games: list[Result], lang: str) -> Table:
    rows = [
        [
            game.name or "–",
            game.row.total,
            game.row.date and day_text(game.row.date, lang),
            " · ".join(filter(None, [game.row.team, game.row.entries, remarks_on(game, lang)])),
        ]
        for game in games
    ]
    return titled("import.first-games", lang, rows)


def remarks_on(game: Result, lang: str) -> str:
    """Why it does not count, and what its file said."""
    remarks = [say("stats.void", lang)] if game.row.void else []
    if game.row.kind != "bowled":
        remarks.append(say("book.not-bowled", lang))
    if was := as_imported(game):
        facts = [was.name, was.date and day_text(was.date, lang), str(was.total)]
        remarks.append(say("book.was", lang, facts=list(filter(None, facts))))
    return "; ".join(remarks)


def local_entries(game: Result, lang: str) -> str:
    rules = game.variant.rules
    return " ".join(local_mark(rules, entry, lang) for entry in game.row.entries.split())


def left_out_table(rows: list[LeftOut], lang: str) -> Table:
    lines = [
        [
            row.place,
            shortened(" · ".join(filter(str.strip, row.cells)), 120),
            "; ".join(dict.fromkeys(cause.explain(lang) for cause in row.causes)),
        ]
        for row in rows
    ]
    return titled("import.left-out", lang, lines)
