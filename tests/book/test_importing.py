import random
import shutil
from itertools import product

import pytest

from bowlgame import Match
from bowlgame.bowlexception import BowlMatchError
from tests.book.tools import DATA, games_by_player
from tests.files.sheets import as_text, shot_table
from tests.support import ALL_GAMES, play_randomly


@pytest.mark.parametrize("date", ["2024-01-05", ""])
@pytest.mark.parametrize("later_name", ["season.csv", "season (2).csv"])
def test_a_growing_workbook_adds_only_its_new_games(cli, add, date, later_name):
    text = f"Date,Name,Score\n{date},Ann,150\n{date},Ann,150\n{date},Ben,99\n"
    assert add("season.csv", text) == [3, 0, 0]
    assert add("season.csv", text) == [0, 3, 0]
    cli("book rename Ann Anna")
    assert add(later_name, text.replace("99", "98") + f"{date},Ann,150\n") == [1, 2, 1]
    assert games_by_player(cli) == {"Anna": 3, "Ben": 1}


def test_a_game_that_was_stored_under_the_day_after_its_evening_is_not_doubled(add):
    assert add("a.csv", "Date,Name,Score\n2025-03-08,Ann,150") == [1, 0, 0]
    assert add("a.csv", "Date,Name,Score\n2025-03-08 01:30,Ann,150") == [0, 0, 1]
    assert add("a.csv", "Date,Name,Score\n2025-03-09,Ann,150") == [1, 0, 0]


def test_equal_totals_in_another_undated_file_are_new_games(add):
    assert add("week1.csv", "Name,G1,G2,G3\nAnn,150,160,170") == [3, 0, 0]
    assert add("week2.csv", "Name,G1,G2,G3\nAnn,150,111,122") == [3, 0, 0]


def test_a_few_equal_totals_do_not_make_two_files_one(add):
    assert add("january.csv", "Name,Score\nA,55\nB,61\nC,48\nD,52") == [4, 0, 0]
    assert add("february.csv", "Name,Score\nA,55\nB,58\nC,48\nD,60") == [4, 0, 0]
    assert add("february.csv", "Name,Score\nA,99") == [1, 0, 0]
    assert add("february.csv", "Name,Score\nA,99", "--all-new") == [1, 0, 0]


def test_an_import_is_all_or_nothing(cli, add, book_path):
    rows = shot_table()
    rows[2][-1] = 1
    assert add("a.csv", as_text(rows)) == 1 and not book_path.exists()
    assert add("b.csv", "Date,Name,Score\n2/6/2024,A,99", "--skip-faulty") == 1
    assert add("a.csv", as_text(rows), "--skip-faulty") == [2, 0, 0]
    cli("book void 1")
    assert games_by_player(cli) == {}
    assert add("a.csv", as_text(shot_table())) == [3, 0, 0]


def test_the_books_own_csv_adds_nothing(cli, add, tmp_path):
    rng = random.Random(10)
    lineups = [
        "A B C",
        "C B A --shared-sheet",
        "--team T=A,B --team C2=C,D --shared-sheet",
        "Total T",
    ]
    for game, lineup in product(ALL_GAMES, lineups):
        words = lineup.split()
        teams = {word[:-4]: word[-3:].split(",") for word in words if "=" in word}
        names = [word for word in words if word.isalpha()]
        try:
            match = Match(names, game, teams=teams, shared_sheet="--shared-sheet" in words)
        except BowlMatchError:
            continue
        if game != "classic":
            cli(f"play {lineup} --game {game} --json", stdin="\n".join(play_randomly(match, rng)))
    export = cli("book export").out
    games = len(export.splitlines()) - 1
    assert games > 140 and add("own.csv", export) == [0, games, 0]
    assert add("own.csv", export, "--book", tmp_path / "other.sqlite") == [games, 0, 0]


def test_the_csv_of_format_1_adds_nothing_to_its_migrated_book(cli, book_path):
    shutil.copy(DATA / "awkward-v1.sqlite", book_path)
    hunts_and_bakers = (DATA / "awkward-v1.csv").read_text().splitlines()[:8]
    outcome = cli("book import - --json", stdin="\n".join(hunts_and_bakers)).json
    assert (outcome["added"], outcome["unchanged"], outcome["conflicting"]) == (0, 8, 0)


def test_a_game_that_was_scored_live_is_not_imported_again(cli, add):
    day = cli("play Ann --json", stdin="8:7-10\n1\n" + "0\n" * 18).json["date"]
    assert add("a.csv", f"Date,Name,Score\n{day},Ann,9") == [0, 1, 0]
    assert add("b.csv", f"Date,Name,Shots\n{day},Ann,81{' --' * 9}") == [0, 1, 0]
    assert add("c.csv", f"Date,Name,Score\n{day},Ann,9\n{day},Ann,9") == [1, 1, 0]
    outcome = cli("book import -", stdin=f"Date,Name,Score\n{day},Ann,19")
    assert "Added 1" in outcome.out and "also made 9 in match 1" in outcome.err


def test_shots_for_a_known_total_are_no_second_game(add):
    assert add("a.csv", "Date,Name,Score\n2024-01-05,Ann,300") == [1, 0, 0]
    assert add("b.csv", "Date,Name,Shots\n2024-01-05,Ann," + "X " * 12) == [0, 0, 1]


SEASON = "Date,Name,Score\n" + "".join(
    f"2024-01-05,{name},{total}\n" for name, total in (("Ana", 150), ("Ben", 99), ("Cy", 120))
)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (SEASON.replace("Ana", "Anna"), [0, 2, 1]),
        (SEASON.replace("Ana", "Anna").replace("Ben", "Bernd"), [0, 1, 2]),
        (SEASON.replace("Score", "Score\n2024-01-05,Di,80").replace("Ana", "Anna"), [1, 2, 1]),
        (SEASON.replace("Ana,150", "Anna,151"), [0, 2, 1]),
        (SEASON.replace("05,Ana", "06,Ana"), [0, 2, 1]),
        ("Date,Name,Score\n2024-01-05,Di,99\n2024-01-05,Ed,150", [2, 0, 0]),
    ],
)
def test_a_corrected_name_or_date_makes_no_second_game(cli, add, text, counts):
    add("season.csv", SEASON)
    assert add("season.csv", text) == counts
    assert "Anna" not in cli("book export --json").out


@pytest.mark.parametrize("name", ["L" * 5000, "Bell\a", "A\u202eb"])
def test_a_name_that_play_refuses_is_a_fault(cli, add, name):
    text = f"Name,Score\nAnn,99\n{name},150"
    assert "line 3" in cli("book import -", stdin=text).err and games_by_player(cli) == {}
    assert add("a.csv", text, "--skip-faulty") == [1, 0, 0]


def test_games_that_come_to_count_twice_are_named(cli, add, tmp_path):
    add("season.csv", SEASON)
    cli("book void 1")
    add("season.csv", SEASON.replace("99", "98"))
    assert "No. 1 has 2 games that no. 2 has too" in cli("book void 1 --undo").err
    other = ["--book", tmp_path / "other.sqlite"]
    add("season.csv", SEASON, *other)
    outcome = cli("book", "import", "-", *other, stdin=cli("book export --json").out)
    assert "No. 2 has 3 games that no. 1 has too" in outcome.err


def test_an_old_export_does_not_revive_a_void_match(cli, add):
    cli("play A B --game volle --set shots=1", stdin="1\n2")
    export = cli("book export").out
    cli("book void 1")
    assert add("own.csv", export) == [0, 0, 2]
