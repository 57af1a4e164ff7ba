"""What players would chalk on the board for one side, as data. The front ends draw it."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from bowlgame.locale import Text


@dataclass(frozen=True)
class Tree:
    sizes: tuple[int, ...]
    """How often each number from 1 on hangs on the whole tree."""
    left: tuple[int, ...]

    kind: ClassVar[str] = "trees"

    @property
    def goal(self) -> int:
        return sum(self.sizes)


@dataclass(frozen=True)
class Track:
    reached: int
    goal: int
    runner: Literal["fox", "hunters"]

    kind: ClassVar[str] = "chase"


@dataclass(frozen=True)
class Coffin:
    strokes: int
    goal: int

    kind: ClassVar[str] = "coffins"
    PARTS: ClassVar[int] = 7

    @property
    def parts(self) -> int:
        """How much of the drawing stands: a part with the first stroke, and all with the last."""
        return max(bool(self.strokes), self.strokes * self.PARTS // self.goal)


Picture = Tree | Track | Coffin


class Caption(NamedTuple):
    """What the next thrower needs to know."""

    text: Text
    side: int | None = None
    """The side whose name the text takes as `name`."""
