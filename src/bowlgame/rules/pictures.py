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


@dataclass(frozen=True)
class Lap:
    """How far a side has come in a race."""

    reached: int
    goal: int

    kind: ClassVar[str] = "laps"

    @property
    def share(self) -> float:
        return min(max(self.reached / self.goal, 0), 1)


@dataclass(frozen=True)
class Strokes:
    count: int
    goal: int
    """So many put a side out; 0 if none do."""

    kind: ClassVar[str] = "strokes"


class Cell(NamedTuple):
    text: str = ""
    look: Literal["none", "free", "first", "second", "crossed"] = "none"
    is_newest: bool = False


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[Cell, ...], ...]

    kind: ClassVar[str] = "grids"


Picture = Tree | Track | Coffin | Lap | Strokes | Grid


class Caption(NamedTuple):
    """What has just happened, or what the next thrower needs to know."""

    text: Text
    side: int | None = None
    """The side whose name the text takes as `name`."""
