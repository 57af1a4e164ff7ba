"""What is typed in after a match: its results, only its losers, or a throw-off."""

from collections.abc import Mapping, Sequence

from bowlgame.book.storage.histories import keep, remove
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import item_of_request
from bowlgame.book.tables.match_results import keep_games, keep_standings
from bowlgame.book.tables.matches import load_match, new_match
from bowlgame.book.tables.years import begin_change
from bowlgame.bowlexception import BowlError, BowlMatchError
from bowlgame.locale import Text
from bowlgame.match.events import Throw
from bowlgame.match.games import MatchGame
from bowlgame.match.lineup import clean_name, distinct_names
from bowlgame.match.standings import SideResult, side_name
from bowlgame.match.stored import StoredMatch
from bowlgame.match.tallies import count_feats
from bowlgame.match.typed_result import TypedResult, read_result
from bowlgame.rules.stored import OTHER_GAME
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key
from bowlgame.values.numbers import shown, whole_number

_MOST_ROUNDS, _HIGHEST_COUNT = 20, 999


def add_results(
    book: Book,
    variant: Variant,
    date: str,
    typed: Sequence[tuple[str, str]],
    request_id: str | None = None,
) -> StoredMatch:
    """Each name with a total, or with a whole game."""
    names, results = distinct_names([name for name, _ in typed]), []
    for name, (_, text) in zip(names, typed, strict=True):
        try:
            results.append(read_result(variant, text))
        except BowlError as error:
            raise error._within(Text("match.name", name=name)) from None
    ranks = [result.total * (1 if variant.rules.lowest_wins else -1) for result in results]
    return _add(book, variant, date, names, results, ranks, request_id)


def add_losers(
    book: Book,
    title: str,
    date: str,
    players: Sequence[str],
    losers: Sequence[str],
    request_id: str | None = None,
) -> StoredMatch:
    if not name_key(title):
        raise BowlMatchError(Text("club.no-title"))
    names, lost = distinct_names(players), {name_key(name): name for name in losers}
    if strangers := lost.keys() - set(map(name_key, names)):
        raise BowlMatchError(Text("match.unknown-name", name=lost[min(strangers)], known=names))
    if not 0 < len(lost) < len(names):
        raise BowlMatchError(Text("club.no-losers"))
    variant = OTHER_GAME._replace(house_name=clean_name(title))
    ranks = [int(name_key(name) in lost) for name in names]
    return _add(book, variant, date, names, [TypedResult(0)] * len(names), ranks, request_id)


def _add(
    book: Book,
    variant: Variant,
    date: str,
    names: list[str],
    results: list[TypedResult],
    ranks: list[int],
    request_id: str | None,
) -> StoredMatch:
    if not names:
        raise BowlMatchError(Text("match.no-players"))
    sides = [
        SideResult("", (at,), result.total, 0, 1 + sum(rank < ranks[at] for rank in ranks), False)
        for at, result in enumerate(results)
    ]
    throws = (Throw(at, at, m.action) for at, result in enumerate(results) for m in result.moves)
    tallies = count_feats(variant.rules, set(range(len(names))), throws)
    for player in range(len(names)):
        tallies[player]["stayed"] = 1
    typed = "losers" if variant.id == OTHER_GAME.id else "results"
    with book.writing():
        if earlier := item_of_request(book, request_id):
            return load_match(book, earlier)
        match = new_match(book, variant, date, request_id, lane="", lineup="", over=1, typed=typed)
        keep_standings(book, match, names, sides, tallies)
        if typed == "results":
            games = [
                MatchGame(at, "", 0, r.entries.split(), r.total) for at, r in enumerate(results)
            ]
            keep_games(book, match, date, variant, games)
        return load_match(book, match)


def throw_off(book: Book, match_id: int, typed: Mapping[str, str]) -> StoredMatch:
    """By a side's name, its count in each round. An empty text takes that back."""
    with book.writing():
        match = load_match(book, match_id, with_log=False)
        begin_change(book, match.date)
        names = [side_name(result.team, result.members, match.names) for result in match.results]
        tied = {name_key(names[side]): side for tie in match.ties for side in tie}
        rounds = dict(match.throw_off)
        for name, text in typed.items():
            if name_key(name) not in tied:
                raise BowlMatchError(Text("club.not-tied", name=shown(name), id=match_id))
            rounds[tied[name_key(name)]] = _counts(name, text)
        for tie in match.ties:
            if 0 < len(missing := [names[s] for s in tie if not rounds.get(s)]) < len(tie):
                raise BowlMatchError(Text("club.must-throw-off", names=missing))
        keep_throw_off(book, match, {s: rounds[s] for s in tied.values() if rounds.get(s)})
        return load_match(book, match_id)


def keep_throw_off(book: Book, match: StoredMatch, rounds: Mapping[int, Sequence[int]]) -> None:
    for side in range(len(match.results)):
        identity = {"match": match.id, "side": side}
        if side in rounds:
            keep(book, "throw_offs", identity, {"counts": " ".join(map(str, rounds[side]))})
        else:
            remove(book, "throw_offs", identity)


def _counts(name: str, text: str) -> list[int]:
    words = text.replace(",", " ").split()
    numbers = (0 if word.upper() in ("G", "P") else whole_number(word) for word in words)
    counts = [n for n in numbers if n is not None and 0 <= n <= _HIGHEST_COUNT]
    if len(counts) < len(words) or len(counts) > _MOST_ROUNDS:
        raise BowlMatchError(Text("club.bad-throw-off", name=name, text=shown(text)))
    return counts
