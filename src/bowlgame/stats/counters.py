"""Statistics per player: counters that each played game adds to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from bowlgame.engine.record import Move
from bowlgame.engine.spelling import has_splits, leaves_split, spell_leave
from bowlgame.rules.base import GUTTER, KRANZ, SPARE, STRIKE, Action, Shot
from bowlgame.rules.kegeln.ninepin import NINE
from bowlgame.rules.variant import Variant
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
    unmarked: defaultdict[Hashable, Counts] = field(default_factory=lambda: defaultdict(Counter))
    """By source: leaves that are no split if that source marks its splits, and else unknown."""
    strike_run: int = 0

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
        self._least_two_pins = 2 * min(variant.rules.pin_values)
        self._has_splits = has_splits(variant.rules)
        self._sources_marking_splits: set[Hashable] = set()
        self._sources_with_leaves: set[Hashable] = set()

    def add(self, game: PlayedGame) -> None:
        self.games += 1
        owner = self._tally(game.player)
        owner.totals.append((game.date or "", self.games, game.total))
        if game.player and (sitting := game.date or game.sitting):
            owner.sittings[sitting].append(game.total)
        throwers = list(map(self._tally, game.throwers)) or [owner] * len(game.moves)
        if not self.variant.rules.bowling_marks:
            for move, thrower in zip(game.moves, throwers, strict=True):
                thrower.counts.update(ninepin_facts(move.action))
        elif game.moves:
            self._add_bowling(game, owner, throwers)

    def overall(self) -> Tally:
        merged = Tally(None)
        for key, tally in self.players.items():
            merged.totals += tally.totals
            merged.sittings.update({(key, when): games for when, games in tally.sittings.items()})
            merged.counts += self.counts_of(tally)
            merged.leaves += tally.leaves
            merged.strike_run = max(merged.strike_run, tally.strike_run)
        return merged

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
        rack = game.variant.rules.rack
        first: Move | None = None
        run = 0
        is_clean = is_open = True
        for move, thrower in zip(game.moves, throwers, strict=True):
            shot, cleared = move.action, move.step.cleared
            assert isinstance(shot, Shot)
            if shot.split:
                self._sources_marking_splits.add(game.source)
            standing, is_fresh = rack(move.before)
            if is_fresh:
                _attempt(thrower.counts, "strikes", cleared == STRIKE)
                thrower.counts["first-shot pins"] += shot.pins
            elif first:
                self._add_leave(thrower, game.source, first, standing, cleared == SPARE)
            first = move if is_fresh else None
            run = run + 1 if cleared == STRIKE else 0
            owner.strike_run = max(owner.strike_run, run)
            is_open = is_open and cleared not in (STRIKE, SPARE)
            if move.step.closes_frame:
                _attempt(thrower.counts, "open_frames", is_open)
                is_clean, is_open = is_clean and not is_open, True
        _attempt(owner.counts, "clean_games", is_clean)

    def _add_leave(
        self, tally: Tally, source: Hashable, first: Move, standing: int, is_made: bool
    ) -> None:
        rules, shot = self.variant.rules, first.action
        assert isinstance(shot, Shot)
        is_single = len(shot.standing) == 1 if shot.standing else standing < self._least_two_pins
        _attempt(tally.counts, "spares", is_made)
        if is_single:
            _attempt(tally.counts, "single_pin", is_made)
        if shot.standing:
            self._sources_with_leaves.add(source)
            _attempt(tally.leaves, spell_leave(shot.standing), is_made)
        if kind := rules.leave_kind(shot):
            _attempt(tally.counts, kind, is_made)
        if not self._has_splits:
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
    pins = 0 if shot.foul else shot.pins
    return {
        "shots": 1,
        "fallen": pins,
        "nines": int(pins == NINE),
        "gutters": int(shot.mark == GUTTER),
        "kraenze": int(shot.mark == KRANZ),
    }
