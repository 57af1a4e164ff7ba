"""Races: each side has a counter, and the first to bring it to the target wins."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bowlgame.locale import Text
from bowlgame.rules.base import GUTTER, KRANZ, Shot, Step, option
from bowlgame.rules.kegeln.ninepin import NINE, is_among
from bowlgame.rules.kegeln.table import TableRules
from bowlgame.rules.pictures import Caption, Lap
from bowlgame.rules.words import choice, counts

_LONGEST_WAY, _LARGEST_STEP = 1000, 100


class Field(NamedTuple):
    side: int
    reached: tuple[int, ...]
    """From the start, whichever way the counter runs."""
    out: tuple[int, ...] = ()
    news: tuple[str, int] | None = None
    """The key of a message, and the side that it names."""


@dataclass(frozen=True, kw_only=True)
class Race(TableRules[Field]):
    origin: int = option(0, 0, _LONGEST_WAY)
    target: int = option(51, 0, _LONGEST_WAY)
    past_target: str = choice("nothing", "wins", "restart")
    values: tuple[int, ...] = option(tuple(range(1, 10)), -_LARGEST_STEP, _LARGEST_STEP, NINE)
    gutter: int = option(0, -_LARGEST_STEP, _LARGEST_STEP)
    again: str = counts()
    sends_back: bool = False

    two_sides_only = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "lowest_wins", self.target < self.origin)

    @property
    def way(self) -> int:
        return abs(self.target - self.origin)

    def start(self) -> Field:
        return Field(0, (0,) * self.sides)

    def turn(self, state: Field) -> int | None:
        is_over = max(state.reached) >= self.way or len(state.out) >= self.sides - 1
        return None if is_over else state.side

    def worth(self, shot: Shot) -> int:
        return {GUTTER: self.gutter, KRANZ: self.kranz}.get(shot.mark, (0, *self.values)[shot.pins])

    def _moved(self, reached: int, shot: Shot) -> int:
        after = reached + self.worth(shot)
        return (
            after
            if after <= self.way
            else {"nothing": reached, "restart": 0}.get(self.past_target, after)
        )

    def step(self, state: Field, action: Shot) -> Step[Field]:
        side, reached, news = state.side, list(state.reached), None
        after = reached[side] = self._moved(reached[side], action)
        goes_again = is_among(action, self.again) and after < self.way
        if goes_again:
            news = "sheet.again", side
        if after != state.reached[side] + self.worth(action):
            news = "sheet.too-far" if self.past_target == "nothing" else "sheet.sent-back", side
        elif self.sends_back and 0 < after != state.reached[side]:
            for other in set(range(self.sides)) - {side, *state.out}:
                if reached[other] == after:
                    reached[other], news = 0, ("sheet.sent-back", other)
        following = side if goes_again else self.next_in(side, state.out)
        return Step(Field(following, tuple(reached), state.out, news), 0, not goes_again)

    def without(self, state: Field, side: int) -> Field:
        out = (*state.out, side)
        return Field(self.next_in(state.side - 1, out), state.reached, out)

    def scores(self, state: Field) -> tuple[int, ...]:
        return tuple(self.origin + (-n if self.lowest_wins else n) for n in state.reached)

    def fault(self) -> Text | None:
        """From wherever a counter can stand, there must be a way to the target."""
        if not self.way:
            return Text("errors.no-way")
        if all(is_among(Shot(pins), self.again) for pins in range(self.pins + 1)):
            return Text("errors.always-again")
        comes_from, waiting, seen = defaultdict(set), [0], {0}
        for reached in waiting:
            for shot in self.shots_at(self.pins):
                after = min(max(self._moved(reached, shot), -2 * _LARGEST_STEP), self.way)
                comes_from[after].add(reached)
                waiting += [after] if after not in seen and after < self.way else []
                seen.add(after)
        arriving = [self.way]
        for reached in arriving:
            arriving += comes_from.pop(reached, ())
        if stuck := set(waiting) - set(arriving):
            return Text("errors.never-arrives", count=self.scores(Field(0, (max(stuck),)))[0])
        return None

    def picture(self, state: Field, side: int) -> Lap:
        return Lap(state.reached[side], self.way)

    def caption(self, state: Field) -> Caption:
        if state.news and self.turn(state) is not None:
            return Caption(Text(state.news[0]), state.news[1])
        key = "sheet.target" if self.past_target == "wins" else "sheet.exact-target"
        return Caption(Text(key, target=self.target))


class RaceOfTwo(Race):
    two_sides_only = True


class Counts(NamedTuple):
    left: tuple[int, int]
    first: int | None = None
    news: tuple[int, int] | None = None
    """The side that won the last round, and by how much."""


@dataclass(frozen=True, kw_only=True)
class Differences(TableRules[Counts]):
    """After a shot of each side, the higher takes the difference off its count."""

    origin: int = option(21, 1, _LONGEST_WAY)
    lowest_wins: bool = True

    def start(self) -> Counts:
        return Counts((self.origin, self.origin))

    def turn(self, state: Counts) -> int | None:
        return int(state.first is not None) if all(state.left) else None

    def step(self, state: Counts, action: Shot) -> Step[Counts]:
        if state.first is None:
            return Step(Counts(state.left, self.worth(action)), 0, True)
        lead = state.first - self.worth(action)
        left = max(0, state.left[0] - max(lead, 0)), max(0, state.left[1] + min(lead, 0))
        return Step(Counts(left, None, (int(lead < 0), abs(lead)) if lead else None), 0, True)

    def scores(self, state: Counts) -> tuple[int, ...]:
        return state.left

    def picture(self, state: Counts, side: int) -> Lap:
        return Lap(self.origin - state.left[side], self.origin)

    def caption(self, state: Counts) -> Caption | None:
        if state.first is not None:
            return Caption(Text("sheet.to-beat", pins=state.first), 0)
        return state.news and Caption(Text("sheet.takes-off", pins=state.news[1]), state.news[0])
