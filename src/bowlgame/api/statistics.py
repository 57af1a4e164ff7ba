"""Statistics of rows."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from bowlgame.api.rows import GameRow, played_game
from bowlgame.app.statistics import Collector, Question
from bowlgame.bowlexception import BowlBadNotation
from bowlgame.locale import Text
from bowlgame.rules.choose import HouseRules, choose_game
from bowlgame.stats.counters import PlayedGame
from bowlgame.stats.report import Statistics, read_settings


def statistics(
    rows: Iterable[GameRow],
    /,
    game: str | None = None,
    *,
    basis: int | None = None,
    percent: float | Fraction = 90,
    series: int = 3,
    rules: HouseRules | None = None,
    **options: object,
) -> Statistics:
    """Per player and of all, as `bowlgame stats` gives them: of ten-pin or the most played game.

    Illegal and unfinished games are left out, and so are absentees' scores.
    """
    is_exact = bool(options) or rules is not None
    variant = choose_game(game, rules, options) if is_exact or game is not None else None
    collector = Collector(
        Question(variant, is_exact, settings=read_settings(basis, percent, series))
    )
    collector.add(_games(rows))
    return collector.answer().statistics


def _games(rows: Iterable[GameRow]) -> Iterator[PlayedGame]:
    for row in rows if isinstance(rows, Iterable) else [None]:
        if not isinstance(row, GameRow):
            raise BowlBadNotation(Text("stats.not-a-row", text=type(rows).__name__))
        if row.total is not None:
            yield played_game(row)
