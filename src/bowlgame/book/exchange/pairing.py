"""Finding, for each game of a file, the game in the book that it is or stands in for."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from bowlgame.model.result import Result, ResultRow
from bowlgame.rules.base import Shot

Identity = int | str
"""A player's id, or the key of a name that is no player's."""

Verdict = Literal["same", "shots", "name", "date", "result", "beside-live", "void"]
"""`same`; or what differs from the book's game; new, but on a day with a live game; or void."""


@dataclass(eq=False, slots=True)
class Candidate:
    row: ResultRow
    who: Identity
    throwers: tuple[Identity, ...]
    item: int = 0
    name: str | None = None


Key = Callable[[Candidate], Hashable]


def pair_up(
    new: list[Candidate], stored: list[Candidate], void: list[Candidate], file: str
) -> dict[Candidate, tuple[Verdict, Candidate]]:
    """The surest pairs are made first, and each stored game answers for one row only."""
    versions, related = _earlier_versions(new, stored, file)
    # Without a date, equal totals in another file are other games.
    free = dict.fromkeys(old for old in stored if old.row.date or old.row.file in related)
    pairs: dict[Candidate, tuple[Verdict, Candidate]] = {}

    def pair(
        verdict: Verdict,
        key: Key,
        takes: Callable[[ResultRow], object] = bool,
        rows: Iterable[Candidate] = new,
    ) -> None:
        if not (open_rows := [game for game in rows if game not in pairs]):
            return
        olds: defaultdict[Hashable, deque[Candidate]] = defaultdict(deque)
        for old in sorted(free, key=lambda old: old.row.file not in related):
            if takes(old.row):
                olds[key(old)].append(old)
        for game in open_rows if olds else ():
            if fitting := olds.get(key(game)):
                pairs[game] = verdict, fitting[0]
                del free[fitting.popleft()]

    pair("same", content_of)
    pair("same", _total, rows=(game for game in new if not game.row.entries))
    totals = {_total(game) for game in new if game not in pairs} & set(map(_total, free))
    pair("same", lambda game: (_total(game), _counts(game)) if _total(game) in totals else game)
    pair("shots", _total, lambda old: not old.entries)
    pair("name", lambda game: (_result(game), game.row.date, game.row.place), _from(versions))
    pair("date", lambda game: (_result(game), game.who, game.row.place), _from(versions))
    pair("date", _after_midnight, _from({file}))
    pair("result", lambda game: (_occasion(game), game.row.place), _from(related))
    pair("result", _occasion, _from(related))
    pair("name", lambda game: (_result(game), game.row.date), _from(versions))
    pair("result", lambda game: (game.row.date, game.row.place), _from(versions))
    pair("beside-live", _occasion, lambda old: not old.file)
    free = dict.fromkeys(void)
    pair("void", content_of)
    return pairs


def _from(files: set[str]) -> Callable[[ResultRow], bool]:
    return lambda row: row.file in files


def _occasion(game: Candidate) -> Hashable:
    return game.who, game.row.date, game.row.game, game.row.options


def _after_midnight(game: Candidate) -> Hashable:
    """Release 1.1 stored such a game under the day after its evening."""
    day = game.row.date and date.fromisoformat(game.row.date).toordinal() - bool(game.item)
    return _result(game), game.who, game.row.place, day


def _total(game: Candidate) -> Hashable:
    return _occasion(game), game.row.total


def _result(game: Candidate) -> Hashable:
    return game.row.game, game.row.options, game.row.entries, game.row.total


def content_of(game: Candidate) -> Hashable:
    """A shared sheet is known by its throwers, whatever their team is called."""
    return game.throwers or game.who, game.row.date, _result(game)


def _counts(game: Candidate) -> Hashable:
    """The shots without their leaves, splits and marks."""
    moves = Result(game.item, game.row, None, []).played().moves
    return tuple(move.action.pins for move in moves if isinstance(move.action, Shot))


def _earlier_versions(
    new: list[Candidate], stored: list[Candidate], file: str
) -> tuple[set[str], set[str]]:
    """The files that surely are this one, as most of their games are still there; and those that
    may be, which under the same name takes no more than dates or one game in common."""

    def in_place(game: Candidate) -> Hashable:
        return _result(game), game.row.date, game.row.place

    contents, places = set(map(content_of, new)), set(map(in_place, new))
    imported = [old for old in stored if old.row.file]
    sizes = Counter(old.row.file for old in imported)
    still_there = Counter(
        old.row.file
        for old in imported
        if content_of(old) in contents
        or ((old.row.date or old.row.file == file) and in_place(old) in places)
    )
    versions = {name for name, size in sizes.items() if 3 * still_there[name] >= 2 * size}
    is_dated = any(game.row.date for game in new)
    return versions, versions | ({file} if is_dated or still_there[file] else set())
