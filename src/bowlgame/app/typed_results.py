"""What is typed in after a match: its results, only its losers, or a throw-off."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.evenings import attendance, likely_players
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import load_evening
from bowlgame.book.tables.history import typed_titles
from bowlgame.book.tables.house_games import house_rules, recent_games
from bowlgame.book.tables.items import set_void
from bowlgame.book.tables.matches import load_match, load_summaries
from bowlgame.book.tables.people import regulars
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.typed_matches import add_typed_match, keep_throw_off
from bowlgame.bowlexception import BowlError, BowlMatchError, BowlStaleRevision
from bowlgame.club.terms import Terms
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name, distinct_names
from bowlgame.match.standings import side_name
from bowlgame.match.stored import StoredMatch
from bowlgame.match.typed_result import TypedResult, read_result
from bowlgame.model.result import Result
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.stored import OTHER_GAME, choice_of
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key
from bowlgame.values.numbers import shown, whole_number

_MOST_ROUNDS, _HIGHEST_COUNT = 20, 999


class AddResults(Command[int], frozen=True):
    """The answer is the match's number."""

    day: date
    variant: Variant
    results: list[tuple[str, str]]
    """Each name with a total, or with a whole game."""
    replaces: int | None = None

    def run(self, book: Book) -> int:
        old, variant = _take_out(book, self.replaces), self.variant
        names, results = distinct_names([name for name, _ in self.results]), []
        for name, (_, text) in zip(names, self.results, strict=True):
            try:
                results.append(read_result(variant, text))
            except BowlError as error:
                raise error._within(Text("match.name", name=name)) from None
        ranks = [result.total * (1 if variant.rules.lowest_wins else -1) for result in results]
        match = add_typed_match(book, variant, str(self.day), names, results, ranks)
        for tie in old.throw_off_texts() if old else ():
            with suppress(BowlMatchError):  # it lapses with its tie
                ThrowOff(match, tie).run(book)
        return match


class AddLosers(Command[int], frozen=True):
    """For a game that bowlgame does not know. The answer is the match's number."""

    day: date
    title: str
    players: list[str]
    losers: list[str]
    replaces: int | None = None

    def run(self, book: Book) -> int:
        _take_out(book, self.replaces)
        if not name_key(self.title):
            raise BowlMatchError(Text("club.no-title"))
        names, lost = distinct_names(self.players), {name_key(name): name for name in self.losers}
        if strangers := lost.keys() - set(map(name_key, names)):
            raise BowlMatchError(Text("match.unknown-name", name=lost[min(strangers)], known=names))
        if not 0 < len(lost) < len(names):
            raise BowlMatchError(Text("club.no-losers"))
        variant = OTHER_GAME._replace(house_name=clean_name(self.title))
        ranks, results = [int(name_key(n) in lost) for n in names], [TypedResult(0)] * len(names)
        return add_typed_match(book, variant, str(self.day), names, results, ranks)


class ThrowOff(Command[None], frozen=True):
    match: int
    counts: dict[str, str]
    """By a side's name, its count in each round. An empty text takes that back."""

    def run(self, book: Book) -> None:
        match = load_match(book, self.match, with_log=False)
        names = [side_name(result.team, result.members, match.names) for result in match.results]
        tied = {name_key(names[side]): side for tie in match.ties for side in tie}
        rounds = dict(match.throw_off)
        for name, text in self.counts.items():
            if name_key(name) not in tied:
                raise BowlMatchError(Text("club.not-tied", name=shown(name), id=match.id))
            rounds[tied[name_key(name)]] = _counts(name, text)
        for tie in match.ties:
            if 0 < len(missing := [names[s] for s in tie if not rounds.get(s)]) < len(tie):
                raise BowlMatchError(Text("club.must-throw-off", names=missing))
        keep_throw_off(book, match, {s: rounds[s] for s in tied.values() if rounds.get(s)})


def _take_out(book: Book, number: int | None) -> StoredMatch | None:
    if number is None:
        return None
    if (match := load_match(book, number, with_log=False)).is_void:
        raise BowlStaleRevision(Text("web.changed-meanwhile"))
    set_void(book, number, True)
    return match


def _counts(name: str, text: str) -> list[int]:
    words = text.replace(",", " ").split()
    numbers = (0 if word.upper() in ("G", "P") else whole_number(word) for word in words)
    counts = [n for n in numbers if n is not None and 0 <= n <= _HIGHEST_COUNT]
    if len(counts) < len(words) or len(counts) > _MOST_ROUNDS:
        raise BowlMatchError(Text("club.bad-throw-off", name=name, text=shown(text)))
    return counts


def typed_games(book: Book, match: StoredMatch) -> list[Result]:
    """Those that were typed with their shots."""
    return (
        [game for game in stored_games(book, match.id) if game.row.entries] if match.typed else []
    )


class ResultForm(NamedTuple):
    terms: Terms
    people: dict[str, str]
    """Each with the result that the match to be changed has."""
    old: StoredMatch | None
    games: dict[str, Variant]
    latest: str
    """The choice of the game that was played last."""
    titles: list[str]


def result_form(book: Book, day: str, change: int | None) -> ResultForm:
    evening, presences = load_evening(book, day), attendance(book, day).presences
    ticked = [name for name, presence in presences.items() if presence == "present"]
    people = dict.fromkeys(ticked or likely_players(evening) or regulars(book, MOST_PLAYERS), "")
    old = None if change is None else load_match(book, change)
    if old:
        texts = {g.name: g.row.entries or str(g.row.total) for g in stored_games(book, old.id)}
        people = {name: texts.get(name, "") for name in (*old.names, *people)}
    played = filter(None, (old, *load_summaries(book, evening.matches[-1:])))
    latest = [match.variant for match in played if match.typed != "losers"][:1]
    games = {choice_of(game): game for game in (*house_rules(book), *CATALOGUE.values(), *latest)}
    usual = CATALOGUE["volle" if evening.terms.members else "tenpin"]
    chosen = choice_of([*latest, *recent_games(book, 1), usual][0])
    return ResultForm(evening.terms, people, old, games, chosen, typed_titles(book))
