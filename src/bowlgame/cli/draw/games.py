"""A table of imported games."""

from collections.abc import Sequence

from bowlgame.cli.draw.tables import draw_table
from bowlgame.locale import day_text, say
from bowlgame.model.result import Result
from bowlgame.views.games import remarks_on


def draw_games(games: Sequence[Result], lang: str) -> str:
    rows = [
        [
            game.id,
            game.name,
            game.row.date and day_text(game.row.date, lang),
            game.row.game,
            game.row.total,
            remarks_on(game, lang) or f"{game.row.file}:{game.row.place}",
        ]
        for game in games
    ]
    return draw_table(say("book.import-columns", lang).split("|"), rows, (1, 2, 3, 5))
