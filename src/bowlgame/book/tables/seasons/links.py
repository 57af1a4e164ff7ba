"""The matches at the lane that belong to a season. This is all that a match's page needs of it."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book


class Link(NamedTuple):
    match: int
    season: int
    week: int
    game: int
    """Which of the night's, from 0."""
    home: int | None
    guests: int | None
    round: int = 0


def has_seasons(book: Book) -> bool:
    return bool(book.one("SELECT 1 FROM seasons"))


def link_of(book: Book, match: int) -> Link | None:
    row = book.find("fixture_matches", {"match": match})
    return Link(**row) if row else None


def keep_link(book: Book, link: Link) -> None:
    book.insert("fixture_matches", link._asdict())


def season_state(book: Book, season: int) -> tuple[object, ...]:
    """It is quick, and changes with everything that the season's standings follow from."""
    with book.reading():
        row = book.one(
            "SELECT (SELECT max(id) FROM season_versions),"
            " (SELECT total(length(history)) FROM teams WHERE season = ?1),"
            " (SELECT total(length(history)) FROM players),"
            " (SELECT group_concat(printf('%d %d %d', match, revision * over, void))"
            "  FROM fixture_matches JOIN matches ON matches.id = match"
            "  JOIN items ON items.id = match WHERE season = ?1)",
            season,
        )
    return *row, book.value("PRAGMA schema_version")


def tv_state(book: Book, season: int) -> tuple[object, ...]:
    """A single match's TV also follows each shot."""
    shots = book.value(
        "SELECT total(revision) FROM fixture_matches JOIN matches ON matches.id = match"
        " JOIN seasons ON seasons.id = season WHERE season = ? AND is_single",
        season,
    )
    return *season_state(book, season), shots
