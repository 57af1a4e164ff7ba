import shutil

import pytest

from bowlgame import Match
from tests.book.tools import DATA


def standings(entries, game, **setup):
    match = Match(game=game, **setup)
    for entry in entries.split(","):
        match.enter(entry)
    return [(side.name, side.score, side.handicap) for side in match.get_standings()]


def test_where_the_lowest_wins_a_leavers_missing_shots_count_as_the_worst():
    teams = {"Rot": ["Anna", "Uwe"], "Blau": ["Ben", "Cleo"]}
    entries = "1,H,1,H,8,H,8,H,1,T,1,T,8,T,8,T,leave Anna,1,8,8"
    assert standings(entries, "kleine-hausnummer", teams=teams) == [
        ("Rot", 119 + 111, 0),
        ("Blau", 1776, 0),
    ]
    entries = "leave Anna,1,H,1,H,1,H,1,T,1,T,1,T,1,1,1"
    assert standings(entries, "kleine-hausnummer", teams=teams)[1] == ("Rot", 999 + 111, 0)


@pytest.mark.parametrize(
    ("entries", "handicap"),
    [("leave Ben,5,6", 1), ("5,0,leave Ben,6", 8), ("leave Ben,join Ben", 8)],
)
def test_a_handicap_takes_a_shot(entries, handicap):
    setup = {"teams": {"R": ["Ann", "Ben"], "S": ["Cy"]}, "handicaps": {"Ben": 7, "R": 1}}
    found = standings(entries, "volle", shots=1, **setup)
    assert {name: own for name, _, own in found}["R"] == handicap


def test_matches_of_release_1_keep_their_sheets_and_standings(cli, book_path):
    shutil.copy(DATA / "awkward-v1.sqlite", book_path)
    assert "10 2 3" in cli("book show 9").out
    for number, first in ((12, ("Blau", 1776, 0)), (13, ("Rot", 6, 7))):
        side = cli(f"book show {number} --json").json["standings"][0]
        assert (side["name"], side["score"], side["handicap"]) == first
        assert "Cleo" in cli(f"book show {number}").out.partition("└")[0]
    assert cli("stats --game five-pin --json").json["all"]["strikes"]["attempts"] == 2
    assert cli("play --match 9 --json", stdin="undo\n0").json["standings"][0]["score"] == 12


@pytest.mark.parametrize(
    ("game", "entries", "is_broken_off"),
    [
        ("volle --set shots=1", "5,end", True),
        ("volle --set shots=1", "5,leave B", False),
        ("volle --set shots=1", "leave A,leave B", True),
        ("kegeln --set target=3", "3", False),
        ("tannenbaum", "5,leave B", True),
        ("fuchsjagd", "1,1,9", False),
    ],
)
def test_a_match_that_nobody_played_out_is_broken_off(cli, game, entries, is_broken_off):
    match = cli(f"play A B --json --game {game}", stdin=entries.replace(",", "\n")).json
    assert (match["over"], match["broken_off"]) == (True, is_broken_off)
    shown = cli("book show 1").out
    assert ("broken off" in shown) == is_broken_off
    assert shown.rstrip().endswith("left") == ("leave" in entries)
