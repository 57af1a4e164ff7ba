"""The scoring engine and scorekeeper for bowling and Kegeln.

Public are the names below and those of `bowlgame.bowlexception`. Every other module is private.
"""

from bowlgame.game import BowlingFrame, BowlingGame, Frame, Game, KegelFrame, KegelGame
from bowlgame.match.public import Match
from bowlgame.match.standings import Standing
from bowlgame.scoring import score, score_many
from bowlgame.sheet import Sheet, SheetFrame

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
