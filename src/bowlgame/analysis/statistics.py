"""Statistics per player: counters that each played game adds to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from bowlgame.record import Move
from bowlgame.rules.base import GUTTER, KRANZ, SPARE, STRIKE, Action, Shot
from bowlgame.rules.ninepin import NINE
from bowlgame.rules.variant import Variant
from bowlgame.spelling import has_splits, leaves_split, spell_leave
from bowlgame.text import name_key

Counts = Counter[str]
"""For a rate such as `strikes`, `strikes` counts the attempts and `strikes made` the successes."""


class PlayedGame(NamedTuple):
    """A complete game, or just its total."""

    variant: Variant
    player: str | None
    date: str | None
    total: int
    moves: Sequence[Move] = ()
    throwers: Sequence[str] = ()
    """Who made each move, where a team shares the sheet."""
    source: Hashable = None
    """The file, import or match. Whether an unmarked leave is no split depends on its habits."""
    sitting: Hashable = None
    """What groups games into a series where they have no date."""


@dataclass
class Tally:
    name: str | None
    totals: list[tuple[str, int]] = field(default_factory=list)
    """The date, or an empty text, and the total of each game."""
    sittings: defaultdict[Hashable, list[int]] = field(default_factory=lambda: defaultdict(list))
    counts: Counts = field(default_factory=Counter)
    leaves: Counts = field(default_factory=Counter)
    unmarked: defaultdict[Hashable, Counts] = field(default_factory=lambda: defaultdict(Counter))
    """By source: leaves that are no split if that source marks its splits, and else unknown."""
    strike_run: int = 0

    @property
    def pins(self) -> int:
        return sum(total for _, total in self.totals)

    @property
    def average(self) -> int | None:
        return int(Fraction(self.pins, len(self.totals))) if self.totals else None

    def series(self, length: int) -> Iterator[int]:
        for totals in self.sittings.values():
            for start in range(0, len(totals) - length + 1, length):
                yield sum(totals[start : start + length])

    def trend(self, points: int) -> list[float]:
        """The totals in order of date, averaged in so many stretches."""
        totals = [total for _, total in sorted(self.totals, key=lambda dated: dated[0])]
        points = min(points, len(totals))
        cuts = [len(totals) * index // points for index in range(1, points + 1)]
        return [sum(totals[a:b]) / (b - a) for a, b in zip([0, *cuts], cuts, strict=False)]


class Statistics:
    """Of one game with one set of options."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.players: dict[str, Tally] = {}
        self.overall = Tally(None)
        self._sources_marking_splits: set[Hashable] = set()
        self._sources_with_leaves: set[Hashable] = set()

    def add(self, game: PlayedGame) -> None:
        owner = self._tally(game.player)
        for tally in (owner, self.overall):
            tally.totals.append((game.date or "", game.total))
            if game.player and (sitting := game.date or game.sitting):
                tally.sittings[id(owner), sitting].append(game.total)
        throwers = list(map(self._tally, game.throwers)) or [owner] * len(game.moves)
        if self.variant.rules.bowling_marks:
            self._add_bowling(game, owner, throwers)
        else:
            for move, thrower in zip(game.moves, throwers, strict=True):
                facts = ninepin_facts(move.action)
                thrower.counts.update(facts)
                self.overall.counts.update(facts)

    def counts_of(self, tally: Tally) -> Counts:
        counts = tally.counts.copy()
        for source, unmarked in tally.unmarked.items():
            marks_splits = source in self._sources_marking_splits
            if marks_splits or source in self._sources_with_leaves:
                kind = "unmarked" if marks_splits else "unsplittable"
                counts["non_split"] += unmarked[kind]
                counts["non_split made"] += unmarked[f"{kind} made"]
        return counts

    def _tally(self, name: str | None) -> Tally:
        key = name_key(name or "")
        if key not in self.players:
            self.players[key] = Tally(name)
        return self.players[key]

    def _add_bowling(self, game: PlayedGame, owner: Tally, throwers: list[Tally]) -> None:
        rules = self.variant.rules
        first: Move | None = None
        for move, thrower in zip(game.moves, throwers, strict=True):
            assert isinstance(move.action, Shot)
            if move.action.split:
                self._sources_marking_splits.add(game.source)
            is_fresh = rules.rack(move.before).fresh
            for tally in (thrower, self.overall):
                if is_fresh:
                    _attempt(tally.counts, "strikes", move.step.cleared == STRIKE)
                    tally.counts["first-shot pins"] += move.action.pins
                elif first:
                    self._add_leave(tally, game.source, first, move.step.cleared == SPARE)
            first = move if is_fresh else None
        is_clean = True
        for _, frame in groupby(zip(game.moves, throwers, strict=True), lambda p: p[0].frame):
            moves, by = zip(*frame, strict=True)
            is_open = not any(move.step.cleared in (STRIKE, SPARE) for move in moves)
            is_clean = is_clean and not is_open
            for tally in (by[0], self.overall):
                _attempt(tally.counts, "open_frames", is_open)
        runs = groupby(move.step.cleared == STRIKE for move in game.moves)
        run = max((len(list(strikes)) for is_strike, strikes in runs if is_strike), default=0)
        for tally in (owner, self.overall) if game.moves else ():
            _attempt(tally.counts, "clean_games", is_clean)
            tally.strike_run = max(tally.strike_run, run)

    def _add_leave(self, tally: Tally, source: Hashable, first: Move, is_made: bool) -> None:
        rules, shot = self.variant.rules, first.action
        assert isinstance(shot, Shot)
        standing = rules.rack(first.step.state).standing
        is_single = standing < 2 * min(rules.pin_values)
        _attempt(tally.counts, "spares", is_made)
        if is_single:
            _attempt(tally.counts, "single_pin", is_made)
        if shot.standing:
            self._sources_with_leaves.add(source)
            _attempt(tally.leaves, spell_leave(shot.standing), is_made)
        if not has_splits(rules):
            return
        if shot.standing or shot.split:
            is_split = leaves_split(rules, first.before, shot)
            _attempt(tally.counts, "splits" if is_split else "non_split", is_made)
        else:
            _attempt(tally.unmarked[source], "unmarked", is_made)
            if is_single or not shot.pins:
                _attempt(tally.unmarked[source], "unsplittable", is_made)


def _attempt(counts: Counts, name: str, is_made: bool) -> None:
    counts[name] += 1
    counts[f"{name} made"] += is_made


def ninepin_facts(shot: Action) -> dict[str, int]:
    if not isinstance(shot, Shot):
        return {}
    return {
        "shots": 1,
        "fallen": shot.pins,
        "nines": shot.pins == NINE,
        "gutters": shot.mark == GUTTER,
        "kraenze": shot.mark == KRANZ,
    }


def handicap(average: int, basis: int, percent: Fraction) -> int:
    return max(0, int(percent * (basis - average) / 100))
