"""What one shot adds to the statistics."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bowlgame.engine.record import Move
from bowlgame.engine.spelling import has_splits, leaves_split, spell_leave
from bowlgame.rules.base import GUTTER, KRANZ, SPARE, STRIKE, Action, Rules, Shot
from bowlgame.rules.kegeln.ninepin import NINE

Counts = Counter[str]
"""For a rate such as `strikes`, `strikes` counts the attempts and `strikes made` the successes."""


STRUCK, OPEN, MARKED_SPLIT, NOTED_LEAVE = "Xosl"
UNMARKED, UNSPLITTABLE = "un"
"""Signs of a leave whose pins were not noted; the second if no split leaves that count.

In capitals, it was converted.
"""


@dataclass(eq=False, slots=True)
class Facts:
    counts: Counts = field(default_factory=Counter)
    leaves: Counts = field(default_factory=Counter)
    signs: str = ""
    """What only counts along with the rest of the game or of its source. Text is searched fast."""
    following: dict[Action, "Facts"] = field(default_factory=dict)
    """Those of the next shot."""


class KnownFacts:
    """Worked out once for each way that a frame can go, as frames recur in game after game."""

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._by_frame: defaultdict[int, dict[Action, Facts]] = defaultdict(dict)

    def of(self, moves: Sequence[Move]) -> list[Facts]:
        found: list[Facts] = []
        known = self._by_frame[moves[0].frame]
        for move in moves:
            try:
                facts = known[move[0]]  # its action, which is quicker to get by number
            except KeyError:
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
            facts.following = self._by_frame[move.frame + 1 + len(move.step.given)]
        facts.signs += OPEN * (is_open and move.step.closes_frame) + MARKED_SPLIT * shot.split
        facts.signs += STRUCK if cleared == STRIKE else "."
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
            facts.signs += NOTED_LEAVE
        if kind := rules.leave_kind(shot):
            attempt(facts.counts, kind, is_made)
        if not has_splits(rules):
            return
        if shot.standing or shot.split:
            is_split = leaves_split(rules, first.before, shot)
            attempt(facts.counts, "splits" if is_split else "non_split", is_made)
        else:
            signs = UNMARKED + UNSPLITTABLE * (is_single or not shot.pins)
            facts.signs += signs.upper() if is_made else signs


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
