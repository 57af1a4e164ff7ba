"""Published games, and games worked out on paper from the rules."""

from itertools import combinations

import pytest

from bowlgame import Game, score
from bowlgame import bowlexception as errors
from bowlgame.rules.racks import is_split

NO_TAP = "9 9 9 3 6 9 7 3 10 9 9 9 9 9"
THREE_SHOTS = "10 10 10 1 2 3 3 3 0 4 0 0 7 3 3 4 1 3 4 1 3 4 1"
THREE_SHOT_TOTALS = [30, 51, 64, 70, 76, 80, 93, 101, 109, 117]


@pytest.mark.parametrize(
    ("game", "text", "running"),
    [
        # The International Bowling Federation's example.
        ("tenpin", "X X X 72 (8)/ F9 X 7/ 9- XX8", [30, 57, 76, 85, 95, 104, 124, 143, 152, 180]),
        ("tenpin", "F/ X 3", [20, None, None]),
        ("duckpin", THREE_SHOTS, THREE_SHOT_TOTALS),
        ("candlepin", THREE_SHOTS, THREE_SHOT_TOTALS),
        ("candlepin", "72X 111", [10, 13]),
        (
            "five-pin",
            "HP,5,5 | L,-,2 | R,/ | X | L,/ | R,-,- | A,-,- | C/O,/ | 5,/ | 5,5,-",
            [15, 30, 60, 90, 118, 131, 142, 162, 182, 192],
        ),
    ],
)
def test_running_totals(cli, game, text, running):
    sheet = cli("score", "--json", "--partial", "--game", game, text).json
    assert [frame["total"] for frame in sheet["frames"]] == running


@pytest.mark.parametrize(
    ("game", "options", "text", "total"),
    [
        ("world", {}, "X 5/ 9- -- X 5/ 9- -- -- X", 138),
        ("no-tap", {}, NO_TAP, 241),
        ("no-tap", {"spares": True}, NO_TAP, 253),
        ("no-tap", {"frames": 1}, "0 9", 9),
        ("no-tap", {"frames": 1, "threshold": 8}, "5 5 8", 20),
        ("low-ball", {}, "0 1 2 1 0 2 1" + " 1" * 12, 43),
        ("low-ball", {"frames": 1}, "F 1 0", 20),
        ("five-pin", {}, "X " * 12, 450),
        ("five-pin", {"frames": 2}, "X 5F / X", 45),
        ("five-pin", {"frames": 1}, "5F F 2", 0),
        ("kegeln", {"target": 5, "most": 4}, "4 5 4", 8),
        ("volle", {"shots": 3}, "7 9 G", 16),
        ("volle", {"shots": 3, "kranz": 12}, "K 8 P", 20),
        ("abraeumen", {"shots": 4}, "7 1 1 6", 15),
        ("abraeumen", {"shots": 2, "kranz_resets": True}, "K 9", 17),
        ("classic", {}, "9 " * 120, 1080),
        ("classic", {"lanes": 2, "shots_per_half": 2}, "7 7 7 1 | 7 7 7 2", 45),
        ("grosse-hausnummer", {}, "4 T 2 H 6", 246),
        ("grosse-hausnummer", {}, "4z 2h G", 240),
        ("kleine-hausnummer", {}, "G U 1 H 3", 139),
        ("kleine-hausnummer", {"miss": 9}, "0 E 1 H 3", 139),
        ("berg-und-talfahrt", {}, "7 3 G G 5 1 9 2", 6),
        ("berg-und-talfahrt", {"weights": [2, -3]}, "1 G", -25),
        ("sechstagerennen", {}, "7 2 9 0 " * 6, 378),
        ("17-und-4", {}, "7 6 stop 8", 21),
        ("17-und-4", {}, "7 6 stop 9", 0),
        ("17-und-4", {}, "9 9 1 stop 2", 21),
        ("17-und-4", {}, "9 9 2", 0),
    ],
)
def test_totals(game, options, text, total):
    assert score(text, game, **options) == total


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("tenpin", "0 " * 18 + "10 5 6"),
        ("tenpin", "0 " * 18 + "10 6 10"),
        ("duckpin", "7 2 /"),
        ("duckpin", "7 2 X"),
        ("five-pin", "1"),
        ("five-pin", "14"),
        ("five-pin", "13 1"),
        ("five-pin", "4 6 2"),
        ("five-pin", "2 HP"),
        ("abraeumen", "7 3"),
        ("abraeumen", "1 K"),
        ("abraeumen", "K 9"),
        ("grosse-hausnummer", "4 T 2 T"),
        ("grosse-hausnummer", "4 4"),
        ("17-und-4", "7 stop 5"),
    ],
)
def test_the_last_entry_is_illegal(game, text):
    *legal, illegal = text.split()
    played = Game(game)
    for entry in legal:
        played.enter(entry)
    with pytest.raises((errors.BowlIllegalEntry, errors.BowlToManyPins)):
        played.enter(illegal)


def test_until_the_card_the_score_is_the_pins():
    assert score("7 6 stop", "17-und-4", partial=True) == 13


def test_a_candlepin_ten_is_written_x():
    game = Game("candlepin")
    for pins in (7, 2, 1):
        game.shot(pins)
    assert game.get_sheet().frames[0].marks == ("7", "2", "X")


def test_459_of_the_1023_leaves_are_splits():
    leaves = [frozenset(c) for size in range(1, 11) for c in combinations(range(1, 11), size)]
    assert (len(leaves), sum(map(is_split, leaves))) == (1023, 459)
    assert all(is_split(frozenset(leave)) for leave in [{7, 9}, {3, 10}, {5, 6}])
    assert not any(is_split(frozenset(leave)) for leave in [{2, 8}, {1, 2, 10}])
