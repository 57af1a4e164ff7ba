"""Sport Kegeln: lanes, substitutes and points."""

import pytest

from bowlgame import score
from bowlgame.book.storage.opening import open_book
from bowlgame.book.tables.matches import load_match
from bowlgame.bowlexception import BowlError
from bowlgame.views.duels import duel_tables, team_sheets

SHORT = {"lanes": 1, "shots_per_half": 3}


@pytest.mark.parametrize(
    ("game", "shots", "total"),
    [
        ("classic", "9F 1 1 7F 2 9", 13),
        ("schere", "1 1 1 6 K 9", 20),
        ("schere", "1 1 1 6 2:5 9", 20),
        ("bohle", "7 7 7 7 7 7", 42),
        ("classic", "20+11+1", 31),
    ],
)
def test_lanes(game, shots, total):
    assert score(shots, game=game, **SHORT) == total


@pytest.mark.parametrize(
    ("game", "shots"),
    [
        ("classic", "1 1 1 7F 3"),
        ("classic", "1 1 1 6 K"),
        ("classic", "28+0"),
        ("classic", "1 20+1"),
        ("classic", "27+27+1"),
        ("bohle", "20+1"),
    ],
)
def test_impossible_lanes(game, shots):
    with pytest.raises(BowlError):
        score(shots, game=game, partial=True, **SHORT)


@pytest.mark.parametrize(
    ("rules", "winner"), [("--format classic-120", "H"), ("--game classic", "G")]
)
def test_five_duels_beat_more_pins_only_with_a_format(cli, rules, winner):
    line = f"play {rules} --set lanes=1 --team H=A,B,C,D,E,F --team G=U,V,W,X,Y,Z --json"
    match = cli(line, stdin="\n".join(["90+40"] * 6 + ["90+39"] * 5 + ["130+90"])).json
    assert match["standings"][0]["name"] == winner
    assert match.get("points") == ({"H": 5, "G": 3} if winner == "H" else None)


def test_a_substitute_carries_on_and_each_has_their_own_shots(cli):
    line = "play --format classic-120 --set lanes=1 --set shots_per_half=2 --team H=A --team G=X"
    assert "cannot return" in cli(line, stdin="9\nsub A=S\n1\njoin H=A").err
    cli("play --resume", stdin="1\n1\n2\n2\n2\n2")
    assert cli("book show 1 --json").json["points"] == {"H": 3, "G": 0}
    shots = {p["player"]: p["shots"] for p in cli("stats --json").json["players"]}
    assert shots == {"A": 1, "S": 3, "X": 4, "A, S": 0}


def test_the_report_has_each_lanes_set_point_and_the_substitutes_first_shot(cli, book_path):
    line = "play --format classic-120 --set lanes=2 --set shots_per_half=1 --team H=A --team G=X"
    cli(line, stdin="5\n5\n5\n5\n9\nsub A=S\n1\n1\n1")
    with open_book(book_path) as book:
        home, guests = duel_tables(team_sheets(load_match(book, 1).log), "de", with_lanes=True)
    assert [(row[0], row[4], row[5]) for row in (*home.rows[:3], guests.rows[2])] == [
        ("A / S", 20, 1.5),
        ("Bahn 1", 10, 0.5),
        ("Bahn 2, S ab Wurf 4", 10, 1),
        ("Bahn 2", 2, 0),
    ]


@pytest.mark.parametrize(
    ("game", "place"), [("tenpin", "Frame 1"), ("volle", "Runde 1"), ("classic", "Bahn 1")]
)
def test_an_error_names_its_place_as_the_players_do(cli, game, place):
    assert cli(f"score --game {game} --lang de 11").err.startswith(f"{place}, Wurf 1: ")
