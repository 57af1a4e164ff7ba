"""A table game needs nothing but its rules to be played and shown."""

import re
from pathlib import Path

import pytest

import bowlgame
from bowlgame import Match
from bowlgame.book.storage.opening import open_book
from bowlgame.rules.base import Rules
from bowlgame.rules.kegeln.sargkegeln import Sargkegeln
from bowlgame.views.board import scene_of
from bowlgame.web.render import Display
from bowlgame.web.routes.match_pages import _board, _scorer, _sheet


@pytest.fixture
def without_picture(monkeypatch):
    monkeypatch.setattr(Sargkegeln, "picture", Rules.picture)
    monkeypatch.setattr(Sargkegeln, "caption", Rules.caption)


@pytest.mark.usefixtures("without_picture")
def test_a_game_without_a_picture_gets_a_plain_table(cli, book_path):
    out = cli("play Ann Ben Cy --game sargkegeln", stdin="5\n3").out.split("Match 1")[-1]
    assert re.findall(r"(\w+) +(\d)\n", out)[:3] == [("Ann", "0"), ("Ben", "1"), ("Cy", "0")]
    english = Display("en-US-u-cu-usd")
    with open_book(book_path) as book:
        for page in (
            _board(book, "1", english),
            _scorer(book, 1, english),
            _sheet(book, 1, english),
        ):
            assert "picture plain" in page and re.search(r"Ben</bdi>\s*<b>1</b>\s*</figc", page)


def test_nothing_outside_the_rules_asks_for_a_games_class():
    source = Path(bowlgame.__file__).parent
    outside = [path for path in source.rglob("*.py") if source / "rules" not in path.parents]
    asking = [
        path.name for path in outside if re.search(r"isinstance\(\S*rules,", path.read_text())
    ]
    assert outside and asking == []


@pytest.mark.parametrize(("entry", "pins"), [("7:4-6", ["4", "6"]), ("7", ["", ""])])
def test_bilderkegeln_shows_no_pin_that_has_fallen(entry, pins):
    match = Match(["Ann"], "bilderkegeln")
    match.enter(entry)
    cells = [cell for row in scene_of(match._log).rows for cell in row]
    assert [cell[0] for cell in cells if cell[1] == "first"] == pins
