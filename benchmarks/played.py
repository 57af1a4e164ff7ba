"""Books of played matches with their logs, for the benchmarks that need a large one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from measure import random_games

from bowlgame.book.storage.opening import change_book
from bowlgame.book.tables.matches import enter, start_match
from bowlgame.match.lineup import make_lineup
from bowlgame.rules.specified import TENPIN

DISTINCT_MATCHES = 500
OF_A_MATCH = {"items": "id", "matches": "id", "games": "item"} | dict.fromkeys(
    ("entries", "sides", "match_players"), "match"
)


def fill(path: Path, games: int) -> Path:
    """Plays 500 matches of four among 40 players, and repeats them."""
    unplayed = iter(random_games(4 * DISTINCT_MATCHES))
    with change_book(str(path), print) as book, book.writing():
        for number in range(DISTINCT_MATCHES):
            shots = {f"Player {(4 * number + at) % 40}": next(unplayed) for at in range(4)}
            lineup = make_lineup(TENPIN.rules, list(shots), None, False, None)
            match = start_match(book, TENPIN, *lineup, date=f"2025-01-{number % 28 + 1:02}")
            while not match.is_over:
                match = enter(book, match.id, shots[match.log.next_name()].pop(0), None)
    with closing(sqlite3.connect(path)) as db, db:
        for offset in range(DISTINCT_MATCHES, games // 4, DISTINCT_MATCHES):
            for table, owner in OF_A_MATCH.items():
                changed = {"id": "NULL", "uid": f"uid || {offset}", owner: f"{owner} + {offset}"}
                names = (row[1] for row in db.execute(f"PRAGMA table_info({table})").fetchall())
                values = ", ".join(changed.get(name, name) for name in names)
                first = f"{table} WHERE {owner} <= {DISTINCT_MATCHES}"
                db.execute(f"INSERT INTO {table} SELECT {values} FROM {first}")
    return path
