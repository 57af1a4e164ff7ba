"""What one shot adds to the statistics."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bowlgame.engine.record import Move
from bowlgame.engine.spelling import has_splits, leaves_split, spell_leave
from bowlgame.rules.base import GUTTER, KRANZ, SPARE, STRIKE, Action, Rules, Shot
from bowlgame.rules.kegeln.ninepin import NINE

Counts = Counter[str]
"""For a rate such as `strikes`, `strikes` counts the attempts and `strikes made` the successes."""


@dataclass(eq=False, slots=True)
class Facts:
    counts: Counts = field(default_factory=Counter)
    leaves: Counts = field(default_factory=Counter)
    unmarked: Counts = field(default_factory=Counter)
    """A leave that is no split if its source marks its splits, and else unknown."""
    sign: str = "."
    """`X` for a strike, `o` for the end of an open frame."""
    marks_split: bool = False
    following: dict[Action, "Facts"] | None = None
    """Those of the frame's next shot, unless the frame is over."""


class KnownFacts:
    """Worked out once for each way that a frame can go, as frames recur in game after game."""

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._by_frame: dict[int, dict[Action, Facts]] = {}

    def of(self, moves: Sequence[Move]) -> list[Facts]:
        found: list[Facts] = []
        known = None
        if not self._rules.bowling_marks:
            known = self._by_frame.setdefault(0, {})
        for move in moves:
            if known is None:
                known = self._by_frame.setdefault(move.frame, {})
            if (facts := known.get(move.action)) is None:
                facts = known[move.action] = self._new(move, moves[: len(found)], known)
            found.append(facts)
            known = facts.following
        return found

    def _new(self, move: Move, earlier: Sequence[Move], known: dict[Action, Facts]) -> Facts:
        if not self._rules.bowling_marks:
            return Facts(Counter(ninepin_facts(move.action)), following=known)
        shot, cleared, facts = move.action, move.step.cleared, Facts()
        assert isinstance(shot, Shot)
        frame = [*(each for each in earlier if each.frame == move.frame), move]
        standing, is_fresh = self._rules.rack(move.before)
        if is_fresh:
            attempt(facts.counts, "strikes", cleared == STRIKE)
            facts.counts["first-shot pins"] += shot.pins
        elif frame[1:] and self._rules.rack(frame[-2].before).fresh:
            self._add_leave(facts, frame[-2], standing, cleared == SPARE)
        is_open = all(each.step.cleared not in (STRIKE, SPARE) for each in frame)
        if move.step.closes_frame:
            attempt(facts.counts, "open_frames", is_open)
        else:
            facts.following = {}
        facts.sign = (
            "X" if cleared == STRIKE else "o" if is_open and move.step.closes_frame else "."
        )
        facts.marks_split = shot.split
        return facts

    def _add_leave(self, facts: Facts, first: Move, standing: int, is_made: bool) -> None:
        rules, shot = self._rules, first.action
        assert isinstance(shot, Shot)
        two_pins = 2 * min(rules.pin_values)
        is_single = len(shot.standing) == 1 if shot.standing else standing < two_pins
        attempt(facts.counts, "spares", is_made)
        if is_single:
            attempt(facts.counts, "single_pin", is_made)
        if shot.standing:
            attempt(facts.leaves, spell_leave(shot.standing), is_made)
        if kind := rules.leave_kind(shot):
            attempt(facts.counts, kind, is_made)
        if not has_splits(rules):
            return
        if shot.standing or shot.split:
            is_split = leaves_split(rules, first.before, shot)
            attempt(facts.counts, "splits" if is_split else "non_split", is_made)
        else:
            attempt(facts.unmarked, "unmarked", is_made)
            if is_single or not shot.pins:
                attempt(facts.unmarked, "unsplittable", is_made)


def attempt(counts: Counts, name: str, is_made: bool) -> None:
    counts[name] += 1
    counts[f"{name} made"] += is_made


def ninepin_facts(shot: Action) -> dict[str, int]:
    if not isinstance(shot, Shot):
        return {}
    pins = 0 if shot.foul else shot.pins
    return {
        "shots": 1,
        "fallen": pins,
        "nines": int(pins == NINE),
        "gutters": int(shot.mark == GUTTER),
        "kraenze": int(shot.mark == KRANZ),
    }
