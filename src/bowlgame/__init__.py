"""The scoring engine and scorekeeper for bowling and Kegeln.

Public are the names below and those of `bowlgame.bowlexception`. Every other module is private.
"""

from typing import TYPE_CHECKING

from bowlgame.api.game import BowlingFrame, BowlingGame, Frame, Game, KegelFrame, KegelGame
from bowlgame.api.scoring import score, score_many
from bowlgame.engine.sheet import Sheet, SheetFrame

if TYPE_CHECKING:
    from bowlgame.api.catalogue import GameInfo, count_games, list_games
    from bowlgame.api.files import read_games
    from bowlgame.api.match import Match
    from bowlgame.api.rows import GameRow, ShotRow
    from bowlgame.api.scorebook import Scorebook
    from bowlgame.api.skill import Skill
    from bowlgame.api.statistics import statistics
    from bowlgame.match.standings import Standing
    from bowlgame.stats.report import Figures, Statistics
else:
    # These are imported on first use, so that scoring one game starts at once.
    _HOMES = {
        "bowlgame.api.catalogue": ("GameInfo", "count_games", "list_games"),
        "bowlgame.api.files": ("read_games",),
        "bowlgame.api.match": ("Match", "Standing"),
        "bowlgame.api.rows": ("GameRow", "ShotRow"),
        "bowlgame.api.scorebook": ("Scorebook",),
        "bowlgame.api.skill": ("Skill",),
        "bowlgame.api.statistics": ("statistics",),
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
