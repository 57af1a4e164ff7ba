"""Recognising a league night among the games that were also imported, or played as a match."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import MATCHES_OF_EVENTS
from bowlgame.book.tables.people import find_person
from bowlgame.files.league.rows import week_cells
from bowlgame.model.person import Person
from bowlgame.text import name_key

_ENOUGH = 3
"""Each equal total is one sign, and so are the team, and the week or the date."""


class Night(NamedTuple):
    """One bowler's week."""

    person: Person
    team_keys: set[str]
    week: int
    date: str | None
    game: str
    scores: dict[int, int]
    """Those that were bowled, by game."""


class OtherGame(NamedTuple):
    item: int
    number: int
    person: int
    team: str
    date: str | None
    total: int
    imported_total: int | None
    """If it has been corrected."""
    week: int | None
    """As its file has it."""

    def stands_for(self, person: Person, pins: int | None) -> bool:
        """Whether it counts in place of the league's score, as it may have shots and a date."""
        is_corrected = self.imported_total is not None
        return (
            self.person == person.id and pins is not None and (self.total == pins or is_corrected)
        )


class OtherGames:
    def __init__(self, book: Book, nights: list[Night]) -> None:
        self._games = defaultdict[tuple[int, str], list[OtherGame]](list)
        self._starts = defaultdict[tuple[int, str, int], list[int]](list)
        self._days = defaultdict[int, set[str]](set)
        self._taken: set[OtherGame] = set()
        with book.reading():
            self._owners = {p: _owners_of(book, p) for p in {night.person for night in nights}}
            games = list(_other_games(book, set().union(*self._owners.values())))
        for game, other in games:
            own = self._games[other.person, game]
            for total in {other.total, other.imported_total} - {None}:
                self._starts[other.person, game, total or 0].append(len(own))
            own.append(other)
            self._days[other.item].update(filter(None, [other.date]))

    def has_more_of(self, night: Night) -> bool:
        own = (self._games.get((each, night.game), ()) for each in self._owners[night.person])
        return any(own)

    def take(self, night: Night) -> dict[int, OtherGame]:
        """By game, the games that are this night again. Each answers for one night only."""
        totals = list(night.scores.values())
        runs = [
            self._games[owner, night.game][at : at + len(totals)]
            for owner in (self._owners[night.person] if totals else ())
            for at in self._starts.get((owner, night.game, totals[0]), ())
        ]
        best = max(runs, key=lambda run: self._signs(night, run), default=[])
        if not best or self._signs(night, best) < _ENOUGH:
            return {}
        self._taken.update(best)
        return dict(zip(night.scores, best, strict=True))

    def _signs(self, night: Night, run: list[OtherGame]) -> int:
        first, totals = run[0], list(night.scores.values())
        if len(run) < len(totals) or not self._taken.isdisjoint(run):
            return 0
        pairs = zip(run, totals, strict=True)
        if any(
            pins not in (g.total, g.imported_total) or g.date != first.date for g, pins in pairs
        ):
            return 0
        is_other_day = not first.week and len({night.date, first.date} - {None}) > 1
        if first.week not in (None, night.week) or is_other_day:
            return 0
        # A file's dates become weeks by their order.
        is_weeks_day = sorted(self._days[first.item])[night.week - 1 : night.week] == [first.date]
        is_that_day = bool(first.week or (night.date and first.date) or is_weeks_day)
        is_that_team = name_key(first.team or night.person.short_name) in night.team_keys
        if first.person != night.person.id and not is_that_team:
            return 0
        return len(run) + is_that_day + (1 if is_that_team else -bool(first.team))


def _owners_of(book: Book, person: Person) -> set[int]:
    """An import knows no namesakes, and gives all their games to whoever has the plain name."""
    former = book.all("SELECT key FROM former_names WHERE player = ?", person.id)
    plain = {person.short_name, *(key.partition(" (")[0] for (key,) in former)}
    return set(filter(None, [person.id, *(find_person(book, name, True) for name in plain)]))


def _other_games(book: Book, people: set[int]) -> Iterator[tuple[str, OtherGame]]:
    """Each with its game's id. In a league's file, a blank week or team repeats the one above."""
    rows = book.all(
        "SELECT item, number, player, team, date, total, original, columns, game, kind, games.void"
        " FROM games JOIN items ON items.id = item WHERE NOT items.void"
        " AND item IN (SELECT item FROM games WHERE player IN (SELECT value FROM json_each(?)))"
        f" AND item NOT IN {MATCHES_OF_EVENTS} ORDER BY item, number",
        json.dumps(list(people)),
    )
    for item, own in groupby(rows, itemgetter("item")):
        week, team = None, ""
        for row in own:
            week = _week_in(row["columns"]) or week
            team = row["team"] or (team if week else "")
            if row["player"] in people and row["kind"] == "bowled" and not row["void"]:
                imported = json.loads(row["original"])["total"] if row["original"] else None
                made = row["player"], team, row["date"], row["total"]
                yield row["game"], OtherGame(item, row["number"], *made, imported, week)


@lru_cache(maxsize=4096)
def _week_in(columns: str) -> int | None:
    found = re.fullmatch(r"\D*([0-9]{1,4})\D*", week_cells(json.loads(columns))["week"])
    return int(found[1]) if found else None
