"""One player's game and its frames: the API of the specification."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsFloat

from bowlgame.bowlexception import BowlIllegalEntry, BowlToManyShots
from bowlgame.engine.entry import enter, is_undo, read_count
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.engine.sheet import Sheet, frame_points, make_sheet
from bowlgame.locale import Text
from bowlgame.odds.bounds import final_bounds
from bowlgame.rules.choose import HouseRules, choose_game, require_solo
from bowlgame.rules.specified import DREI_UND_WENIGER, SIMPLE_BOWLING, TENPIN

if TYPE_CHECKING:
    from bowlgame.api.skill import Skill


class Frame:
    """A view of one place in a game, so it stays true after `undo()`."""

    _record: Record
    _index = 0

    def __init__(self) -> None:
        self._record = Record(TENPIN.with_options({"frames": 1}).rules)

    def shot(self, pin_count: SupportsFloat, *, standing: Iterable[int] | None = None) -> None:
        """Records a shot, and optionally the numbers of the pins that it left standing."""
        record = self._record
        if self.is_over():
            thrown = sum(move.frame == self._index for move in record.moves)
            raise BowlToManyShots(Text("errors.frame-over"))._at(
                self._index + 1, thrown + 1, "frame"
            )
        if self._index > record.frame:
            raise BowlIllegalEntry(
                Text("errors.frame-not-reached", frame=self._index + 1, now=record.frame + 1)
            )
        record.apply(read_count(record, pin_count, standing))

    def get_score(self) -> int:
        """What this frame alone has earned so far."""
        points, _ = frame_points(self._record)
        return points[self._index] if self._index < len(points) else 0

    def is_over(self) -> bool:
        return self._index < self._record.frame


class BowlingFrame(Frame):
    """A frame of `BowlingGame`. It also works alone."""

    def __init__(self, **options: object) -> None:
        self._record = Record(SIMPLE_BOWLING.with_options({**options, "frames": 1}).rules)


class KegelFrame(Frame):
    """A frame of `KegelGame`. Alone, it has no target."""

    def __init__(self, **options: object) -> None:
        rules: Any = DREI_UND_WENIGER.with_options(options).rules
        self._record = Record(replace(rules, target=_OUT_OF_REACH))


_OUT_OF_REACH = 10**9


class Game:
    """A game of any kind in which a player has a sheet of their own; ten-pin unless named."""

    _frame_type: ClassVar[type[Frame]] = Frame

    def __init__(
        self, game: str | None = None, *, rules: HouseRules | None = None, **options: object
    ) -> None:
        self._variant = require_solo(choose_game(game, rules, options))
        self._record = Record(self._variant.rules)
        self._frames: dict[int, Frame] = {}

    @classmethod
    def from_text(cls, text: str, /, game: str | None = None, **options: Any) -> Self:
        """The game after these shots, in any notation. It need not be finished."""
        started = cls(**options) if game is None else cls(game, **options)
        read_game(started._record, text)
        return started

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _record=self._record.copy(), _frames={})
        return twin

    def get_score(self) -> int:
        """All that has been earned so far: pins, and the bonuses already thrown."""
        return self._record.score

    def is_frame(self) -> int:
        """The frame that the next shot belongs to, counted from 1; after the end, the last."""
        return self._record.frame + (not self.is_over())

    def get_frame(self) -> Frame:
        """The current frame: the same object until it ends, then a new one."""
        self._record.require_open()
        index = self._record.frame
        if index not in self._frames:
            frame = self._frames[index] = object.__new__(self._frame_type)
            frame._record, frame._index = self._record, index
        return self._frames[index]

    def shot(self, pin_count: SupportsFloat, *, standing: Iterable[int] | None = None) -> None:
        self.get_frame().shot(pin_count, standing=standing)

    def enter(self, entry: str | int) -> None:
        """Makes one entry: a count, a mark, a decision or `undo`."""
        if is_undo(entry):
            self.undo()
        else:
            enter(self._record, entry)

    def undo(self) -> None:
        self._record.undo()

    def is_over(self) -> bool:
        return self._record.is_over

    def get_choices(self) -> list[str]:
        """The entries that are legal now, as a keypad shows them."""
        return self._record.choices()

    def get_entries(self) -> list[str]:
        """The entries made so far. Entering them again restores the game."""
        return self._record.entries()

    def get_bounds(self) -> tuple[int, int]:
        """The lowest and the highest final score still possible, without further fouls."""
        return final_bounds(self._record)

    def get_forecast(self, skill: "Skill") -> dict[int, float]:
        """The chance of each final score, under the best decisions."""
        from bowlgame.api.skill import model_for
        from bowlgame.odds.simulation import forecast

        return forecast(self._record, model_for(self._record.rules, skill))

    def get_advice(self, skill: "Skill") -> dict[str, float]:
        """The expected final score after each open decision, the best first. `shot` throws on."""
        from bowlgame.api.skill import model_for
        from bowlgame.odds.forecast import advice

        return advice(self._record, model_for(self._record.rules, skill))

    def get_sheet(self) -> Sheet:
        return make_sheet(self._variant.id, self._record)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._variant.id} [{' '.join(self.get_entries())}]>"


class BowlingGame(Game):
    """Simple bowling: a pin is a point."""

    _frame_type = BowlingFrame

    def __init__(self, **options: object) -> None:
        super().__init__(SIMPLE_BOWLING.id, rules=None, **options)


class KegelGame(Game):
    """Drei und weniger: only shots of one to three pins count."""

    _frame_type = KegelFrame

    def __init__(self, **options: object) -> None:
        super().__init__(DREI_UND_WENIGER.id, rules=None, **options)
