"""Looking into a book's file, and spoiling it, without bowlgame."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def logged(path, match):
    return [
        text
        for (text,) in sql(
            path, f"SELECT text FROM entries WHERE match = {match} ORDER BY revision"
        )
    ]


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def cut_off_a_commit(path):
    """Leaves the file half written, and a journal that takes it back."""
    script = f"""
import os, sqlite3
db = sqlite3.connect({str(path)!r}, isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE items SET void = 1;"
    "UPDATE sides SET score = 0; CREATE TABLE big AS SELECT zeroblob(300000);")
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert Path(f"{path}-journal").stat().st_size


def games_by_player(cli):
    return {row["player"]: row["games"] for row in cli("stats --json").json["players"]}
