"""Bringing a JSON export back: into an empty book whole, into another as far as it is new."""

import json
import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import Any

from bowlgame.book.evenings import MOST_CENTS, PRICES
from bowlgame.book.export import FORMAT, table_names
from bowlgame.book.importing import Outcome
from bowlgame.book.matches import load_match
from bowlgame.book.migrate import MIGRATIONS, memory_book, migrate
from bowlgame.book.players import find_player
from bowlgame.book.store import Book
from bowlgame.book.variants import house_rules, stored_variant
from bowlgame.bowlexception import BowlFileError
from bowlgame.locale import Text
from bowlgame.text import decode, name_key

_LARGEST_NUMBER = 10**12


def read_export(file: str, data: bytes) -> Book:
    """The export as a book in memory, checked and migrated."""
    try:
        export = json.loads(decode(data))
        if (
            export["format"] != FORMAT
            or type(export["version"]) is not int
            or export["version"] < 1
        ):
            raise ValueError("format")
        if export["version"] > len(MIGRATIONS):
            raise BowlFileError(
                Text("book.newer", version=export["version"], known=len(MIGRATIONS))
            )
        book = memory_book(Path(file), export["version"])
        _fill(book, export["tables"])
        migrate(book)
        _check(book)
    except (ValueError, LookupError, TypeError, RecursionError, sqlite3.Error) as error:
        raise BowlFileError(Text("book.bad-export", detail=str(error))) from None
    return book


def _fill(book: Book, tables: Any) -> None:
    if set(tables) != set(table_names(book)):
        raise ValueError("tables")
    for table in table_names(book):
        columns = book.all(f"PRAGMA table_info({table})")
        for row in tables[table]:
            if table == "players" and isinstance(row["name"], str):
                row["key"] = name_key(row["name"])
            for column in columns:
                value, kind = row[column["name"]], int if column["type"] == "INTEGER" else str
                is_huge = isinstance(value, int) and abs(value) > _LARGEST_NUMBER
                if (value is not None and type(value) is not kind) or is_huge:
                    raise ValueError(f"{table}.{column['name']}")
            book.insert(table, {column["name"]: row[column["name"]] for column in columns})


def _check(book: Book) -> None:
    """Whatever gets into a book must show without an error afterwards."""
    house_rules(book)
    for row in book.all("SELECT DISTINCT game, options FROM games"):
        stored_variant(*row)
    for row in book.all(
        "SELECT date FROM evenings UNION SELECT date FROM games WHERE date NOT NULL"
    ):
        _require(date.fromisoformat(row[0]).isoformat() == row[0], "date")
    for row in book.all("SELECT * FROM evenings"):
        _require(all(0 <= row[name] <= MOST_CENTS for name in PRICES), "prices")
    for row in book.all("SELECT id, created FROM items"):
        _require(row["id"] > 0 and bool(datetime.fromisoformat(row["created"])), "items")
    for row in book.all("SELECT * FROM players"):
        _require(row["id"] > 0 and bool(row["key"]), "players")
    for row in book.all("SELECT id, rules_version FROM matches"):
        match = load_match(book, row["id"])
        members = sorted(member for result in match.results for member in result.members)
        is_whole = bool(members) and members[0] >= 0 and members[-1] < len(match.names)
        is_current = row["rules_version"] == match.variant.rules.version
        _require(is_whole and bool(match.log or not is_current), f"match {match.id}")


def _require(truth: bool, what: str) -> None:
    if not truth:
        raise ValueError(what)


def restore(book: Book, export: Book, outcome: Outcome) -> None:
    """Counts matches and imports. Numbers are kept where they are free."""

    def copy(table: str, row: sqlite3.Row, verb: str = "INSERT", **changes: object) -> int:
        values = dict(row) | changes
        if "id" in values and "id" not in changes:
            taken = book.one(f"SELECT 1 FROM {table} WHERE id = ?", values["id"])
            values["id"] = None if taken else values["id"]
        return book.insert(table, values, verb)

    def rows(table: str, column: str = "1", value: object = 1) -> list[sqlite3.Row]:
        return export.all(f"SELECT * FROM {table} WHERE {column} = ? ORDER BY 1, 2", value)

    def copy_item(item: sqlite3.Row) -> None:
        is_taken = book.one("SELECT 1 FROM items WHERE request_id = ?", item["request_id"])
        number = copy("items", item, request_id=None if is_taken else item["request_id"])
        for row in rows("matches", "id", item["id"]):
            copy("matches", row, id=number, evening=evenings[row["evening"]])
        for table in ("entries", "sides"):
            for row in rows(table, "match", item["id"]):
                copy(table, row, match=number)
        for row in rows("match_players", "match", item["id"]):
            copy("match_players", row, match=number, player=players[row["player"]])
        for row in rows("games", "item", item["id"]):
            game = copy("games", row, item=number, player=players.get(row["player"]))
            for thrower in rows("throwers", "game", row["id"]):
                copy("throwers", thrower, game=game, player=players[thrower["player"]])

    with closing(export.db):
        players = {
            row["id"]: find_player(book, row["name"], also_former=True) or copy("players", row)
            for row in rows("players")
        }
        evenings = {
            row["id"]: book.value("SELECT id FROM evenings WHERE date = ?", row["date"])
            or copy("evenings", row)
            for row in rows("evenings")
        }
        for row in rows("former_names"):
            copy("former_names", row, "INSERT OR IGNORE", player=players[row["player"]])
        for row in rows("house_rules"):
            copy("house_rules", row, "INSERT OR IGNORE")
        for item in rows("items"):
            own = book.value("SELECT id FROM items WHERE uid = ?", item["uid"])
            if own is None:
                copy_item(item)
                outcome.added += 1
            elif _entries(book, own) == _entries(export, item["id"]):
                outcome.unchanged += 1
            else:
                outcome.conflicts.append(Text("book.match-conflict", file=str(export.path), id=own))


def _entries(book: Book, match: int) -> list[tuple[Any, ...]]:
    sql = (
        "SELECT at, kind, thrower, seat, turn, text FROM entries WHERE match = ? ORDER BY revision"
    )
    return list(map(tuple, book.all(sql, match)))
