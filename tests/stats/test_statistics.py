import subprocess
import sys

import pytest

from bowlgame.book.storage.opening import open_book
from bowlgame.book.tables import results

GAMES = """Name;Date;Shots
Ann;2024-01-01;X X X 72 (8)/ F9 X 7/ 9- XX8
ann;2024-01-01;9/ 9/ 9/ 9/ 9/ 9/ 9/ 9/ 9/ X9/
Ann;2024-01-01;X X X X X X X X X XXX
Ben;2024-02-01;X 7/
"""


def rate(made, attempts):
    return {"made": made, "attempts": attempts}


def test_figures_counted_by_hand(cli):
    outcome = cli("stats --json -", stdin=GAMES)
    (ann,) = outcome.json["players"]
    expected = {
        "games": 3,
        "pins": 180 + 192 + 300,
        "average": 224,
        "high": 300,
        "high_series": 672,
        "strikes": rate(6 + 1 + 12, 12 + 11 + 12),
        "spares": rate(2 + 10, 5 + 10),
        "single_pin": rate(10, 11),
        "splits": rate(1, 1),
        "non_split": rate(11, 14),
        "open_frames": rate(3, 30),
        "clean_games": rate(2, 3),
        "strike_run": 12,
        "first_shot_average": round((99 + 100 + 120) / 35, 2),
    }
    assert {key: ann[key] for key in expected} == expected
    assert "Left out: 1 × unfinished" in outcome.err


def test_without_pin_data_splits_are_unknown(cli):
    text = GAMES.replace("(8)", "8")
    overall = cli("stats --json -", stdin=text).json["all"]
    assert overall["splits"] == overall["non_split"] == rate(0, 0)
    assert "cannot be known whether a split stood" in cli("stats -", stdin=text).out


def test_leaves_and_their_conversion(cli):
    text = "A 8:7-10 1 9:10 / 9:10 - 8 1" + " 0" * 12
    overall = cli("stats --json -", stdin=text).json["all"]
    assert overall["leaves"] == [{"pins": "10", **rate(1, 2)}, {"pins": "7-10", **rate(0, 1)}]
    assert (overall["splits"], overall["non_split"]["attempts"]) == (rate(0, 1), 8)


def test_a_file_that_marks_its_splits_knows_of_every_other_leave(cli):
    overall = cli("stats --json -", stdin="A (8) 1 9:10 / 8 1" + " 0" * 14).json["all"]
    assert (overall["splits"], overall["non_split"]) == (rate(0, 1), rate(1, 9))


def test_kegeln_has_no_clean_games(cli):
    overall = cli("stats --json --game volle -", stdin="A" + " 9" * 10).json["all"]
    assert (overall["pins"], overall["clean_games"]) == (90, rate(0, 0))


@pytest.mark.parametrize(
    ("average", "basis", "percent", "handicap"),
    [
        (133, 230, 90, 87),
        (159, 230, 90, 63),
        (194, 230, 90, 32),
        (110, 200, 70, 63),
        (240, 230, 90, 0),
    ],
)
def test_handicap(cli, average, basis, percent, handicap):
    outcome = cli(
        f"stats --json --basis {basis} --percent {percent} -", stdin=f"Name,Score\nA,{average}"
    )
    assert outcome.json["players"][0]["handicap"] == handicap


def test_the_average_drops_its_fraction_and_absentees(cli):
    text = "Name,G1,G2,G3\nA,150,150,150\nA,150,150,150\nA,149,149,149\nA,a100,0,\n"
    player = cli("stats --json -", stdin=text).json["players"][0]
    assert [player[key] for key in ("games", "pins", "average", "high_series")] == [
        9,
        1347,
        149,
        450,
    ]


def test_a_period(cli):
    text = "Date,Name,Score\n2024-01-31,A,100\n2024-02-01,A,110\n2024-02-29,A,120\n"
    text += "2024-03-01,A,130\n,A,99"
    outcome = cli("stats --json --from 1.2.2024 --to 2024-02-29 -", stdin=text)
    assert (
        outcome.json["all"]["pins"] == 230 and "2 × outside the period, 1 × without" in outcome.err
    )
    assert cli("stats --to 2024-02-29 -", stdin="Date,Name,Score\n2/6/2024,A,99").code == 1


def test_nine_pin(cli):
    overall = cli("stats --json --game volle --set shots=4 -", stdin="Ann 9 K G 0").json["all"]
    assert [overall[key] for key in ("shot_average", "nines", "kraenze", "gutters")] == [
        4.25,
        1,
        1,
        1,
    ]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_tables_fit_80_columns(cli, lang):
    out = cli(f"stats --lang {lang} -", stdin=GAMES.replace("nn;", "nn" + "e" * 50 + ";")).out
    assert "19/35" in out and max(map(len, out.splitlines())) <= 80


def test_a_split_that_strikes_does_not_break_the_run(cli):
    row = "Ann,X X (8) X 7 1" + " 7 1" * 5
    figures = cli("stats --game no-tap --set threshold=8 --json -", stdin=row).json["all"]
    assert (figures["strike_run"], figures["strikes"]["made"]) == (4, 4)


def test_a_book_is_read_in_batches_and_tells_its_progress(cli, book_path, monkeypatch):
    monkeypatch.setattr(results, "_GAMES_A_BATCH", 2)
    for line in ("A=101 B=102 C=103", "A=104", "B=105"):
        cli(f"book add {line}")
    told = []
    with open_book(book_path) as book:
        games = list(results.played_games(book, lambda *place: told.append(place)))
    assert [game.total for game in games] == [101, 102, 103, 104, 105]
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_a_ten_pin_book_is_counted_without_loading_other_games_or_the_club(cli, tmp_path):
    book = str(tmp_path / "own.sqlite")
    cli(f"play Ann --book {book}", stdin="X\n" * 12)
    line = [sys.executable, "-X", "importtime", "-m", "bowlgame", "stats", "--book", book]
    outcome = subprocess.run(line, capture_output=True, encoding="utf-8", check=True)
    assert "300" in outcome.stdout
    assert "bowlgame.rules.catalogue" not in outcome.stderr
    assert "bowlgame.club" not in outcome.stderr
