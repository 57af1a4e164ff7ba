from collections import Counter

import pytest

from bowlgame import Game, score
from bowlgame.bowlexception import BowlLimitExceeded


def counts_of(outcome):
    return {int(total): int(count) for total, count in outcome.json["counts"].items()}


def test_tenpin_counts_match_oeis_a060853(cli):
    outcome = cli("odds --json")
    counts = counts_of(outcome)
    assert outcome.json["games"] == "5726805883325784576" == str(66**9 * 241)
    assert (len(counts), max(counts, key=counts.get)) == (301, 77)
    assert [counts[n] for n in (0, 1, 77, 290, 300)] == [1, 20, 172542309343731946, 11, 1]


def test_world_bowling_cannot_reach_290_to_299(cli):
    counts = counts_of(cli("odds --json --game world"))
    assert sum(counts.values()) == 66**10
    assert not counts.keys() & range(290, 300)


def brute_force(game, marks):
    if game.is_over():
        return Counter([game.get_score()])
    totals = Counter()
    for entry in game.get_choices():
        if entry.isdigit() or entry in ("X", "/", *marks):
            game.enter(entry)
            totals += brute_force(game, marks)
            game.undo()
    return totals


@pytest.mark.parametrize(
    ("name", "options", "own_marks"),
    [
        ("tenpin", {"frames": 3, "pins": 3}, ""),
        ("no-tap", {"frames": 2, "pins": 5, "threshold": 4, "spares": True}, ""),
        ("low-ball", {"frames": 2, "pins": 5}, ""),
        ("candlepin", {"frames": 2, "pins": 4}, ""),
        ("five-pin", {"frames": 1}, ""),
        ("volle", {"shots": 3}, ""),
        ("volle", {"shots": 3, "kranz": 12}, "K"),
        ("sechstagerennen", {"days": 2, "shots_per_day": 2}, ""),
        ("berg-und-talfahrt", {"weights": "-1,-2"}, "G"),
        ("grosse-hausnummer", {}, "HTU"),
        ("kleine-hausnummer", {}, "HTUG"),
    ],
)
def test_short_games_agree_with_brute_force(cli, name, options, own_marks):
    settings = [f"--set={option}={value}" for option, value in options.items()]
    counts = counts_of(cli("odds", "--json", "--game", name, *settings))
    assert counts == brute_force(Game(name, **options), own_marks)
    assert Game(name, **options).get_bounds() == (min(counts), max(counts))


@pytest.mark.parametrize(
    ("name", "shots", "bounds"),
    [
        ("tenpin", "X " * 10 + "9", (288, 289)),
        ("five-pin", "15", (15, 450)),
        ("five-pin", "0 15", (15, 435)),
        ("five-pin", "0 5", (5, 420)),
        ("low-ball", "", (20, 300)),
        ("classic", "", (0, 1080)),
        ("simple-bowling", "", (0, 100)),
        ("kegeln", "3 3", (25, 27)),
        ("17-und-4", "7 6 stop", (0, 21)),
    ],
)
def test_bounds(cli, name, shots, bounds):
    odds = cli("odds", "--json", "--game", name, shots).json
    assert (odds["min"], odds["max"]) == bounds


def test_an_endless_game_has_bounds_but_no_count(cli):
    assert cli("odds --game kegeln --json").json == {
        "min": 25,
        "max": 27,
        "games": None,
        "counts": None,
    }
    assert "endless" in cli("odds --game kegeln").out


@pytest.mark.parametrize("name", ["tenpin", "candlepin", "classic", "berg-und-talfahrt"])
def test_the_histogram_fits_and_claims_no_forecast(cli, name):
    out = cli("odds", "--game", name).out
    assert "█" in out and "no forecast" in out and max(map(len, out.splitlines())) <= 80


def test_median_and_mode(cli):
    assert "end at 79 or below, and most at 77" in cli("odds").out


def test_a_game_past_the_budget_can_still_be_played(cli):
    options = {"pins": 100, "frames": 1000}
    with pytest.raises(BowlLimitExceeded, match="still be played"):
        Game(**options).get_bounds()
    assert score([100] * 1002, **options) == 300_000
    assert cli("score --sheet --partial --set pins=100 --set frames=1000 5").code == 0
    assert "too many games" in cli("odds --game volle --set shots=1000").err
