"""Statistics per player: counters that each played game adds to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple

from bowlgame.engine.record import Move
from bowlgame.rules.variant import Variant
from bowlgame.stats.facts import Counts, Facts, KnownFacts, attempt
from bowlgame.text import name_key

_MARKS_SPLIT, _LEAVES, _UNMARKED = map(attrgetter, ("marks_split", "leaves", "unmarked"))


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
    kind: str = "bowled"
    """Or `absentee` or `vacancy`, whose score was given and counts for no player."""
    columns: Mapping[str, str] = MappingProxyType({})
    """Its team and the other cells of its row, by title."""


@dataclass
class Tally:
    name: str | None
    totals: list[tuple[str, int, int]] = field(default_factory=list)
    """Of each game: the date or an empty text, its number in the input, and the total."""
    sittings: defaultdict[Hashable, list[int]] = field(default_factory=lambda: defaultdict(list))
    counts: Counts = field(default_factory=Counter)
    leaves: Counts = field(default_factory=Counter)
    strike_run: int = 0
    shots: Counter[Facts] = field(default_factory=Counter)
    unmarked: dict[Hashable, list[Facts]] = field(default_factory=dict)
    """By source. These two are not yet among the counts."""

    def add(self, shots: list[Facts], source: Hashable) -> None:
        self.shots.update(shots)
        self.unmarked.setdefault(source, []).extend(filter(_UNMARKED, shots))

    @property
    def pins(self) -> int:
        return sum(total for *_, total in self.totals)

    @property
    def average(self) -> int | None:
        return int(Fraction(self.pins, len(self.totals))) if self.totals else None

    def series(self, length: int) -> Iterator[int]:
        for totals in self.sittings.values():
            for start in range(0, len(totals) - length + 1, length):
                yield sum(totals[start : start + length])

    def trend(self, points: int) -> list[float]:
        """The totals in order of date, averaged in so many stretches."""
        totals = [total for *_, total in sorted(self.totals)]
        points = min(points, len(totals))
        cuts = [len(totals) * index // points for index in range(1, points + 1)]
        return [sum(totals[a:b]) / (b - a) for a, b in zip([0, *cuts], cuts, strict=False)]


class Counters:
    """Of one game with one set of options."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.players: dict[str, Tally] = {}
        self.games = 0
        self._by_spelling: dict[str | None, Tally] = {}
        self._known = KnownFacts(variant.rules)
        self._sources_marking_splits: set[Hashable] = set()
        self._sources_with_leaves: set[Hashable] = set()

    def add(self, game: PlayedGame) -> None:
        self.games += 1
        owner = self._tally(game.player)
        owner.totals.append((game.date or "", self.games, game.total))
        if game.player and (sitting := game.date or game.sitting):
            owner.sittings[sitting].append(game.total)
        shots = self._known.of(game.moves)
        if game.throwers:
            for facts, thrower in zip(shots, game.throwers, strict=True):
                self._tally(thrower).add([facts], game.source)
        else:
            owner.add(shots, game.source)
        if shots and self.variant.rules.bowling_marks:
            signs = "".join([facts.sign for facts in shots])
            attempt(owner.counts, "clean_games", "o" not in signs)
            while "X" * (owner.strike_run + 1) in signs:
                owner.strike_run += 1
            if any(map(_MARKS_SPLIT, shots)):
                self._sources_marking_splits.add(game.source)
            if any(map(_LEAVES, shots)):
                self._sources_with_leaves.add(game.source)

    def settle(self) -> None:
        """Once all games are in, as a source's habits are not known before."""
        for tally in self.players.values():
            for facts, times in tally.shots.items():
                _add(tally.counts, facts.counts, times)
                _add(tally.leaves, facts.leaves, times)
            for source, shots in tally.unmarked.items():
                marks_splits = source in self._sources_marking_splits
                if marks_splits or source in self._sources_with_leaves:
                    kind = "unmarked" if marks_splits else "unsplittable"
                    for facts in shots:
                        tally.counts["non_split"] += facts.unmarked[kind]
                        tally.counts["non_split made"] += facts.unmarked[f"{kind} made"]
            tally.shots.clear()
            tally.unmarked.clear()

    def overall(self) -> Tally:
        merged = Tally(None)
        for key, tally in self.players.items():
            merged.totals += tally.totals
            merged.sittings.update({(key, when): games for when, games in tally.sittings.items()})
            merged.counts += tally.counts
            merged.leaves += tally.leaves
            merged.strike_run = max(merged.strike_run, tally.strike_run)
        return merged

    def _tally(self, name: str | None) -> Tally:
        if name not in self._by_spelling:
            self._by_spelling[name] = self.players.setdefault(name_key(name or ""), Tally(name))
        return self._by_spelling[name]


def _add(counts: Counts, more: Counts, times: int) -> None:
    for name, count in more.items():
        counts[name] += count * times
