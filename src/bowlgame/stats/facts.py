"""What one shot adds to the statistics."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from bowlgame.engine.record import Move
from bowlgame.engine.spelling import has_splits, leaves_split, spell_leave
from bowlgame.rules.base import GUTTER, KRANZ, SPARE, STRIKE, Action, Rules, Shot
from bowlgame.rules.kegeln.ninepin import NINE

Counts = Counter[str]
"""For a rate such as `strikes`, `strikes` counts the attempts and `strikes made` the successes."""


STRUCK, OPEN, NEITHER = "Xo."


class Habit(IntEnum):
    """How much a file, import or match records of its leaves."""

    COUNTS_ONLY = 0
    NOTES_LEAVES = 1
    MARKS_SPLITS = 2


@dataclass(slots=True)
class Facts:
    counts: Counts = field(default_factory=Counter)
    leaves: Counts = field(default_factory=Counter)
    sign: str = NEITHER
    """What only counts along with the rest of the game."""
    shows: Habit = Habit.COUNTS_ONLY
    no_split_from: Habit | None = None
    """For a shot at a leave without its pins: the least habit which says that it was no split."""


_Following = dict[Action, tuple[str, "_Following"]]
"""For each action that was made there: the code of its facts, and what may follow."""


class KnownFacts:
    """Worked out once for each way that a frame can go, as frames recur in game after game.

    Equal facts share a character, their code. So a game is a text, which is kept and counted fast.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._by_frame: defaultdict[int, _Following] = defaultdict(dict)
        self._codes: dict[Hashable, str] = {}
        self._facts: dict[str, Facts] = {}
        self._signs: dict[int, str] = {}

    def codes(self, moves: Sequence[Move]) -> str:
        codes, known = "", self._by_frame[moves[0].frame]
        for move in moves:
            try:
                code, known = known[move[0]]  # its action, which is quicker to get by number
            except KeyError:
                known[move.action] = self._new(move, moves[: len(codes)], known)
                code, known = known[move.action]
            codes += code
        return codes

    def count(self, games: Iterable[str]) -> Iterator[tuple[Facts, int]]:
        return ((self._facts[code], times) for code, times in Counter("".join(games)).items())

    def signs(self, games: Iterable[str]) -> str:
        """With a space between two games."""
        return " ".join(games).translate(self._signs)

    def showing(self, habit: Habit) -> set[str]:
        return {code for code, facts in self._facts.items() if facts.shows == habit}

    def _new(
        self, move: Move, earlier: Sequence[Move], known: _Following
    ) -> tuple[str, _Following]:
        if not self._rules.bowling_marks:
            return self._code(Facts(Counter(ninepin_facts(move.action)))), known
        next_frame = move.frame + 1 + len(move.step.given)
        following = self._by_frame[next_frame] if move.step.closes_frame else {}
        return self._code(self._bowling_facts(move, earlier)), following

    def _code(self, facts: Facts) -> str:
        counted = (tuple(counts.items()) for counts in (facts.counts, facts.leaves))
        key = *counted, facts.sign, facts.shows, facts.no_split_from
        code = self._codes.setdefault(key, chr(ord("!") + len(self._codes)))
        self._facts[code], self._signs[ord(code)] = facts, facts.sign
        return code

    def _bowling_facts(self, move: Move, earlier: Sequence[Move]) -> Facts:
        shot, cleared, facts = move.action, move.step.cleared, Facts()
        assert isinstance(shot, Shot)
        frame = [*(each for each in earlier if each.frame == move.frame), move]
        standing, is_fresh = self._rules.rack(move.before)
        if is_fresh:
            attempt(facts.counts, "strikes", cleared == STRIKE)
            facts.counts["first-shot pins"] += shot.pins
        elif frame[1:] and self._rules.rack(frame[-2].before).fresh:
            self._add_leave(facts, frame[-2], standing, cleared == SPARE)
        if cleared == STRIKE:
            facts.sign = STRUCK
        if move.step.closes_frame:
            is_open = all(each.step.cleared not in (STRIKE, SPARE) for each in frame)
            attempt(facts.counts, "open_frames", is_open)
            facts.sign = OPEN if is_open else facts.sign
        if shot.split:
            facts.shows = Habit.MARKS_SPLITS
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
            facts.shows = Habit.NOTES_LEAVES
        if kind := rules.leave_kind(shot):
            attempt(facts.counts, kind, is_made)
        if not has_splits(rules):
            return
        if shot.standing or shot.split:
            is_split = leaves_split(rules, first.before, shot)
            attempt(facts.counts, "splits" if is_split else "non_split", is_made)
        else:
            cannot_split = is_single or not shot.pins
            facts.no_split_from = Habit.NOTES_LEAVES if cannot_split else Habit.MARKS_SPLITS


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
