"""One imported game is corrected or taken out, and the rest of its import stays."""

import pytest

from bowlgame import Scorebook
from tests.book.tools import games_by_player

FILE = "Date,Name,Score\n2025-03-07,Ann,150\n2025-03-07,Bne,61\n2025-03-14,Ann,170\n"


def stored(path):
    with Scorebook(path) as book:
        return [(g.id, g.player, str(g.date), g.total) for g in book.get_games()]


def test_a_correction_keeps_the_id_and_can_be_taken_back(cli, add, book_path):
    add("a.csv", FILE)
    before = stored(book_path)
    assert "the file had Bne" in cli("book correct 1.2 --name Ben --date 8.3.2025").out
    cli("book", "correct", "1.2", "--result", "X 7/ 9- X -8 8/ -6 X X X81")
    assert stored(book_path) == [before[0], ("1.2", "Ben", "2025-03-08", 167), before[2]]
    assert cli("book correct 1.2 --undo").code == 0 and stored(book_path) == before
    assert "the file had" not in cli("book show 1").out


@pytest.mark.parametrize("file", [FILE, FILE.replace("Bne,61", "Ben,161")])
def test_importing_again_brings_back_neither_a_mistake_nor_a_removed_game(cli, add, file):
    add("a.csv", FILE)
    cli("book correct 1.2 --name Ben --result 161")
    cli("book void 1.3")
    assert add("a.csv", file + "2025-03-21,Cy,99\n") == [1, 3, 0]
    assert games_by_player(cli) == {"Ann": 1, "Ben": 1, "Cy": 1}
    cli("book void 1.3 --undo")
    assert games_by_player(cli)["Ann"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1.2 --result 301", "301"),
        ("1.2 --result XXX", "not finished"),
        ("1.2 --name Ben --date 31.2.2025", "no date"),
        ("1.4 --result 1", "no game 1.4"),
        ("1.0 --result 1", "no game 1.0"),
        ("2.1 --result 1", "belongs to match 2"),
    ],
)
def test_a_wrong_correction_changes_nothing(cli, add, book_path, line, cause):
    add("a.csv", FILE)
    cli("play A --game volle --set shots=1", stdin="7")
    before = stored(book_path)
    outcome = cli(f"book correct {line}")
    assert outcome.code == 1 and cause in outcome.err and stored(book_path) == before


def test_an_export_carries_corrections_and_names_those_that_differ(cli, add, tmp_path):
    add("a.csv", FILE)
    cli("book correct 1.2 --result 161")
    cli("book void 1.1")
    cli("book", "export", export := tmp_path / "all.json")
    cli("book", "import", export, "--book", other := tmp_path / "other.sqlite")
    assert [total for *_, total in stored(other)] == [161, 170]
    cli("book correct 1.2 --undo")
    assert "conflicting 0" in cli("book", "import", export).out
    cli("book", "correct", "1.2", "--result", 162, "--book", other)
    theirs = cli("book", "export", "--json", "--book", other).out
    assert "both books have changed" in cli("book import -", stdin=theirs).err


def test_a_dry_run_shows_the_new_games_and_stores_nothing(cli, add, book_path):
    first = cli("book import - --dry-run", stdin=FILE)
    assert "Bne" in first.out and "Added 3" in first.out and not book_path.exists()
    add("a.csv", FILE)
    before = book_path.read_bytes()
    again = cli("book import - --dry-run", stdin=FILE + "2025-03-21,Cy,99\n")
    assert "Cy" in again.out and "Ann" not in again.out and "unchanged 3" in again.out
    assert book_path.read_bytes() == before


def test_the_csv_export_carries_teams_handicaps_and_absentees(cli, add, book_path, tmp_path):
    add("a.csv", "Team,Name,Hdcp,Score\nReds,Ann,30,150\nReds,Ben,9,a140\nReds,Cy,90,v120\n")
    cli("book", "import", "-", "--book", other := tmp_path / "o", stdin=cli("book export").out)
    with Scorebook(other) as book:
        assert [(g.player, g.team, g.handicap, g.kind, g.total) for g in book.get_games()] == [
            ("Ann", "Reds", 30, "bowled", 150),
            ("Ben", "Reds", 9, "absentee", 140),
            ("Cy", "Reds", 90, "vacancy", 120),
        ]
