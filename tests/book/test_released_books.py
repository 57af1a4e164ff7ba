"""Stored books and the demo give what their release gave for them.

A file such as `pinned-1.1.json` is that release's output for each command line. It is never
written again.
"""

import json
import re
import shutil
import subprocess
import sys
from datetime import datetime
from itertools import count

import pytest

from bowlgame.app.commands import perform
from bowlgame.app.demo import fill_with_demo
from bowlgame.app.seasons.setup import PutBack, earlier_versions
from bowlgame.book.storage.opening import change_book
from bowlgame.values import clock
from tests.book.tools import DATA, sql

PINNED = json.loads((DATA / "pinned-1.1.json").read_text(encoding="utf-8"))
SOURCES = [f"{book}.{kind}" for book in PINNED if book != "demo" for kind in ("sqlite", "json")]


@pytest.fixture(autouse=True)
def on_the_day_of_pinning(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime(2026, 12, 27, 20).astimezone())


def as_figures(output):
    """Since then, highs have got places, substitutes stand apart, and the demo has dates."""
    before, highs, after = re.fullmatch(
        r"(.*?)(?:Season highs\n(.*?)\n\n(.*))?", output, re.DOTALL
    ).groups("")
    rosters = re.sub(r" \(substitute\)|─", "", after)
    after = "".join(sorted(" ".join(line.split()) for line in rosters.splitlines()))
    best = re.findall(r"^\w.* (\d+)$", highs, re.MULTILINE)
    return (
        re.sub(
            r"(?<=^Week 7) · .*|(?:(?<=Gast)|(?<=Süd)) · Week 1"
            r'|, "date": "[^"]*"(?=}, {"week|}]}$)',
            "",
            before,
            flags=re.M,
        )
        + " ".join(sorted(best))
        + after
    )


def assert_as_pinned(cli, book):
    """A league's games have joined the export, and the count of other games below statistics."""
    for line, output in PINNED[book].items():
        output = as_figures(output.partition("Left out")[0])
        now = as_figures(cli(*line.split("|")).out)
        assert now[: len(output) if line.startswith(("stats", "book|export")) else None] == output


@pytest.mark.parametrize("source", SOURCES)
def test_a_stored_book_and_its_new_export(cli, book_path, tmp_path, monkeypatch, source):
    book, kind = source.split(".")
    if kind == "sqlite":
        shutil.copy(DATA / source, book_path)
    else:
        assert cli("book", "import", DATA / source).code == 0
    assert_as_pinned(cli, book)
    export = cli("book export --json").out
    monkeypatch.setenv("BOWLGAME_BOOK", str(tmp_path / "other.sqlite"))
    assert cli("book import -", stdin=export).code == 0
    assert_as_pinned(cli, book)


def test_the_demo(cli, book_path):
    with change_book(str(book_path), print) as book:
        fill_with_demo(book, "de")
    assert_as_pinned(cli, "demo")


def games_and_pins(cli, *flags):
    players = cli("stats", "--json", *flags).json["players"]
    return {row["player"]: (row["games"], row["pins"]) for row in players}


def test_a_leagues_games_are_in_the_statistics_as_its_rosters_counted_them(cli, book_path):
    """Week 1 of the Owls and Foxes was also imported as games. Winter has games from the lane."""
    shutil.copy(DATA / "league-v2.sqlite", book_path)
    assert games_and_pins(cli) == {
        "Ada": (6, 1089),
        "Pat": (6, 825),
        "Pat (Foxes)": (4, 639),
        "Sue": (6, 642),
    }
    assert games_and_pins(cli, "--set=frames=2") == {
        "Ada": (5, 83),
        "Ada (Blues)": (4, 78),
        "Bo": (5 - 2, 71 - 30),  # less what was carried over
        "Diana": (3, 55),
        "Eve": (4, 64),
        "Fay": (2, 38),
        "Gus": (2, 34),
    }


def test_earlier_versions_are_kept_and_the_first_is_put_back(cli, book_path):
    shutil.copy(DATA / "league-v2.sqlite", book_path)
    uids = sql(book_path, "SELECT uid, at, week FROM season_versions ORDER BY uid")
    with change_book(str(book_path), print) as book:
        assert sql(book_path, "SELECT uid, at, week FROM season_versions ORDER BY uid") == uids
        first = next(v for v in earlier_versions(book, 2, 2) if v.title.startswith("Limes – "))
        perform(book, PutBack(2, first.id))
    fixtures = cli("league table Winter --week 2 --json").json["fixtures"]
    (limes,) = (f["sides"][0] for f in fixtures if f["week"] == 2 and f["sides"][1:])
    assert [player["scores"] for player in limes["players"]] == [[9, None], [26, None]]


def test_a_migration_that_is_killed_at_any_statement_leaves_the_old_book(cli, book_path):
    script = """
import os, sys
from bowlgame.book.storage import store
from bowlgame.cli.main import main
left, connect = int(sys.argv[1]), store.sqlite3.connect
def count(statement):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), 9)
def traced(*args, **more):
    connection = connect(*args, **more)
    connection.set_trace_callback(count)
    return connection
store.sqlite3.connect = traced
main(["club", "pay", "Ada", "1", "--date", "2026-06-01"])
"""
    shutil.copy(DATA / "league-v2.sqlite", book_path)
    formats = []
    for statements in count(30, 61):
        if not subprocess.run([sys.executable, "-c", script, str(statements)]).returncode:
            break
        formats += sql(book_path, "PRAGMA user_version")
        line = "league|table|Winter|--json"
        assert cli(*line.split("|")).out == PINNED["league-v2"][line]
    assert formats.count((2,)) >= 10
    assert cli("club cash Ada --json").json["paid"] in (800, 900)  # if killed after its commit


@pytest.mark.parametrize("source", ["book-v3.sqlite", "book-v3.json"])
def test_a_book_of_format_3_gives_what_release_1_2_gave(cli, book_path, source):
    if source.endswith("sqlite"):
        shutil.copy(DATA / source, book_path)
    else:
        assert cli("book", "import", DATA / source).code == 0
    for line, pinned in json.loads((DATA / "pinned-1.2.json").read_text("utf-8")).items():
        assert holds(cli(f"{line} --json").json, pinned), line


def holds(now, pinned):
    """Later releases may add keys, and word a reminder anew."""
    if isinstance(pinned, dict):
        return all(key == "text" or holds(now[key], own) for key, own in pinned.items())
    if isinstance(pinned, list):
        return len(now) == len(pinned) and all(map(holds, now, pinned))
    return now == pinned
