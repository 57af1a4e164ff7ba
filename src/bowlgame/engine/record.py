"""The actions of one game, each checked against the rules. All else is derived from this."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from bowlgame.bowlexception import (
    BowlError,
    BowlGameEnds,
    BowlIllegalEntry,
    BowlLimitExceeded,
    BowlToManyPins,
    BowlUnfinished,
)
from bowlgame.engine.spelling import has_splits, spell_allowed, spell_entry, spell_leave, spell_mark
from bowlgame.limits import MOST_ENTRIES
from bowlgame.locale import Text
from bowlgame.rules.base import Action, Rack, Rules, Shot, Step
from bowlgame.rules.kegeln.lane_results import LANE_RESULT
from bowlgame.rules.kegeln.ninepin import KRANZ_LEAVE, KRANZ_SHOT
from bowlgame.rules.racks import is_split

Error = TypeVar("Error", bound=BowlError)


class Move(NamedTuple):
    """An action in its place. `frame` and `shot` count from 0."""

    action: Action
    before: Any
    step: Step[Any]
    frame: int
    shot: int


class Record:
    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.moves: list[Move] = []
        self.state = rules.start()
        self._minds_leaves = rules.leaves_limit_counts
        self.points = 0
        self.fouls = 0
        self.closed_frames = [0] * rules.sides
        # Where the next shot belongs, counted from 0. Each side counts its own frames.
        self.side = 0
        self.frame = 0
        self.shot = 0

    @property
    def score(self) -> int:
        return self.rules.final_score(self.points, self.fouls)

    def score_of(self, side: int) -> int:
        return self.rules.side_score(self.state, side, self.score)

    @property
    def is_over(self) -> bool:
        return not self.rules.actions(self.state)

    @property
    def actions(self) -> tuple[Action, ...]:
        """What may come next, by the rules and by the leaves that were recorded."""
        actions = self.rules.actions(self.state)
        if not (self._minds_leaves and actions and (leaves := self._possible_leaves())):
            return actions
        counts = {self._worth(fallen) for leave in leaves for fallen in _subsets(leave)}
        return tuple(a for a in actions if isinstance(a, str) or a.pins in counts)

    @property
    def rack(self) -> Rack:
        return self.rules.rack(self.state)

    @property
    def in_frame(self) -> bool:
        return bool(self.moves) and not self.moves[-1].step.closes_frame

    @property
    def in_fill(self) -> bool:
        """Whether the last frame has earned bonus shots that are still to come."""
        recent = self.moves[-2:]
        return any(move.frame == self.frame and move.step.cleared for move in recent)

    @property
    def awaits_decision(self) -> bool:
        actions = self.rules.actions(self.state)
        return bool(actions) and isinstance(actions[0], str)

    def entry_of(self, move: Move) -> str:
        return spell_entry(self.rules, move.before, move.action)

    def mark_of(self, move: Move) -> str:
        return spell_mark(self.rules, move.before, move.action, move.step)

    def choices(self) -> list[str]:
        return [spell_entry(self.rules, self.state, action) for action in self.actions]

    def entries(self) -> list[str]:
        return [self.entry_of(move) for move in self.moves]

    def possible_leave(self) -> frozenset[int]:
        """The pins that may still stand: the latest leave recorded at this rack, or all."""
        for shot in reversed(self._shots_at_rack()):
            if shot.standing or shot.mark == KRANZ_SHOT.mark:
                return shot.standing or KRANZ_LEAVE
        return self.rules.set_up(self.state)

    def kranz(self) -> Shot | None:
        """The shot that leaves only the centre pin, where the game has a mark for it."""
        kranz = Shot(self.rack.standing - 1, KRANZ_SHOT.mark)
        return kranz if kranz in self.rules.actions(self.state) else None

    def apply(self, action: Action) -> Move:
        """Plays the action, or raises and changes nothing."""
        if action not in (self.actions if self._minds_leaves else self.rules.actions(self.state)):
            action = self._checked(action)
        if len(self.moves) >= MOST_ENTRIES:
            raise too_many_entries()
        step = self.rules.step(self.state, action)
        move = Move(action, self.state, step, self.frame, self.shot)
        self.moves.append(move)
        self.state = step.state
        self.points += step.points
        if isinstance(action, Shot):
            self.fouls += action.foul
            self.shot += 1
        if step.closes_frame:
            self.frame, self.shot = self.frame + 1 + len(step.given), 0
            self.closed_frames[self.side] = self.frame
            if self.rules.is_table:
                self._pass_turn()
        return move

    def undo(self) -> Move:
        if not self.moves:
            raise BowlIllegalEntry(Text("errors.nothing-to-undo"))
        move = self.moves.pop()
        self.state, self.frame, self.shot = move.before, move.frame, move.shot
        self.side = self.rules.turn(self.state) or 0
        self.closed_frames[self.side] = self.frame
        self.points -= move.step.points
        self.fouls -= isinstance(move.action, Shot) and move.action.foul
        return move

    def withdraw(self, side: int) -> None:
        """Goes on without a side that has gone home."""
        if not self.rules.is_out(self.state, side):
            self.state = self.rules.without(self.state, side)
            self._pass_turn()

    def copy(self) -> "Record":
        twin = object.__new__(Record)
        vars(twin).update(vars(self))
        twin.moves, twin.closed_frames = list(self.moves), list(self.closed_frames)
        return twin

    def return_to(self, copy: "Record") -> None:
        vars(self).update(vars(copy))

    def require_open(self) -> None:
        if self.is_over:
            raise BowlGameEnds(Text("errors.game-over", frames=self.frame, entries=len(self.moves)))

    def require_finished(self) -> None:
        if not self.is_over:
            raise self.refusal(BowlUnfinished, "errors.unfinished")

    def refusal(self, kind: type[Error], key: str, /, **values: object) -> Error:
        """An error at the next shot. Its message may name what is `allowed` there."""
        allowed = spell_allowed(self.rules, self.state, self.actions)
        shot = self.shot if self.awaits_decision and self.shot else self.shot + 1
        return kind(Text(key, allowed=allowed, **values))._at(
            self.frame + 1, shot, self.rules.frame_word
        )

    def _shots_at_rack(self) -> list[Shot]:
        shots = []
        for move in () if self.rack.fresh else reversed(self.moves):
            if isinstance(move.action, Shot):
                shots.append(move.action)
            if self.rules.rack(move.before).fresh:
                break
        return shots[::-1]

    def _possible_leaves(self) -> set[frozenset[int]]:
        """Each set of pins that may stand; none unless a leave was recorded at this rack."""
        leaves: set[frozenset[int]] = set()
        for shot in self._shots_at_rack():
            after = (
                leave - fallen
                for leave in leaves
                for fallen in _subsets(leave)
                if self._worth(fallen) == shot.pins
            )
            leaves = {shot.standing} if shot.standing else set(after)
        return leaves

    def _worth(self, pins: frozenset[int]) -> int:
        return sum(self.rules.pin_values[pin - 1] for pin in pins)

    def _pass_turn(self) -> None:
        side = self.rules.turn(self.state)
        if side is not None and side != self.side:
            self.side, self.frame, self.shot = side, self.closed_frames[side], 0

    def _checked(self, action: Action) -> Action:
        """A legal shot that carries further facts, or else the reason why the action is none."""
        self.require_open()
        if isinstance(action, str):
            if not LANE_RESULT.fullmatch(action):
                raise self.refusal(BowlIllegalEntry, "errors.not-here", text=action)
            if cause := self.rules.summary_fault(self.state, action):
                raise BowlIllegalEntry(cause)._at(
                    self.frame + 1, self.shot + 1, self.rules.frame_word
                )
            return action
        if self.awaits_decision:
            raise self.refusal(BowlIllegalEntry, "errors.decision-due")
        legal, standing = self.actions, self.rack.standing
        if Shot(action.pins, action.mark) not in legal:
            if action.mark:
                raise self.refusal(BowlIllegalEntry, "errors.not-here", text=action.mark)
            if action.pins > standing:
                raise self.refusal(
                    BowlToManyPins, "errors.too-many-pins", pins=action.pins, standing=standing
                )
            key = "errors.negative" if action.pins < 0 else "errors.impossible-count"
            raise self.refusal(BowlIllegalEntry, key, pins=action.pins)
        if action.foul and Shot(action.pins, foul=True) not in legal:
            raise self.refusal(BowlIllegalEntry, "errors.not-here", text="F")
        if action.standing is not None:
            self._check_leave(action, action.standing)
        if action.split:
            self._check_split(action)
        if action.standing == KRANZ_LEAVE and not action.foul and (kranz := self.kranz()):
            return kranz
        return action if action.standing else action._replace(standing=None)

    def _check_leave(self, shot: Shot, leave: frozenset[int]) -> None:
        possible = self.possible_leave()
        if gone := leave - possible:
            raise self.refusal(
                BowlIllegalEntry, "errors.leave-gone", pin=min(gone), leave=spell_leave(possible)
            )
        left = self.rack.standing - shot.pins
        is_false_kranz = shot.mark == KRANZ_SHOT.mark and leave != KRANZ_LEAVE
        if self._worth(leave) != left or is_false_kranz:
            raise self.refusal(
                BowlIllegalEntry,
                "errors.leave-count",
                shot=shot.mark or shot.pins,
                left=left,
                leave=spell_leave(leave) or "-",
            )

    def _check_split(self, shot: Shot) -> None:
        standing, fresh = self.rack
        is_possible = has_splits(self.rules) and fresh and 0 < shot.pins < standing - 1
        if not is_possible or (shot.standing and not is_split(shot.standing)):
            raise self.refusal(BowlIllegalEntry, "errors.no-split", pins=shot.pins)


def _subsets(pins: frozenset[int]) -> Iterator[frozenset[int]]:
    return (frozenset(some) for size in range(len(pins) + 1) for some in combinations(pins, size))


def too_many_entries() -> BowlLimitExceeded:
    return BowlLimitExceeded(Text("errors.many-entries", most=MOST_ENTRIES))
