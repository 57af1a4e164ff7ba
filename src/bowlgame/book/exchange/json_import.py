"""Reading a JSON export, and refusing one that is not whole."""

import json
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Any

from bowlgame.book.exchange.export import FORMAT
from bowlgame.book.exchange.json_walker import JsonWalker
from bowlgame.book.storage.migrate import MIGRATIONS, migrate
from bowlgame.book.storage.schema import Table, tables_of
from bowlgame.book.storage.store import Book, temporary_book
from bowlgame.book.tables.house_games import house_rules
from bowlgame.book.tables.match_results import keep_results
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons.records import load_record
from bowlgame.book.tables.seasons.teams import find_team
from bowlgame.book.tables.seasons.versions import all_seasons, versions
from bowlgame.book.tables.tournaments.loading import load_tournament
from bowlgame.book.tables.years import closed_years
from bowlgame.bowlexception import BowlFileError
from bowlgame.club.terms import price_key, read_setting
from bowlgame.league.checks import read_week
from bowlgame.limits import (
    MOST_CASH_CENTS,
    MOST_CENTS,
    MOST_REENTRIES,
    MOST_ROUNDS,
    MOST_SIDE_BRACKETS,
    MOST_TIMES_FINED,
    MOST_WEEKS,
)
from bowlgame.locale import Text
from bowlgame.match.lineup import spellings_of
from bowlgame.model.result import Correction
from bowlgame.rules.choose import with_house_name
from bowlgame.rules.stored import OTHER_GAME, stored_variant
from bowlgame.text import name_key, shortened
from bowlgame.tournament.play import Play
from bowlgame.tournament.purse import Purse
from bowlgame.values.dates import FIRST_YEAR, LAST_YEAR

_LARGEST_NUMBER = 10**12


def read_export(file: str, texts: Callable[[], Iterator[str]]) -> Book:
    """The export as a temporary book, checked and migrated. `texts` gives it in pieces, anew."""
    try:
        version = _version(JsonWalker(texts()))
        if version > len(MIGRATIONS):
            raise BowlFileError(Text("book.newer", version=version, known=len(MIGRATIONS)))
        migrate(book := temporary_book(Path(file)), version)
        _fill(book, JsonWalker(texts()))
        migrate(book)
        _check(book)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        ZeroDivisionError,
        sqlite3.Error,
    ) as error:
        raise BowlFileError(Text("book.bad-export", detail=str(error))) from None
    return book


def _version(export: JsonWalker) -> int:
    """It stands before the tables, unless some program has sorted the keys."""
    head = {}
    for key in export.each_key():
        if key == "tables":
            deque(_rows(export), maxlen=0)
        else:
            head[key] = export.value()
        if head.keys() >= {"format", "version"}:
            break
    version = head["version"]
    _require(head["format"] == FORMAT and type(version) is int and version > 0, "format")
    return int(version)


def _rows(export: JsonWalker) -> Iterator[tuple[str, int, Any]]:
    """With their table and their number. Number 0 only says that the table begins."""
    for name in export.each_key():
        yield name, 0, None
        yield from ((name, number, row) for number, row in enumerate(export.each_value(), 1))


def _fill(book: Book, export: JsonWalker) -> None:
    tables = {table.name: table for table in tables_of(book)}
    missing = set(tables)
    book.run("PRAGMA foreign_keys = OFF")  # the tables may come in any order
    with book.writing():
        for key in export.each_key():
            if key != "tables":
                export.value()
                continue
            for name, number, row in _rows(export):
                if number:
                    _insert(book, tables[name], f"{name} {number}", row)
                else:
                    _require(name in missing, name)
                    missing.remove(name)
    _require(not missing, min(missing, default=""))
    _require(not export.next_sign(), "Extra data")
    if orphan := book.one("PRAGMA foreign_key_check"):
        raise ValueError(f"{orphan['table']} → {orphan['parent']}")


def _insert(book: Book, table: Table, place: str, row: Any) -> None:
    _require(isinstance(row, dict) and row.keys() == table.types.keys(), place)
    for column, value in row.items():
        is_huge = isinstance(value, int) and abs(value) > _LARGEST_NUMBER
        if value is not None and (type(value) is not table.types[column] or is_huge):
            raise ValueError(f"{place}: {column}")
    try:
        book.insert(table.name, row)
    except (sqlite3.Error, ValueError) as error:
        raise ValueError(f"{place}: {error}") from None


def _check(book: Book) -> None:
    """Whatever gets into a book must show without an error afterwards."""
    for variant in house_rules(book) + house_rules(book, removed=True):
        _require(bool(with_house_name(variant, variant.house_name).house_name), "house_rules")
    for row in book.all("SELECT DISTINCT game, options FROM games"):
        stored_variant(*row)
    for row in book.all(
        "SELECT date FROM evenings UNION SELECT date FROM games WHERE date NOT NULL"
    ):
        _require(_is_date(row[0]), "date")
    _check_club(book)
    _check_seasons(book)
    _check_tournaments(book)
    for row in book.all("SELECT id, created FROM items"):
        _require(row["id"] > 0 and bool(datetime.fromisoformat(row["created"])), "items")
    for row in book.all("SELECT * FROM players"):
        is_fit = row["id"] > 0 and _is_name(row["name"]) and _is_name(row["short_name"] or "-")
        _require(is_fit, f"players: {shortened(row['name'])}")
        book.run("UPDATE players SET key = ? WHERE id = ?", name_key(row["name"]), row["id"])
    for (columns,) in book.all("SELECT DISTINCT columns FROM games"):
        cells = json.loads(columns)
        _require(isinstance(cells, dict) and all(type(c) is str for c in cells.values()), "columns")
    for (original,) in book.all("SELECT original FROM games WHERE original NOT NULL"):
        name, day, entries, total = Correction(**json.loads(original))
        is_fit = name in (None, next(spellings_of(name or ""))) and _is_date(day or "2000-01-01")
        _require(is_fit and type(entries) is str and type(total) is int, "games: original")
    _require(not book.one("SELECT 1 FROM games WHERE number < 0"), "games: number")
    for (number,) in book.all("SELECT id FROM matches"):
        _require(_follows_from_its_log(book, number), f"match {number}")


def _check_club(book: Book) -> None:
    for table in ("prices", "settings", "memberships", "lines"):
        _require(all(_is_date(day) for (day,) in book.all(f"SELECT date FROM {table}")), table)
    for key, name, cents in book.all("SELECT key, name, cents FROM prices"):
        _require(0 <= cents <= MOST_CENTS and price_key(name) == key, "prices")
    for key, value in book.all("SELECT key, value FROM settings"):
        _require(read_setting(key, value) == (key, value), "settings")
    for cents, times in book.all("SELECT cents, times FROM lines"):
        _require(abs(cents) <= MOST_CASH_CENTS and 0 < times <= MOST_TIMES_FINED, "lines")
    _require(not book.one("SELECT 1 FROM lines WHERE id < 1 OR kind = 'fine' AND cents"), "lines")
    _require(
        not book.one("SELECT 1 FROM lines WHERE week NOT BETWEEN 0 AND ?", MOST_WEEKS), "lines"
    )
    _require(all(FIRST_YEAR <= year <= LAST_YEAR for year in closed_years(book)), "closed_years")


def _check_seasons(book: Book) -> None:
    """What does not fit in a season is shown on its page. It only has to be readable."""
    for team, name in book.all("SELECT id, name FROM teams"):
        _require(team > 0 and _is_name(name), "teams")
        book.update("teams", {"id": team}, {"key": name_key(name)})
    for stored in all_seasons(book):
        for version in versions(book, stored.id):
            _require(version.id > 0 and bool(datetime.fromisoformat(version.at)), "season_versions")
            if version.week:
                home = find_team(book, stored.id, version.recap().teams[0])
                _require(read_week(version.week) > 0 and home == version.home, "season_versions")
                _require(0 <= version.slot.round < MOST_ROUNDS, "season_versions")
            else:
                version.content.season()
        load_record(book, stored.id)
    for week, *counts in book.all("SELECT week, round, game FROM fixture_matches"):
        _require(read_week(week) > 0 and min(counts) >= 0, "fixture_matches")


def _check_tournaments(book: Book) -> None:
    for table, fits in (
        ("tournaments", "id > 0"),
        ("entrants", f"key != '' AND reentries BETWEEN 0 AND {MOST_REENTRIES}"),
        ("entrants", f"brackets BETWEEN 0 AND {MOST_SIDE_BRACKETS} AND seats NOT LIKE '%-%'"),
        ("entrants", "id IN (SELECT entrant FROM entrant_members)"),
        ("entrant_members", "average IS NULL OR average NOT GLOB '*[^0-9/]*'"),
        ("entrant_scores", "min(stage, round, game, member, coalesce(pins, 0)) >= 0"),
        ("entrant_rounds", "stage >= 0 AND (round >= 0 OR opponent = '')"),
        ("tournament_matches", "min(stage, round, game) >= 0"),
    ):
        _require(not book.one(f"SELECT 1 FROM {table} WHERE NOT ({fits})"), table)
    for (number,) in book.all("SELECT id FROM tournaments"):
        Purse(Play(load_tournament(book, number).record))


def _follows_from_its_log(book: Book, number: int) -> bool:
    """Whether scoring the match again changes nothing that is stored of it."""

    def stored() -> list[object]:
        tables = ("sides", "match_players")
        rows = [book.all(f"SELECT * FROM {table} WHERE match = ?", number) for table in tables]
        return [*rows, *stored_games(book, number)]

    match, before = load_match(book, number), stored()
    if match.typed:
        players = [(player,) for player in range(len(match.names))]
        is_titled = bool(match.variant.house_name) or match.variant.id != OTHER_GAME.id
        return match.is_over and is_titled and [r.members for r in match.results] == players != []
    if not match.log:
        return False
    keep_results(book, number, match.date, match.log)
    return stored() == before


def _is_name(name: str) -> bool:
    return name == next(spellings_of(name))


def _is_date(text: str) -> bool:
    return date.fromisoformat(text).isoformat() == text


def _require(truth: bool, what: str) -> None:
    if not truth:
        raise ValueError(what)
