"""Sport Kegeln: lanes, substitutes and points."""

import pytest

from bowlgame import score
from bowlgame.bowlexception import BowlError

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
    assert (shots["A"], shots["S"], shots["X"]) == (1, 3, 4)
