"""The book as CSV for a spreadsheet, and as JSON that holds all of it."""

import json
from typing import Any

from bowlgame.book.results import stored_games
from bowlgame.book.store import Book
from bowlgame.book.variants import stored_variant
from bowlgame.describe import spell_option
from bowlgame.files.spreadsheet import csv_line

FORMAT = "bowlgame-scorebook"
_TITLES = ("date", "player", "game", "options", "shots", "total", "id", "throwers")


def csv_export(book: Book, lang: str) -> str:
    """The complete games. A German spreadsheet wants semicolons, and any wants the BOM."""
    separator = ";" if lang == "de" else ","
    games = stored_games(book)
    lines = ["\ufeff" + csv_line(_TITLES, separator)]
    for item, row, name, throwers in games:
        options = stored_variant(row.game, row.options).options
        settings = " ".join(f"{option}={spell_option(value)}" for option, value in options.items())
        by = json.dumps(throwers, ensure_ascii=False) if throwers else None
        values = row.date, name, row.game, settings, row.entries, row.total, item, by
        lines.append(csv_line(values, separator))
    return "".join(lines)


def table_names(book: Book) -> list[str]:
    """In the order of their creation, in which none refers to a later one."""
    rows = book.all("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
    return [row["name"] for row in rows if not row["name"].startswith("sqlite_")]


def json_export(book: Book) -> dict[str, Any]:
    with book.reading():
        tables = {
            table: [dict(row) for row in book.all(f"SELECT * FROM {table} ORDER BY 1, 2")]
            for table in table_names(book)
        }
        return {"format": FORMAT, "version": book.value("PRAGMA user_version"), "tables": tables}
