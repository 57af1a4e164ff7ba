"""Files, the scorebook and statistics, as an analyst uses them."""

import copy
import dataclasses
import datetime
import pickle
import random
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from bowlgame import (
    BowlingGame,
    Game,
    Match,
    Scorebook,
    count_games,
    list_games,
    read_games,
    score,
    score_many,
    statistics,
)
from bowlgame.bowlexception import BowlBadOption, BowlBookError, BowlError, BowlFileError
from bowlgame.stats.report import statistics_json
from tests.book.tools import DATA
from tests.support import naive_tenpin, random_tenpin

SEASON = """Date,Team,Name,Handicap,Ball,Shots,Score
2025-03-07,Reds,Ann,12,blue,X 7/ 9- X -8 8/ -6 X X X81,167
2025-03-07,Reds,Ben,,red,(8)1 9:10 / 9- -6 9/ X X 72 9/ 9/9,
2025-03-14,Blues,Cy,,,,a150
2025-03-14,Blues,Di,,green,X X 99,30
2025-03-14,Blues,Ann,,,,140
"""


@pytest.fixture
def season(tmp_path):
    (tmp_path / "season.csv").write_text(SEASON)
    return tmp_path / "season.csv"


def test_a_row_has_all_that_the_file_says(season):
    ann, _, cy, di, _ = read_games(season)
    assert (ann.player, ann.team, ann.date) == ("Ann", "Reds", datetime.date(2025, 3, 7))
    assert (ann.total, ann.status, ann.handicap, ann.columns) == (167, "ok", 12, {"Ball": "blue"})
    assert ann.entries == Game.from_text("X 7/ 9- X -8 8/ -6 X X X81").get_entries()
    assert (cy.kind, cy.total, cy.entries) == ("absentee", 150, [])
    assert (di.status, di.total, di.team, di.place) == ("illegal", None, "Blues", "5")
    assert "frame 3" in di.message and pickle.loads(pickle.dumps(ann)) == ann


def test_a_season_is_a_data_frame_by_game_and_by_shot(season):
    games = pd.DataFrame(read_games(season))
    assert games[games.kind == "bowled"].groupby("player").total.sum()["Ann"] == 307
    shots = pd.DataFrame(shot for row in read_games(season) for shot in row.get_shots())
    assert shots.groupby("player").pins.sum().to_dict() == {"Ann": 102, "Ben": 102}
    assert shots[shots.split].values.tolist()[0][5:10] == [1, 1, 10, 8, "(8)"]
    assert shots.leave.dropna().tolist() == ["10"] and set(shots.game_id) < set(games.id)


def test_the_library_and_the_command_give_the_same_statistics(cli, season):
    command = cli("stats", season, "--json", "--basis=200", "--percent=80.5").json
    figures = statistics(read_games(season), basis=200, percent=80.5)
    assert statistics_json(figures) == command and figures.players[0].average == 153
    assert (figures.all.strikes.made, figures.players[1].leaves[0].pins) == (5 + 2, "10")


def test_the_book_gives_the_rows_of_the_file(cli, season, book_path):
    cli("book", "import", season, "--skip-faulty")
    before = book_path.read_bytes()
    with Scorebook(book_path) as book:
        rows, unread = list(book.get_games()), book.get_games()
    origin = dict.fromkeys(("id", "source", "recorded", "message"))
    assert [dataclasses.replace(row, **origin) for row in rows if row.kind == "bowled"] == [
        dataclasses.replace(row, **origin) for row in read_games(season) if not row.message
    ]
    assert book_path.read_bytes() == before
    with pytest.raises(BowlBookError, match="closed"):
        next(unread)


@pytest.mark.parametrize("game", ["tenpin", "fuchsjagd", "drei-und-weniger", "five-pin"])
def test_an_old_book_is_read_and_left_as_it_is(cli, book_path, game):
    shutil.copy(DATA / "awkward-v1.sqlite", book_path)
    with Scorebook(book_path) as book:
        figures = statistics(book.get_games(), game)
    assert statistics_json(figures) == cli(f"stats --json --game {game}").json
    assert book_path.read_bytes() == (DATA / "awkward-v1.sqlite").read_bytes()


FRENCH = "Liste\nJour;Joueur;Club;A;B;C\n07.03.2025;Zoé;Lyon;70;81;151\n"


@pytest.mark.parametrize(
    ("columns", "totals"),
    [
        ({"score": ["A", "b"]}, [70, 81]),
        ({"score": "C"}, [151]),
        ({"part": ["A", "B"], "score": "#6"}, [151]),
    ],
)
def test_columns_can_be_named(tmp_path, columns, totals):
    (tmp_path / "a.csv").write_text(FRENCH)
    named = {"name": "Joueur", "team": "Club", "date": "Jour"}
    rows = list(read_games(tmp_path / "a.csv", columns=named | columns))
    assert [(r.player, r.team, r.date.day, r.total) for r in rows] == [
        ("Zoé", "Lyon", 7, total) for total in totals
    ]


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda file: read_games(file.with_name("no.csv")), BowlFileError, "no.csv: no such"),
        (lambda file: read_games(file, columns={"name": "X"}), BowlFileError, "titled X.*Handicap"),
        (lambda file: read_games(file, columns={"nmae": "X"}), BowlBadOption, 'mean "name"'),
        (lambda file: read_games(file, worksheets="S"), BowlFileError, 'sheet "S"'),
        (lambda file: read_games(file, dates="ymd"), BowlBadOption, "dmy or mdy"),
        (lambda file: read_games([file]), BowlBadOption, "path cannot be"),
        (lambda file: read_games(file, strike_filler="no"), BowlBadOption, "filler cannot be"),
        (lambda file: read_games(file, worksheets=2025), BowlFileError, 'sheet "2025"'),
        (statistics, BowlError, "Path is none"),
        (Scorebook, BowlBookError, "not a bowlgame scorebook"),
        (lambda file: Scorebook(file.with_name("no")), BowlBookError, "no scorebook"),
        (lambda file: statistics([150]), BowlError, "rows of read_games"),
        (lambda file: statistics([], percent=101), BowlBadOption, "percent takes a number"),
    ],
)
def test_refusals(season, call, kind, cause):
    with pytest.raises(kind, match=cause):
        list(call(season))


def test_what_is_skipped_is_logged(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("Name,Score\nAnn,150\nTotal,150")
    assert len(list(read_games(tmp_path / "a.csv"))) == 1 and "skipped 1" in caplog.text


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    game = BowlingGame.from_text("X 7", frames=2)
    frame, twin = game.get_frame(), duplicate(game)
    twin.get_frame().shot(2)
    assert (type(twin), twin.get_score(), game.get_score()) == (BowlingGame, 19, 17)
    assert not frame.is_over()
    match = Match(["A", "B"], "sargkegeln")
    match.enter(5)
    other = duplicate(match)
    other.enter(3)
    assert [m.get_sheets()["B"].total for m in (match, other)] == [0, 1]


def test_house_rules_as_a_mapping():
    rules = {"game": "volle", "options": {"shots": 3}}
    assert score([1, 2, 3], rules=rules) == Game.from_text("1 2 3", rules=rules).get_score() == 6
    with pytest.raises(BowlBadOption):
        score([10] * 12, rules={})


def test_counts_and_games(cli):
    assert count_games(Game.from_text("X " * 10 + "9")) == {288: 1, 289: 1}
    assert sum(count_games("tenpin").values()) == 66**9 * 241
    assert count_games("volle", shots=1) == dict.fromkeys(range(10), 1)
    assert count_games("kegeln") is None
    listed = [(game["id"], game["name"]) for game in cli("games --json").json]
    assert [(game.id, game.name) for game in list_games()] == listed


def test_rows_of_any_lengths_are_scored():
    rng = random.Random(1)
    games = [random_tenpin(rng) for _ in range(200)] + [[], [3], [10] * 30_000]
    for given in (games, pd.Series(games)):
        assert score_many(given).totals.tolist() == [naive_tenpin(game) or 0 for game in games]


def test_marks_and_the_gaps_of_pandas_are_scored():
    assert score_many([["X"] * 12, None, ["X"]]).totals.tolist() == [300, 0, 0]
    table = pd.DataFrame([[10] * 12 + [None] * 8, [3, 4] * 10]).convert_dtypes()
    assert score_many(table).totals.tolist() == [300, 70]


def test_an_ignored_column_is_not_read(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Shots,Score\nAnn," + "X " * 12 + ",150")
    (row,) = read_games(tmp_path / "a.csv", columns={"ignore": "Shots"})
    assert (row.total, row.status) == (150, "total-only")


def test_importing_loads_nothing_heavy():
    script = "import sys, bowlgame; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "bowlgame.api.game" in loaded
    assert {"click", "csv", "sqlite3", "numpy", "rich"}.isdisjoint(loaded.split())
    assert {"bowlgame.rules.catalogue", "bowlgame.rules.pictures"}.isdisjoint(loaded.split())
