"""What every family of rules provides: `start`, `actions` and `step`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeGuard, TypeVar

from bowlgame.locale import Text

if TYPE_CHECKING:
    from bowlgame.rules.pictures import Caption, Grid, Picture

State = TypeVar("State", bound=Hashable)

LATEST_VERSION = 3
"""Of all the rules. `docs/compatibility.md` says what each version has mended."""

GUTTER = "G"
KRANZ = "K"

STRIKE = "strike"
SPARE = "spare"
LATE_CLEAR = "late"
"""A rack cleared by its third shot or later, which earns no bonus."""


class Shot(NamedTuple):
    """A count, with the facts that were recorded beside it."""

    pins: int
    mark: str = ""
    foul: bool = False
    standing: frozenset[int] | None = None
    split: bool = False


Action = Shot | str
"""A shot, or a decision by its name."""


def is_plain_count(action: Action) -> TypeGuard[Shot]:
    return isinstance(action, Shot) and action == Shot(action.pins)


class Rack(NamedTuple):
    standing: int
    fresh: bool


class Step(NamedTuple, Generic[State]):
    state: State
    points: int
    """All that the action adds to the score, with the bonuses it pays to earlier frames."""
    closes_frame: bool = False
    value: int = 0
    """What the shot is worth by itself, and so to each frame that waits for a bonus."""
    cleared: str = ""
    bonus_shots: int = 0
    """How many of the following shots this frame gets as a bonus."""
    given: tuple[tuple[Any, Shot, "Step[Any]"], ...] = ()
    """Frames that follow unthrown, each as its state, shot and step. `points` includes them."""


def option(default: Any, lowest: int, highest: int, length: int | None = None) -> Any:
    """A numeric option with its range, or a list of such numbers, perhaps of a fixed length."""
    return field(default=default, metadata={"range": (lowest, highest), "length": length})


@cache
def counts_up_to(standing: int, *marked: Shot) -> tuple[Shot, ...]:
    return (*(Shot(pins) for pins in range(standing + 1)), *marked)


@dataclass(frozen=True, kw_only=True)
class Rules(ABC, Generic[State]):
    """A game's options and its one step. A state holds only what affects the future."""

    lowest_wins: bool = False
    sides: int = 1
    """Those that play on one state. Outside table games, each has a state of its own."""
    version: int = LATEST_VERSION
    """Stored games are replayed under theirs, so a mended rule keeps its old form for them."""

    bowling_marks: ClassVar[bool] = False
    """Whether sheets use X, / and -."""
    letters: ClassVar[Mapping[str, int]] = {}
    """Names for first shots, with their counts."""
    decisions: ClassVar[tuple[str, ...]] = ()
    draws: ClassVar[tuple[str, ...]] = ()
    """The decisions that chance makes, all equally likely."""
    synonyms: ClassVar[Mapping[str, str]] = {}
    """Other spellings of marks, letters and decisions."""
    foul_penalty: ClassVar[int] = 0
    fouls_fell_pins: ClassVar[bool] = False
    """Whether a foul is written with its pins, as `7F`."""
    is_race: ClassVar[bool] = False
    """Whether the first side to finish ends the match and wins it."""
    is_table: ClassVar[bool] = False
    """Whether the sides' shots affect each other, so that they take turns on one record."""
    two_sides_only: ClassVar[bool] = False
    one_against_all: ClassVar[bool] = False
    """Whether everybody but the first player forms the second side."""
    late_clear_as_x: ClassVar[bool] = False
    frames_per_turn: ClassVar[int] = 1
    sheet_style: ClassVar[Literal["frames", "racks", "places", "halves"]] = "frames"

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def actions(self, state: State) -> tuple[Action, ...]:
        """What may come next; nothing once the game is over."""

    @abstractmethod
    def step(self, state: State, action: Any) -> Step[State]:
        """The effect of one of `actions(state)`."""

    @abstractmethod
    def rack(self, state: State) -> Rack:
        """What the next shot faces."""

    @property
    @abstractmethod
    def pin_values(self) -> tuple[int, ...]:
        """What each pin counts, from pin 1 on."""

    @property
    def frame_sizes(self) -> tuple[int, ...]:
        """The most shots of each frame; empty where the number of frames is open."""
        return ()

    @property
    def leaves_limit_counts(self) -> bool:
        """Whether it matters which pins stand, and not only what they add up to."""
        return False

    @property
    def volle_shots(self) -> int:
        """In Sport Kegeln, how many of a lane's shots are at all nine; else 0."""
        return 0

    @property
    def frame_word(self) -> Literal["frame", "lane", "turn"]:
        """What its players call a frame."""
        return "frame" if self.bowling_marks else "lane" if self.volle_shots else "turn"

    def leave_kind(self, first_shot: Shot) -> str | None:
        """The figure under which statistics count this leave, if the game has one for it."""
        return None

    def conflict(self) -> tuple[str, str] | None:
        """An option and another that it must not exceed, if it does."""
        return None

    def fault(self) -> Text | None:
        """Why these options make no game."""
        return None

    @property
    def places(self) -> tuple[str, ...]:
        """Where each shot is placed by a decision: those decisions."""
        return ()

    def decision_name(self, decision: str) -> Text | None:
        return None

    def set_up(self, state: State) -> frozenset[int]:
        """The pins of a fresh rack."""
        return frozenset(range(1, len(self.pin_values) + 1))

    def summary_fault(self, state: State, entry: str) -> Text | None:
        """Why a frame cannot be entered by this result, in place of its shots."""
        return Text("errors.no-lanes")

    def note(self, state: State, points: int) -> Text | None:
        """What a sheet's boxes do not show."""
        return None

    def heading(self, frame: int) -> str:
        return str(frame + 1)

    def stint(self, frame: int, shot: int, members: int) -> Hashable:
        """On a shared sheet, the next member takes over whenever this changes."""
        return frame

    def final_score(self, points: int, fouls: int) -> int:
        penalty = fouls * self.foul_penalty
        return max(0, points - penalty) if penalty else points

    def turn(self, state: State) -> int | None:
        """The side that throws next. At a table, None once the game is over."""
        return 0

    def side_score(self, state: State, side: int, earned: int) -> int:
        """`earned` is the sum of all steps, which at a table belongs to no one side."""
        return earned

    def rank(self, state: State, side: int, score: int) -> int:
        """The lowest leads."""
        return score if self.lowest_wins else -score

    def is_out(self, state: State, side: int) -> bool:
        return False

    def without(self, state: State, side: int) -> State:
        """The game after a side has gone home. With two sides, the match simply ends."""
        return state

    def picture(self, state: State, side: int) -> "Picture | None":
        return None

    def scene(self, state: State, may_stand: frozenset[int]) -> "Grid | None":
        """A picture for all, beside each side's own. It may show the pins that may still stand."""
        return None

    def caption(self, state: State) -> "Caption | None":
        return None
