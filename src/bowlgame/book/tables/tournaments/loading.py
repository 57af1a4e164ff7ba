"""Loading a tournament, with its games from the lane."""

import json
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import LAST_ID
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.tournaments.links import StageLink
from bowlgame.bowlexception import BowlNotFound
from bowlgame.engine.lanes import lanes_of
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.model.result import Result
from bowlgame.tournament.event import Event, read_event
from bowlgame.tournament.record import Entrant, Member, Record, Score, Spot

Cell = tuple[Spot, int, int]
"""A spot, a game and a member."""

_OF_ONE = "JOIN entrants ON entrants.id = entrant WHERE tournament = ? AND NOT entrants.removed"


class LaneScore(NamedTuple):
    score: Score
    result: Result


class Tournament(NamedTuple):
    id: int
    is_removed: bool
    record: Record
    removed: dict[str, Entrant]
    at_lane: dict[Cell, LaneScore]
    """The latest of each cell, whether or not a score was written over it."""
    earlier: dict[Cell, list[int]]
    """The pins that a cell has had before."""
    running: list[tuple[StageLink, set[str]]]
    """The open matches, each with its entrants."""

    def running_cells(self) -> set[Cell]:
        cells = (
            (Spot(key, link.stage, link.round), link.game, member)
            for link, keys in self.running
            for key in keys
            for member in range(self.record.event.size)
        )
        return {cell for cell in cells if cell not in self.at_lane}

    def set_aside(self, stage: int) -> dict[Spot, list[int]]:
        """What those had last who have no scores there any more."""
        found = defaultdict(list)
        for (spot, _, _), pins in sorted(self.earlier.items()):
            if spot.stage == stage and spot not in self.record.sheets:
                found[spot].append(pins[-1])
        return found


def load_event(book: Book, number: int) -> tuple[Event, bool]:
    """With whether it is removed."""
    if not (row := book.find("tournaments", {"id": min(number, LAST_ID)})):
        raise BowlNotFound(Text("tournament.none-such", name=number))
    return read_event(json.loads(row["definition"])), bool(row["removed"])


def load_tournament(book: Book, number: int) -> Tournament:
    with book.reading():
        event, is_removed = load_event(book, number)
        entrants, removed = _entrants(book, number)
        owners = {
            m.person.id: (e.key, at) for e in entrants.values() for at, m in enumerate(e.members)
        }
        at_lane = dict(_lane_scores(book, number, owners))
        written = book.all(f"SELECT key, entrant_scores.* FROM entrant_scores {_OF_ONE}", number)
        rounds = book.all(
            f"SELECT key, stage, round, opponent, roll_off FROM entrant_rounds {_OF_ONE}", number
        )
        running = list(_running(book, number, owners))
    scores: dict[Cell, Score | None] = {cell: own.score for cell, own in at_lane.items()}
    earlier = {}
    for key, _, stage, round_, game, member, pins, clearing, misses, before, is_off, _ in written:
        cell = Spot(key, stage, round_), game, member
        if not is_off:
            scores[cell] = None if pins is None else Score(pins, clearing, misses)
        if before:
            earlier[cell] = list(map(int, before.split()))
    sheets = defaultdict[Spot, dict[tuple[int, int], Score]](dict)
    for (spot, game, member), score in scores.items():
        if score:
            sheets[spot][game, member] = score
    opponents = {Spot(*spot): other for *spot, other, _ in rounds if other in entrants}
    roll_offs = {Spot(*spot): tuple(map(int, own.split())) for *spot, _, own in rounds if own}
    record = Record(event, entrants, dict(sheets), opponents, roll_offs)
    return Tournament(number, is_removed, record, removed, at_lane, earlier, running)


def _entrants(book: Book, number: int) -> tuple[dict[str, Entrant], dict[str, Entrant]]:
    """Those who count, and those who were removed."""
    members = defaultdict(list)
    for entrant, average, *person in book.all(
        "SELECT entrant, average, player, name, name FROM entrant_members"
        " JOIN entrants ON entrants.id = entrant JOIN players ON players.id = player"
        " WHERE tournament = ? ORDER BY number",
        number,
    ):
        members[entrant].append(Member(Person(*person), average and Fraction(average)))
    found: tuple[dict[str, Entrant], dict[str, Entrant]] = {}, {}
    for row in book.all("SELECT * FROM entrants WHERE tournament = ? ORDER BY id", number):
        values = {key: row[key] for key in Entrant._fields if key != "members"}
        values |= {"seats": tuple(map(int, row["seats"].split())), "in_pot": bool(row["in_pot"])}
        found[bool(row["removed"])][row["key"]] = Entrant(members=(*members[row["id"]],), **values)
    return found


def _links(book: Book, number: int, condition: str) -> list[StageLink]:
    sql = (
        "SELECT tournament_matches.* FROM tournament_matches JOIN items ON items.id = match"
        f" JOIN matches ON matches.id = match WHERE tournament = ? AND {condition} ORDER BY match"
    )
    return [StageLink(*row) for row in book.all(sql, number)]


def _lane_scores(
    book: Book, number: int, owners: dict[int | None, tuple[str, int]]
) -> Iterator[tuple[Cell, LaneScore]]:
    for link in _links(book, number, "NOT void"):
        for game in (game for game in stored_games(book, link.match) if game.row.player in owners):
            key, member = owners[game.row.player]
            yield (
                (Spot(key, link.stage, link.round), link.game, member),
                LaneScore(_score(game), game),
            )


def _score(game: Result) -> Score:
    rules = game.variant.rules
    if not (rules.volle_shots and (lanes := lanes_of(rules, game.played().moves))):
        return Score(game.row.total)
    _, clearing, misses = map(sum, zip(*lanes, strict=True))
    return Score(game.row.total, clearing, misses)


def _running(
    book: Book, number: int, owners: dict[int | None, tuple[str, int]]
) -> Iterator[tuple[StageLink, set[str]]]:
    for link in _links(book, number, "NOT void AND NOT over"):
        people = book.all("SELECT player FROM match_players WHERE match = ?", link.match)
        yield link, {owners[person][0] for (person,) in people if person in owners}
