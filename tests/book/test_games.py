"""Which games a match gives to the statistics."""

import shutil

import pytest

from tests.book.tools import DATA, games_by_player, sql


def figures(cli, *keys, flags=""):
    players = cli(f"stats --json {flags}").json["players"]
    return {row["player"]: tuple(row[key] for key in keys) for row in players}


def test_everybody_who_threw_in_a_race_counts(cli):
    shots = "0\n2\n7\n1\nG\n" + "3\n" * 8
    cli("play A B C --game drei-und-weniger", stdin=shots)
    assert games_by_player(cli) == {}
    cli("play --resume", stdin="1")
    assert figures(cli, "games", "pins", "shots") == {
        "A": (1, 25, 10),
        "B": (1, 2, 2),
        "C": (1, 1, 2),
    }
    cli("play --match 1", stdin="undo")
    assert games_by_player(cli) == {}


def test_each_member_at_a_table_has_the_game_and_their_own_shots(cli):
    cli("play Fox Jörg Uwe --game fuchsjagd", stdin="2\n2\nG\n1\n9")
    cli("play Fox Uwe Jörg --game fuchsjagd", stdin="2\n2\n9")
    cli("play Fox --team Rot=Uwe,Jörg --game fuchsjagd", stdin="2\n2\n7")
    assert figures(cli, "games", "pins", "shots", "nines") == {
        "Fox": (3, 13, 7, 0),
        "Jörg": (3, 25, 1, 0),
        "Uwe": (3, 25, 3, 2),
    }
    assert "True" not in cli("stats").out and "False" not in cli("stats").out


def test_a_shared_sheet_is_one_teams_in_any_order(cli):
    for names in ("Jörg Uwe", "Uwe Jörg"):
        cli(f"play {names} --shared-sheet --set frames=2", stdin="1\n2\n3\n4")
    assert games_by_player(cli) == {"Jörg": 0, "Jörg, Uwe": 2, "Uwe": 0}


def test_where_the_lowest_wins_the_handicap_helps_the_worse(cli):
    text = "Name,Score\nGood,30\nPoor,90\n"
    players = cli("stats - --json --game low-ball --basis 40", stdin=text).json["players"]
    assert [player["handicap"] for player in players] == [0, 45]


def test_a_game_keeps_its_identity_team_and_handicap(cli, book_path):
    line = "play --team T=A,B C --handicap B=5 --handicap T=2 --game volle --set shots=1"
    cli(line, stdin="1\n2\n3")
    query = "SELECT id, number, team, handicap, kind, total FROM games ORDER BY id"
    before = sql(book_path, query)
    assert before == [
        (1, 0, "", 0, "bowled", 1),
        (2, 1, "T", 0, "bowled", 2),
        (3, 2, "T", 5, "bowled", 3),
    ]
    cli("play D --game volle --set shots=1", stdin="4")
    cli("play --match 1", stdin="fix C 1 9")
    assert sql(book_path, query)[:3] == [(1, 0, "", 0, "bowled", 9), *before[1:]]


@pytest.mark.parametrize("source", ["sqlite", "json"])
def test_a_book_of_format_1_regains_its_games(cli, book_path, source):
    """Release 1.0 wrote these with the games of race winners and of table sides only."""
    if source == "sqlite":
        shutil.copy(DATA / "awkward-v1.sqlite", book_path)
    else:
        cli("book", "import", DATA / "awkward-v1.json")
    race = figures(cli, "pins", "shots", flags="--game drei-und-weniger")
    assert race == {"Anna": (25, 10), "Ben": (2, 2), "Cleo": (1, 2)}
    hunt = figures(cli, "games", "shots", flags="--game fuchsjagd")
    assert hunt == {"Anna": (2, 5), "Jörg": (2, 1), "Uwe": (2, 2)}
    baker = cli("stats --json --set frames=2").json["players"]
    assert [(p["player"], p["games"], p["strikes"]["attempts"]) for p in baker] == [
        ("Jörg", 0, 2),
        ("Jörg, Uwe", 1, 0),
        ("Rot", 1, 0),
        ("Uwe", 0, 2),
    ]
