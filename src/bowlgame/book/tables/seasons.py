"""Seasons in the book. Every change is a new version, so an earlier one can be put back."""

import json
import uuid
from collections.abc import Mapping
from datetime import UTC
from typing import Any, NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import LAST_ID
from bowlgame.bowlexception import BowlNotFound
from bowlgame.files.league.grid import Grid
from bowlgame.league.season import Season, read_season
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.values.clock import now


class StoredSeason(NamedTuple):
    id: int
    is_single: bool
    is_removed: bool
    definition: dict[str, Any]
    """As a season's file holds it."""

    def season(self) -> Season:
        return read_season(self.definition)


class Version(NamedTuple):
    id: int
    at: str
    week: int
    home: str
    content: dict[str, Any]

    def grid(self) -> Grid:
        return Grid(self.week, tuple(self.content["teams"]), self.content["cells"])


class Link(NamedTuple):
    match: int
    season: int
    week: int
    home: str
    game: int
    names: list[str]


def all_seasons(book: Book) -> list[StoredSeason]:
    """The newest first."""
    return [
        load_season(book, number)
        for (number,) in book.all("SELECT id FROM seasons ORDER BY 1 DESC")
    ]


def has_seasons(book: Book) -> bool:
    return bool(book.one("SELECT 1 FROM seasons"))


def load_season(book: Book, number: int) -> StoredSeason:
    row = book.one("SELECT is_single FROM seasons WHERE id = ?", min(number, LAST_ID))
    if not row:
        raise BowlNotFound(Text("league.no-season", name=number))
    content = versions(book, number, 0)[-1].content
    return StoredSeason(number, bool(row[0]), bool(content["removed"]), content["definition"])


def season_named(book: Book, name: str) -> StoredSeason | None:
    named = (s for s in all_seasons(book) if name_key(s.definition["name"]) == name_key(name))
    return min(named, key=lambda stored: stored.is_removed, default=None)


def new_season(
    book: Book, definition: Mapping[str, Any], uid: str | None = None, is_single: bool = False
) -> int:
    number: int | None = book.value("SELECT id FROM seasons WHERE uid = ?", uid)
    if number is None:
        number = book.insert("seasons", {"uid": uid or str(uuid.uuid4()), "is_single": is_single})
        define(book, number, definition)
    return number


def define(book: Book, season: int, definition: Mapping[str, Any], removed: bool = False) -> None:
    keep_version(book, season, 0, "", {"definition": definition, "removed": removed})


def grids_of(book: Book, season: int) -> list[Grid]:
    """The newest version of each fixture that has any cell."""
    newest = {(each.week, each.home): each for each in versions(book, season) if each.week}
    return [each.grid() for each in newest.values() if each.content["cells"]]


def keep_grid(book: Book, season: int, grid: Grid) -> bool:
    cells = {key: text for key, text in grid.cells.items() if text}
    return keep_version(
        book, season, grid.week, grid.teams[0], {"teams": list(grid.teams), "cells": cells}
    )


def keep_version(book: Book, season: int, week: int, home: str, content: Mapping[str, Any]) -> bool:
    """Whether it differs from the one before."""
    earlier = [each for each in versions(book, season, week) if each.home == home]
    text = json.dumps(content, ensure_ascii=False)
    if earlier and earlier[-1].content == json.loads(text):
        return False
    # Never before the one that it replaces, whatever the clock says.
    at = max([now().astimezone(UTC).isoformat(timespec="seconds"), *(each.at for each in earlier)])
    row = {"uid": str(uuid.uuid4()), "season": season, "at": at, "week": week, "home": home}
    book.insert("season_versions", row | {"content": text})
    return True


def versions(book: Book, season: int, week: int | None = None) -> list[Version]:
    """The oldest first."""
    rows = book.all(
        "SELECT id, at, week, home, content FROM season_versions"
        " WHERE season = ? AND week BETWEEN ? AND ? ORDER BY at, id",
        season,
        *((0, LAST_ID) if week is None else (week, week)),
    )
    return [
        Version(number, at, own, home, json.loads(text)) for number, at, own, home, text in rows
    ]


def links_of(book: Book, season: int) -> list[Link]:
    """Without those of void matches."""
    return _links(book, "season = ? AND NOT (SELECT void FROM items WHERE id = match)", season)


def link_of(book: Book, match: int) -> Link | None:
    return next(iter(_links(book, "match = ?", match)), None)


def keep_link(book: Book, link: Link) -> None:
    book.insert("fixture_matches", link._asdict() | {"names": json.dumps(link.names)}, "REPLACE")


def _links(book: Book, condition: str, value: int) -> list[Link]:
    sql = f"SELECT {', '.join(Link._fields)} FROM fixture_matches WHERE {condition} ORDER BY match"
    return [Link(**dict(row) | {"names": json.loads(row["names"])}) for row in book.all(sql, value)]
