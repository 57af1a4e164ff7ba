"""Statistics per player: counters that each played game adds to."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple

from bowlgame.engine.record import Move
from bowlgame.rules.variant import Variant
from bowlgame.stats.facts import OPEN, STRUCK, Counts, Habit, KnownFacts
from bowlgame.text import name_key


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
    key: tuple[int, int] | None = None
    """Its item and number in a book."""
    note: str = ""


def with_teams_apart(games: Sequence[PlayedGame], people: Container[str]) -> list[PlayedGame]:
    """A team is no person. Where its name is not its own alone, its members follow the name."""

    def members(game: PlayedGame) -> frozenset[str]:
        return frozenset(map(name_key, game.throwers))

    teams = defaultdict(set)
    for game in games:
        if game.throwers:
            teams[name_key(game.player or "")].add(members(game))

    def named(game: PlayedGame) -> PlayedGame:
        key = name_key(game.player or "")
        is_unique = len(teams[key]) == 1 and key not in people
        if not (game.throwers and key) or key in members(game) or is_unique:
            return game
        return game._replace(
            player=f"{game.player} ({', '.join(sorted({*game.throwers}, key=name_key))})"
        )

    return list(map(named, games))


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
    sheets: list[str] = field(default_factory=list)
    """The codes of each of their bowling games."""
    thrown: list[tuple[Hashable, str]] = field(default_factory=list)
    """The codes of their own shots, with the source. These two are not yet among the counts."""

    def settle(self, known: KnownFacts, habits: Mapping[Hashable, Habit]) -> None:
        counts = self.counts
        for facts, times in known.count(codes for _, codes in self.thrown):
            _add(counts, facts.counts, times)
            _add(self.leaves, facts.leaves, times)
        for habit in set(habits.values()):
            alike = (codes for source, codes in self.thrown if habits.get(source) == habit)
            for facts, times in known.count(alike):
                if facts.no_split_from and habit >= facts.no_split_from:
                    counts["non_split"] += times
                    counts["non_split made"] += times * facts.counts["spares made"]
        games = known.signs(self.sheets)
        counts["clean_games"] += len(self.sheets)
        counts["clean_games made"] += sum(OPEN not in signs for signs in games.split())
        while STRUCK * (self.strike_run + 1) in games:
            self.strike_run += 1
        self.sheets, self.thrown = [], []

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
        self._has_frames = variant.rules.bowling_marks

    def add(self, game: PlayedGame) -> None:
        _, player, date, total, moves, throwers, source, sitting = game[:8]
        self.games += 1
        owner = self._by_spelling.get(player) or self._tally(player)
        owner.days[date or ""].append(total)
        self._days[date or ""].append(total)
        if player and sitting and not date:
            owner.undated[sitting].append(total)
        if not moves:
            return
        codes = self._known.codes(moves)
        if self._has_frames:
            owner.sheets.append(codes)
        if throwers:
            for code, thrower in zip(codes, throwers, strict=True):
                self._tally(thrower).thrown.append((source, code))
        else:
            owner.thrown.append((source, codes))

    def settle(self) -> None:
        """Once all games are in, as a source's habits are not known before."""
        habits: dict[Hashable, Habit] = {}
        for habit in (Habit.NOTES_LEAVES, Habit.MARKS_SPLITS):
            if showing := self._known.showing(habit):
                thrown = chain.from_iterable(tally.thrown for tally in self.players.values())
                habits |= {source: habit for source, own in thrown if not showing.isdisjoint(own)}
        for tally in self.players.values():
            tally.settle(self._known, habits)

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
