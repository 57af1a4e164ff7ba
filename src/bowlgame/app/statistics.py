"""Gathering statistics: from files or the book, of one game, and with all that was left out."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from bowlgame.files.findings import FAULTS, Finding, at_row
from bowlgame.locale import Text
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import Counters, PlayedGame, with_teams_apart
from bowlgame.stats.report import Settings, Statistics, report
from bowlgame.text import name_key

if TYPE_CHECKING:
    from bowlgame.book.storage.store import Book
    from bowlgame.model.result import Result

_MOST_FAULTS_TOLD = 20


class Question(NamedTuple):
    variant: Variant | None = None
    """If it was never played, the most played with other options takes its place.

    Without one it is ten-pin, or else the most played game of all.
    """
    is_exact: bool = False
    """Whether nothing may take its place."""
    first: date | None = None
    last: date | None = None
    settings: Settings = Settings()
    keeps_games: bool = False
    player: str | None = None
    """With one, only the games that they have played are to choose from."""


class Answer(NamedTuple):
    variant: Variant
    statistics: Statistics
    others: list[tuple[Variant, int]]
    """The other games that were played, and how often."""
    left_out: Counter[str]
    """By the key of the message that says why."""
    games: list[PlayedGame]
    """Those that were counted, if they were to be kept."""


@dataclass
class Collector:
    question: Question
    _left_out: Counter[str] = field(default_factory=Counter)
    _counters: dict[Hashable, Counters] = field(default_factory=dict)
    _house_games: dict[Hashable, Variant] = field(default_factory=dict)
    _faults: int = 0
    _games: list[PlayedGame] = field(default_factory=list)
    _shared: list[PlayedGame] = field(default_factory=list)
    """Sheets that a team shared. They wait until it is known who else has that name."""

    def add(self, games: Iterable[PlayedGame]) -> None:
        first, last = self.question.first, self.question.last
        variant = None
        for game in games:
            if game.kind != "bowled":
                self._left_out["stats.absent"] += 1
            elif (first or last) and not str(first or "0") <= (game.date or "") <= str(last or "9"):
                self._left_out["stats.outside" if game.date else "stats.undated"] += 1
            elif game.throwers:
                self._shared.append(game)
            else:
                if game.variant is not variant:
                    variant = game.variant
                    counters = self._counters.setdefault(variant.kind, Counters(variant))
                counters.add(game)
                if self.question.keeps_games:
                    self._games.append(game)

    def add_file(
        self, file: str, findings: Iterable[Finding], warn: Callable[[Text], None]
    ) -> None:
        faults: list[Text] = []

        def games() -> Iterator[PlayedGame]:
            for finding in findings:
                self._faults += finding.status in FAULTS
                if finding.status in FAULTS and self._faults <= _MOST_FAULTS_TOLD:
                    faults.append(at_row(file, finding, finding.message))
                if finding.game:
                    yield finding.game
                else:
                    self._left_out[f"check.{finding.status}"] += 1

        self.add(games())
        for fault in faults:
            warn(fault)

    def add_book(self, book: "Book", progress: Callable[[int, int], None] | None = None) -> None:
        from bowlgame.book.tables.house_games import house_rules
        from bowlgame.book.tables.results import count_uncounted, played_games

        with book.reading():
            self._house_games = {house.kind: house for house in house_rules(book)}
        void, unfinished = count_uncounted(book)
        self._left_out.update({"stats.void": void, "stats.open": unfinished})
        self.add(played_games(book, progress))

    def answer(self) -> Answer:
        self._add_shared()
        named, is_exact = self.question.variant, self.question.is_exact
        wanted = named or TENPIN
        player = self.question.player
        played = {
            kind: counters
            for kind, counters in self._counters.items()
            if player is None or name_key(player) in counters.players
        }
        ranked = sorted(played.values(), key=lambda counters: -counters.games)
        fitting = (c for c in ranked if not is_exact and (not named or c.variant.id == named.id))
        chosen = played.get(wanted.kind) or next(fitting, Counters(wanted))
        others = [(self._named(c.variant), c.games) for c in ranked if c is not chosen]
        statistics = report(chosen, self.question.settings)
        games = [game for game in self._games if game.variant.kind == chosen.variant.kind]
        return Answer(self._named(chosen.variant), statistics, others, +self._left_out, games)

    def _add_shared(self) -> None:
        people = {key for counters in self._counters.values() for key in counters.players}
        people |= {name_key(name) for game in self._shared for name in game.throwers}
        shared, self._shared = with_teams_apart(self._shared, people), []
        for game in shared:
            self._counters.setdefault(game.variant.kind, Counters(game.variant)).add(game)
        self._games += shared if self.question.keeps_games else ()

    def _named(self, variant: Variant) -> Variant:
        return self._house_games.get(variant.kind, variant)


def book_statistics(book: "Book", question: Question) -> Answer:
    collector = Collector(question)
    collector.add_book(book)
    return collector.answer()


def all_results(book: "Book") -> Iterator["Result"]:
    from bowlgame.book.tables.results import counted_results

    return counted_results(book)
