"""Statistics per player: counters that each played game adds to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple

from bowlgame.engine.record import Move
from bowlgame.rules.variant import Variant
from bowlgame.stats.facts import (
    MARKED_SPLIT,
    NOTED_LEAVE,
    OPEN,
    STRUCK,
    UNMARKED,
    UNSPLITTABLE,
    Counts,
    Facts,
    KnownFacts,
)
from bowlgame.text import name_key

_SIGNS = attrgetter("signs")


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


def _lists() -> defaultdict[Any, list[int]]:
    return defaultdict(list)


@dataclass
class Tally:
    name: str | None
    days: defaultdict[str, list[int]] = field(default_factory=_lists)
    """The totals by date. Those without one are under an empty text."""
    undated: defaultdict[Hashable, list[int]] = field(default_factory=_lists)
    """Those again, by sitting."""
    counts: Counts = field(default_factory=Counter)
    leaves: Counts = field(default_factory=Counter)
    strike_run: int = 0
    shots: Counter[Facts] = field(default_factory=Counter)
    sheets: list[str] = field(default_factory=list)
    """The signs of each of their games."""
    thrown: list[tuple[Hashable, str]] = field(default_factory=list)
    """The signs of their own shots, with the source. These three are not yet among the counts."""

    def settle(self, no_split: Mapping[Hashable, str]) -> None:
        """`no_split` has, for some sources, the sign of the leaves that were none."""
        counts = self.counts
        for facts, times in self.shots.items():
            _add(counts, facts.counts, times)
            _add(self.leaves, facts.leaves, times)
        for source, signs in self.thrown if no_split else ():
            if sign := no_split.get(source):
                counts["non_split"] += signs.lower().count(sign)
                counts["non_split made"] += signs.count(sign.upper())
        counts["clean_games"] += len(self.sheets)
        counts["clean_games made"] += sum(OPEN not in signs for signs in self.sheets)
        games = " ".join(self.sheets).replace(MARKED_SPLIT, "")  # in no-tap, a split can strike
        while STRUCK * (self.strike_run + 1) in games:
            self.strike_run += 1
        self.shots, self.sheets, self.thrown = Counter(), [], []

    def totals(self) -> list[int]:
        """In order of date."""
        return [total for day in sorted(self.days) for total in self.days[day]]

    def high_series(self, length: int) -> int | None:
        dated = (totals for day, totals in self.days.items() if day and self.name)
        series = (
            sum(totals[start : start + length])
            for totals in chain(dated, self.undated.values())
            for start in range(0, len(totals) - length + 1, length)
        )
        return max(series, default=None)


class Counters:
    """Of one game with one set of options."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.players: dict[str, Tally] = {}
        self.games = 0
        self._days = _lists()
        self._by_spelling: dict[str | None, Tally] = {}
        self._known = KnownFacts(variant.rules)

    def add(self, game: PlayedGame) -> None:
        _, player, date, total, moves, throwers, source, sitting, _, _ = game
        self.games += 1
        owner = self._by_spelling.get(player) or self._tally(player)
        owner.days[date or ""].append(total)
        self._days[date or ""].append(total)
        if player and sitting and not date:
            owner.undated[sitting].append(total)
        if not moves:
            return
        shots = self._known.of(moves)
        if signs := "".join(map(_SIGNS, shots)):
            owner.sheets.append(signs)
        if throwers:
            for facts, thrower in zip(shots, throwers, strict=True):
                self._tally(thrower).shots[facts] += 1
                self._tally(thrower).thrown.append((source, facts.signs))
        else:
            owner.shots.update(shots)
            owner.thrown.append((source, signs))

    def settle(self) -> None:
        """Once all games are in, as a source's habits are not known before."""
        thrown = [each for tally in self.players.values() for each in tally.thrown]
        # An unmarked leave is no split if its source marks its splits, and else unknown.
        no_split = {source: UNSPLITTABLE for source, signs in thrown if NOTED_LEAVE in signs}
        no_split |= {source: UNMARKED for source, signs in thrown if MARKED_SPLIT in signs}
        for tally in self.players.values():
            tally.settle(no_split)

    def overall(self) -> Tally:
        merged = Tally(None, self._days)
        for tally in self.players.values():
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
