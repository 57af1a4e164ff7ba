import pytest

from tests.book.tools import games_by_player
from tests.files.sheets import as_text, shot_table


@pytest.mark.parametrize("date", ["2024-01-05", ""])
@pytest.mark.parametrize("later_name", ["season.csv", "season (2).csv"])
def test_a_growing_workbook_adds_only_its_new_games(cli, add, date, later_name):
    text = f"Date,Name,Score\n{date},Ann,150\n{date},Ann,150\n{date},Ben,99\n"
    assert add("season.csv", text) == [3, 0, 0]
    assert add("season.csv", text) == [0, 3, 0]
    cli("book rename Ann Anna")
    assert add(later_name, text.replace("99", "98") + f"{date},Ann,150\n") == [1, 2, 1]
    assert games_by_player(cli) == {"Anna": 3, "Ben": 1}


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
