"""The scoring engine and scorekeeper for bowling and Kegeln.

Public are the names below and those of `bowlgame.bowlexception`. Every other module is private.
"""

from typing import TYPE_CHECKING

from bowlgame.engine.sheet import Sheet, SheetFrame
from bowlgame.library.game import BowlingFrame, BowlingGame, Frame, Game, KegelFrame, KegelGame
from bowlgame.library.scoring import score, score_many

if TYPE_CHECKING:
    from bowlgame.library.match import Match
    from bowlgame.match.standings import Standing
else:
    # Matches are imported on first use, so that scoring one game starts at once.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'bowlgame' has no attribute {name!r}")
        from bowlgame.library import match

        return getattr(match, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "BowlingFrame",
    "BowlingGame",
    "Frame",
    "Game",
    "KegelFrame",
    "KegelGame",
    "Match",
    "Sheet",
    "SheetFrame",
    "Standing",
    "score",
    "score_many",
]
