"""One person stays one, and two stay two."""

import json
import shutil

import pytest

from tests.book.tools import DATA, games_by_player, sql

ONE_SHOT = ("--game=volle", "--set=shots=1")


@pytest.mark.parametrize(
    "spelling",
    [
        *(f"O'Neil{mark}-Ek" for mark in "\u200b\u200c\u200d\u200e\u200f\ufeff\u00ad\u2060\ufe0f"),
        *(f"O{apostrophe}Neil-Ek" for apostrophe in "’‘ʼ´`＇"),
        "\ufeffo'neil‑ek \u200b",
    ],
)
def test_spellings_that_look_alike_are_one_person(cli, add, spelling):
    cli("play", "O'Neil-Ek", *ONE_SHOT, stdin="1")
    cli("play", spelling, *ONE_SHOT, stdin="2")
    add("a.csv", f"Name,Score\n{spelling},3", *ONE_SHOT)
    assert games_by_player(cli) == {"O'Neil-Ek": 3}
    assert "twice" in cli("play", "O'Neil-Ek", spelling).err


def test_a_name_that_cannot_be_seen_is_none(cli):
    assert cli("play", "\u200b\u200d", "Ann").code == 1


def test_a_void_match_of_two_who_were_merged_stays_void(cli):
    cli("play", "Ann", "Ben", *ONE_SHOT, stdin="1\n2")
    cli("book void 1")
    cli("book rename Ann Ben")
    assert "Ben would be in match 1 twice" in cli("book void 1 --undo").err
    assert games_by_player(cli) == {}


def test_an_undo_brings_back_no_join_of_someone_who_is_there(cli):
    cli("play Ann --game kegeln --set target=3", stdin="0\njoin Ben\nfix! Ann 1 3")
    assert cli("book rename Ben Ann").code == 0
    assert "twice" in cli("play --match 1", stdin="undo").err


@pytest.mark.parametrize("name", ["L" * 5000, "Bell\a"])
def test_an_export_with_a_name_that_play_refuses_is_refused(cli, tmp_path, name):
    cli("play A")
    export = cli("book export --json").json
    export["tables"]["players"][0]["name"] = name
    assert "players" in cli("book import -", stdin=json.dumps(export)).err


@pytest.mark.parametrize("source", ["sqlite", "json"])
def test_the_names_of_format_1_are_mended(cli, book_path, source):
    if source == "sqlite":
        shutil.copy(DATA / "awkward-v1.sqlite", book_path)
    else:
        cli("book", "import", DATA / "awkward-v1.json")
    players = cli("stats", "--json", *ONE_SHOT).json["players"]
    assert {row["player"]: row["pins"] for row in players} == {
        "?": 4,
        "Anna": 3 + 6,
        "Cleo": 5,
        "O'Neil": 1,
        "O’Neil (2)": 2,
    }
    assert games_by_player(cli) == {"Bell\\x07": 1, "L" * 59 + "…": 1}
    cli("book void 1")
    assert sql(book_path, "SELECT count(*) FROM players WHERE name LIKE 'An%'") == [(1,)]
