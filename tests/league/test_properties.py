import random
from collections import Counter
from hashlib import sha256
from itertools import combinations

import pytest

from bowlgame.league.schedule import round_robin

TOTALS = {"four-point": 4, "match-point": 4 + 3 * 4, "classic-120": 6, "schere": 3, "pins": 2}


def season_rows(form, seed, absences=("blind", "a140")):
    """The titles, and the rows of each week. Scores are close, so that many are level."""
    rng, is_bowling = random.Random(seed), form.endswith("point")
    titles = [f"Game {n}" for n in (1, 2, 3)] if is_bowling else [f"Bahn {n}" for n in (1, 2, 3, 4)]
    cells = ["140", "141", "142"] * 4 + list(absences) * is_bowling
    weeks = [
        [
            f"{week},{team},{other},{team}{player},{','.join(rng.choices(cells, k=len(titles)))}"
            for pair in pairs
            for team, other in (pair, pair[::-1])
            for player in rng.sample(range(5), 4)
        ]
        for week, pairs in enumerate(round_robin("ABCDEF", 7), 1)
    ]
    return ",".join(["Week,Team,Opponent,Name", *titles]), weeks


@pytest.mark.parametrize("form", TOTALS)
def test_points_add_up_in_any_order_of_weeks_and_in_the_book(table, cli, tmp_path, form):
    titles, weeks = season_rows(form, seed=1)
    found = table(form, [titles, *(row for week in weeks for row in week)])
    assert {sum(side["points"] for side in each["sides"]) for each in found["fixtures"]} == {
        TOTALS[form]
    }
    a_fixture = 2 if form in ("classic-120", "pins") else TOTALS[form]
    assert sum(row["points"] for row in found["table"]) == 21 * a_fixture
    random.Random(2).shuffle(weeks)
    assert table(form, [titles, *(row for week in weeks for row in week)]) == found
    imports = [
        cli("league", "import", form, tmp_path / "results.csv", "--json").json for _ in range(2)
    ]
    assert [each["changed"] for each in imports] == [21, 0]
    from_book = cli(f"league table {form} --json").json
    assert from_book == found


def test_a_generated_schedule_is_that_of_release_1_1():
    """A season's file may only name its weeks, so other lanes would move its fixtures."""
    weeks = list(round_robin([f"T{n}" for n in range(13)], 40))
    assert sha256(repr(weeks).encode()).hexdigest()[:16] == "e2255de5ddecc6d8"


def test_imported_games_give_the_files_table(table, cli, tmp_path):
    titles, weeks = season_rows("four-point", seed=3, absences=["a140"])
    found = table("four-point", [titles, *(row for week in weeks for row in week)])
    cli("book", "import", tmp_path / "results.csv")
    assert cli("league table four-point --json").json == found


@pytest.mark.parametrize("size", [2, 3, 4, 7, 10, 24])
def test_a_round_robin(cli, size):
    teams, rounds = [f"T{n:02}" for n in range(size)], size - 1 + size % 2
    weeks = cli("league", "schedule", *teams, "--weeks", 2 * rounds, "--json").json
    fixtures = [each for week in weeks for each in week["fixtures"]]
    first = [tuple(sorted(each["teams"])) for each in fixtures[: len(fixtures) // 2]]
    assert sorted(first) == list(combinations(teams, 2))
    assert len({tuple(each["teams"]) for each in fixtures}) == size * (size - 1)
    for week in weeks:
        assert [n for each in week["fixtures"] for n in each["lanes"]] == list(
            range(1, size // 2 * 2 + 1)
        )
    visits = Counter((team, each["lanes"][0]) for each in fixtures for team in each["teams"])
    assert max(visits.values()) <= 7
