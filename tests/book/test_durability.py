"""What is acknowledged is on the disk, whatever else goes on."""

import re
import shutil
import subprocess
import sys

import pytest

from bowlgame.book.storage.opening import change_book, open_book
from bowlgame.book.tables.matches import enter
from tests.book.tools import logged, sql
from tests.support import COMMAND

TRY_TO_WRITE = (
    "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
)


def test_opening_a_book_again_keeps_the_lock_of_a_write(cli, book_path):
    cli("play A")
    with change_book(str(book_path), print) as book, book.writing():
        enter(book, 1, "7", None)
        with open_book(book_path):
            pass
        rival = subprocess.run(
            [sys.executable, "-c", TRY_TO_WRITE, book_path], capture_output=True, text=True
        )
    assert "database is locked" in rival.stderr and logged(book_path, 1) == ["7"]


def test_a_foreign_file_is_not_tidied_up(cli, book_path):
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.executescript('PRAGMA journal_mode = WAL; CREATE TABLE a (b)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, book_path], check=True)
    before = {path: path.read_bytes() for path in book_path.parent.iterdir()}
    assert "not a bowlgame scorebook" in cli("play A").err
    assert {path: path.read_bytes() for path in book_path.parent.iterdir()} == before


@pytest.mark.parametrize("name", ["a b?c#d%41.sqlite", ":memory:", "file:x", "Büch/ü"])
def test_any_name_is_a_file_name(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    cli("play", "A", "--book", name, stdin="7")
    assert logged(tmp_path / name, 1) == ["7"]


def test_an_unknown_home_folder_is_named(cli):
    code, _, err = cli("book list --book ~nobody-here/x")
    assert code == 1 and "~nobody-here/x: there is no user" in err


@pytest.mark.parametrize("streams", ["", "2>&1"])
def test_play_goes_on_when_its_reader_has_gone(book_path, streams):
    line = f"yes 1 | head -40 | (sleep 0.2; {' '.join(COMMAND)} play A B {streams}) | true"
    subprocess.run(line, shell=True, check=True)
    assert logged(book_path, 1) == ["1"] * 40


def test_an_import_goes_on_when_nobody_reads_its_warnings(book_path):
    rows = "Name,Score\\nAnn,150\\nBen,999\\n"
    command = f"{' '.join(COMMAND)} book import - --skip-faulty"
    subprocess.run(f"printf '{rows}' | (sleep 0.2; {command} 2>&1) | true", shell=True, check=True)
    assert sql(book_path, "SELECT total FROM games") == [(150,)]


def test_the_book_asks_for_the_strongest_sync(book_path):
    with change_book(str(book_path), print) as book:
        assert [book.value(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [3, 1]


@pytest.fixture
def traced(tmp_path):
    """The command's syncs, deletions, renames and output, in their order."""
    strace = shutil.which("strace")
    if not strace or subprocess.run([strace, "true"], capture_output=True).returncode:
        pytest.skip("strace does not work here")

    def run(*args, stdin=""):
        calls, log = "trace=/sync$,/^unlink,/^rename,write", tmp_path / "trace"
        line = [strace, "-y", "-e", calls, "-o", log, *COMMAND, *args]
        subprocess.run(line, input=stdin.encode(), capture_output=True, check=True)
        words = {
            r"sync\(.*-journal>": "sync-journal",
            r"sync\(.*/book.sqlite>": "sync-book",
            r"sync\(.*/draft>": "sync-draft",
            r"sync\(": "sync-folder",
            r"^unlink.*-journal": "commit",
            r"^rename.*/draft": "rename",
            r"^write\(1<": "tell",
        }
        steps = (
            next((word for pattern, word in words.items() if re.search(pattern, call)), None)
            for call in log.read_text().splitlines()
        )
        return " ".join(filter(None, steps))

    return run


def test_each_entry_is_synced_before_it_is_shown(cli, traced):
    cli("play A")
    steps = traced("play", "--resume", stdin="1\n2\n3\n")
    assert steps.count("sync-journal sync-book commit sync-folder tell") == 3


def test_a_backup_and_its_name_are_synced_before_it_is_reported(cli, traced, tmp_path):
    cli("play A")
    assert traced("book", "backup", tmp_path).startswith("sync-draft rename sync-folder tell")
