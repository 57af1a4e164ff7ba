"""Matches that were typed in afterwards, and throw-offs."""

from collections.abc import Mapping, Sequence

from bowlgame.book.storage.histories import keep, remove
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.match_results import keep_games, keep_standings
from bowlgame.book.tables.matches import new_match
from bowlgame.book.tables.years import begin_change
from bowlgame.bowlexception import BowlMatchError
from bowlgame.locale import Text
from bowlgame.match.events import Throw
from bowlgame.match.games import MatchGame
from bowlgame.match.standings import SideResult
from bowlgame.match.stored import StoredMatch
from bowlgame.match.tallies import count_feats
from bowlgame.match.typed_result import TypedResult
from bowlgame.rules.stored import OTHER_GAME
from bowlgame.rules.variant import Variant


def add_typed_match(
    book: Book,
    variant: Variant,
    date: str,
    names: list[str],
    results: list[TypedResult],
    ranks: list[int],
) -> int:
    """A lower rank is a better place."""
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
    match = new_match(book, variant, date, None, lane="", lineup="", over=1, typed=typed)
    keep_standings(book, match, names, sides, tallies)
    if typed == "results":
        games = [MatchGame(at, "", 0, r.entries.split(), r.total) for at, r in enumerate(results)]
        keep_games(book, match, date, variant, games)
    return match


def keep_throw_off(book: Book, match: StoredMatch, rounds: Mapping[int, Sequence[int]]) -> None:
    begin_change(book, match.date)
    for side in range(len(match.results)):
        identity = {"match": match.id, "side": side}
        if side in rounds:
            keep(book, "throw_offs", identity, {"counts": " ".join(map(str, rounds[side]))})
        else:
            remove(book, "throw_offs", identity)
