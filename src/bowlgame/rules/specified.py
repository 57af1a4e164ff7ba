"""The games of the two specifications. They stand apart from the catalogue, to load at once."""

from bowlgame.rules.bowling.frames import Bowling
from bowlgame.rules.kegeln.target import DreiUndWeniger
from bowlgame.rules.variant import Variant

_RACK = ("pins", "frames")

TENPIN = Variant("tenpin", Bowling(), _RACK, "X 7/ 9- X -8 8/ -6 X X X81", ("bowling", "10-pin"))
SIMPLE_BOWLING = Variant(
    "simple-bowling",
    Bowling(bonus="none"),
    (*_RACK, "shots_per_frame"),
    "X 7/ 9- X -8 8/ -6 X X 81",
    ("einfaches bowling",),
)
DREI_UND_WENIGER = Variant(
    "drei-und-weniger",
    DreiUndWeniger(),
    ("pins", "target", "most"),
    "3 3 2 7 | 1 3 G | 4 | 3 2 3 3 3",
    ("kegeln", "3 und weniger"),
)
