"""Stored books and the demo give what release 1.1 gave for them.

`pinned-1.1.json` is that release's output for each command line. It is never written again.
"""

import json
import shutil
from datetime import datetime

import pytest

from bowlgame.app.demo import fill_with_demo
from bowlgame.book.storage.opening import change_book
from bowlgame.values import clock
from tests.book.tools import DATA

PINNED = json.loads((DATA / "pinned-1.1.json").read_text(encoding="utf-8"))
SOURCES = [f"{book}.{kind}" for book in PINNED if book != "demo" for kind in ("sqlite", "json")]


@pytest.fixture(autouse=True)
def on_the_day_of_pinning(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime(2026, 12, 27, 20).astimezone())


def assert_as_pinned(cli, book):
    for line, output in PINNED[book].items():
        now = cli(*line.split("|")).out
        # The export has gained the games of leagues, after the others.
        assert (now[: len(output)] if line == "book|export" else now) == output, line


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
