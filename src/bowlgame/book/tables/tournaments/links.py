"""What other parts of the book need of tournaments. It is quick to load."""

import json
from typing import NamedTuple

from bowlgame.book.storage.store import Book


class StoredTournament(NamedTuple):
    id: int
    name: str
    date: str | None
    is_removed: bool


class StageLink(NamedTuple):
    """A match at the lane that is a game of a tournament."""

    match: int
    tournament: int
    stage: int
    round: int
    game: int


def all_tournaments(book: Book) -> list[StoredTournament]:
    """The newest first."""
    rows = book.all("SELECT id, definition, removed FROM tournaments ORDER BY id DESC")
    return [
        StoredTournament(number, own["name"], own.get("date"), bool(removed))
        for number, text, removed in rows
        for own in [json.loads(text)]
    ]


def has_tournaments(book: Book) -> bool:
    return bool(book.one("SELECT 1 FROM tournaments"))


def stage_link_of(book: Book, match: int) -> StageLink | None:
    row = book.find("tournament_matches", {"match": match})
    return StageLink(**row) if row else None


def tournament_state(book: Book, number: int) -> tuple[object, ...]:
    """It is quick, and changes with everything that the tournament's standings follow from."""
    parts = (
        f"(SELECT total(length({table}.history)) FROM {table}"
        " JOIN entrants ON id = entrant WHERE tournament = ?1)"
        for table in ("entrant_members", "entrant_scores", "entrant_rounds")
    )
    with book.reading():
        row = book.one(
            f"SELECT (SELECT history FROM tournaments WHERE id = ?1), {', '.join(parts)},"
            " (SELECT total(length(history)) FROM entrants WHERE tournament = ?1),"
            " (SELECT total(length(history)) FROM players),"
            " (SELECT group_concat(printf('%d %d %d', games.id, total, items.void))"
            "  FROM tournament_matches JOIN games ON item = match"
            "  JOIN items ON items.id = match WHERE tournament = ?1)",
            number,
        )
    return *row, book.value("PRAGMA schema_version")
