"""The scoring engine and scorekeeper for bowling and Kegeln.

Public are the names below and those of `bowlgame.bowlexception`. Every other module is private.
"""

from typing import TYPE_CHECKING

from bowlgame.engine.sheet import Sheet, SheetFrame
from bowlgame.library.game import BowlingFrame, BowlingGame, Frame, Game, KegelFrame, KegelGame
from bowlgame.library.scoring import score, score_many

if TYPE_CHECKING:
    from bowlgame.library.catalogue import GameInfo, count_games, list_games
    from bowlgame.library.files import read_games
    from bowlgame.library.match import Match
    from bowlgame.library.rows import GameRow, ShotRow
    from bowlgame.library.scorebook import Scorebook
    from bowlgame.library.skill import Skill
    from bowlgame.library.statistics import statistics
    from bowlgame.match.standings import Standing
    from bowlgame.stats.report import Figures, Statistics
else:
    # These are imported on first use, so that scoring one game starts at once.
    _HOMES = {
        "bowlgame.library.catalogue": ("GameInfo", "count_games", "list_games"),
        "bowlgame.library.files": ("read_games",),
        "bowlgame.library.match": ("Match", "Standing"),
        "bowlgame.library.rows": ("GameRow", "ShotRow"),
        "bowlgame.library.scorebook": ("Scorebook",),
        "bowlgame.library.skill": ("Skill",),
        "bowlgame.library.statistics": ("statistics",),
        "bowlgame.stats.report": ("Figures", "Statistics"),
    }

    def __getattr__(name):
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'bowlgame' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "BowlingFrame",
    "BowlingGame",
    "Figures",
    "Frame",
    "Game",
    "GameInfo",
    "GameRow",
    "KegelFrame",
    "KegelGame",
    "Match",
    "Scorebook",
    "Sheet",
    "SheetFrame",
    "ShotRow",
    "Skill",
    "Standing",
    "Statistics",
    "count_games",
    "list_games",
    "read_games",
    "score",
    "score_many",
    "statistics",
]
