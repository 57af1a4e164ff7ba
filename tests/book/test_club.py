import json
from datetime import datetime

import pytest

from bowlgame.book import clock
from tests.files.sheets import as_text, shot_table

VOLLE = "--game volle --set shots=2"


def at(monkeypatch, moment):
    monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(moment))


def owed(cli, date=""):
    return {row["name"]: row["owes"] for row in cli(f"book evening --json {date}").json["players"]}


def games_by_player(cli):
    return {row["player"]: row["games"] for row in cli("stats --json").json["players"]}


def test_dues_follow_corrections_and_spare_the_absent(cli):
    cli("book evening --price pudel=0,10 --price last=1 --price nine=0.5 --price kranz=0.07")
    cli(f"play A B {VOLLE}", stdin="9\nG\njoin C\nK\n1\nG\n5")
    assert owed(cli) == {"A": 7, "B": 20 + 100 + 50 + 7, "C": 0}
    cli("play --match 1", stdin="fix B 1 9\nfix C 1 8")
    assert owed(cli) == {"A": 50, "B": 10 + 100 + 50, "C": 0}
    assert "1.60" in cli("book evening").out
    cli("book void 1")
    assert owed(cli) == {} == games_by_player(cli)
    cli("book void 1 --undo")
    assert len(owed(cli)) == 3


def test_a_last_place_takes_a_whole_match_and_is_no_fine_for_leaving(cli):
    cli("book evening --price last=1")
    cli(f"play A B C {VOLLE}", stdin="5\nend")
    cli(f"play A B C {VOLLE}", stdin="1\n2\n3\nleave A\n2\n3")
    assert owed(cli) == {"A": 0, "B": 100, "C": 0}


def test_merging_a_mistyped_latecomer_in_a_running_match(cli):
    cli(f"play A {VOLLE}", stdin="join Wili\nundo\njoin Willi")
    cli("book rename Wili Willi")
    assert "already in" in cli("play --resume", stdin="join Willi").err
    assert cli("play --resume", stdin="leave Willi").code == 0


def test_an_evening_passes_midnight_and_keeps_its_prices(cli, monkeypatch):
    at(monkeypatch, "2025-03-07T21:00")
    cli("book evening --price pudel=0.10")
    cli(f"play A {VOLLE}", stdin="G\nG")
    at(monkeypatch, "2025-03-08T01:30")
    cli(f"play A {VOLLE}", stdin="G\n1")
    at(monkeypatch, "2025-03-14T20:00")
    cli(f"play A {VOLLE}", stdin="G\n1")
    assert owed(cli) == {"A": 10}
    cli("book evening --price pudel=0.25")
    assert (owed(cli, "07.03.2025"), owed(cli)) == ({"A": 30}, {"A": 25})


@pytest.mark.parametrize("price", ["pudel=0.001", "pudel=-1", "pudel=x", "beer=2"])
def test_a_bad_price_is_refused(cli, price):
    assert cli(f"book evening --price {price}").code == 1


def test_spellings_renames_and_merges(cli):
    for name in ("Jörg", "JO\u0308RG", "Joerg"):
        cli(f"play {name} Ann {VOLLE}", stdin="1\n1\n1\n1")
    assert games_by_player(cli) == {"Ann": 3, "Joerg": 1, "Jörg": 2}
    assert cli("book rename joerg Jörg --json").json["merged"]
    assert "same match" in cli("book rename Ann Jörg").err
    assert 'mean "Ann"' in cli("book rename Anne Bo").err
    cli("book rename Ann Anna")
    assert games_by_player(cli) == {"Anna": 3, "Jörg": 3}
    assert "Anna" in cli("book show 1").out


def test_stats_names_the_other_games(cli):
    cli(f"play A {VOLLE}", stdin="1\n1")
    cli("play A --game volle --set shots=1", stdin="1")
    cli("play A")
    outcome = cli("stats --json --game volle --set shots=1")
    assert outcome.json["all"]["pins"] == 1 and "1 × open match, 1 × Volle (shots=2)" in outcome.err


@pytest.fixture
def add(cli, tmp_path):
    def run(name, text, *flags):
        (tmp_path / name).write_text(text)
        outcome = cli("book", "import", "--json", tmp_path / name, *flags)
        return outcome.code or [outcome.json[key] for key in ("added", "unchanged", "conflicting")]

    return run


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


@pytest.fixture
def full_book(cli, add):
    cli("book evening --price nine=0.2")
    cli(
        "play",
        "=A1",
        "'+B",
        'C; "D"',
        "--game",
        "kleine-hausnummer",
        stdin="G\nU\n1\nH\n2\nT\n3\nH\n4\nU\n5\nH\n1\n2\n3",
    )
    cli("play --team T=A,B --shared-sheet --set frames=2", stdin="8:7-10\n1\nX\nF\nundo\n(8)\n/")
    cli("play F H --game fuchsjagd", stdin="1\n1\n9")
    cli("play A --game berg-und-talfahrt --set weights=1,-2", stdin="1\nG")
    cli("play A B", stdin="X\njoin Z\nundo\nfix A 1 7 2")
    add("a.csv", as_text(shot_table()))
    cli("book rename Ann Anna")


@pytest.mark.usefixtures("full_book")
@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_csv_export_reads_back(cli, tmp_path, lang):
    text = cli(f"book export --lang {lang}").out
    assert text.startswith("\ufeffdate" + {"en": ",", "de": ";"}[lang]) and "'=A1" in text
    outcome = cli("check --json", stdin=text)
    assert (outcome.code, outcome.err) == (0, "")
    assert [(row["player"], row["total"]) for row in outcome.lines[:7]] == [
        ("=A1", 319),
        ("'+B", 124),
        ('C; "D"', 523),
        ("T", 29),
        ("F", 2),
        ("H", 9),
        ("A", -17),
    ]
    other = tmp_path / "other.sqlite"
    cli("book", "import", "-", "--book", other, stdin=text)
    for game in ("--set=frames=2", "--game=kleine-hausnummer", "--game=tenpin"):
        assert (
            cli("stats", "--json", game, "--book", other).json == cli("stats", "--json", game).json
        )


@pytest.mark.usefixtures("full_book")
def test_the_json_export_restores_without_loss(cli, tmp_path):
    export, other = cli("book export --json").out, ["--book", tmp_path / "other.sqlite"]
    assert cli("book", "import", "-", "--json", *other, stdin=export).json["added"] == 6
    assert cli("book", "export", "--json", *other).out == export
    cli("play", "--resume", *other, stdin="5")
    again = cli("book", "import", "-", "--json", *other, stdin=export).json
    assert [again[key] for key in ("added", "unchanged", "conflicting")] == [0, 5, 1]


@pytest.mark.usefixtures("full_book")
def test_a_json_export_joins_a_book_that_has_other_games(cli, tmp_path):
    other = ["--book", tmp_path / "other.sqlite"]
    cli("play", "Q", "b", *other, stdin="X")
    cli("book", "import", "-", *other, stdin=cli("book export --json").out)
    names = [side["name"] for side in cli("book", "show", 6, "--json", *other).json["standings"]]
    assert names == ["A", "b"]


@pytest.mark.usefixtures("full_book")
@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("entries", "text", "11"),
        ("entries", "seat", 99),
        ("matches", "lineup", "[]"),
        ("matches", "game", "chess"),
        ("games", "total", "9"),
        ("games", "player", 99),
        ("evenings", "date", "soon"),
        ("sides", "score", 2**70),
        ("players", "name", "\ud800"),
    ],
)
def test_a_spoiled_export_is_refused(cli, tmp_path, table, column, value):
    export = cli("book export --json").json
    export["tables"][table][0][column] = value
    outcome = cli(
        "book", "import", "-", "--book", tmp_path / "other.sqlite", stdin=json.dumps(export)
    )
    assert outcome.code == 1 and not (tmp_path / "other.sqlite").exists()
