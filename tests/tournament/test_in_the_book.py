"""Importing, correcting, renaming and merging."""

import shutil

from tests.book.tools import games_by_player
from tests.tournament.tools import QUALIFYING, places

WHOLE = "q,,Ada,200,200;q,,Bo,190,190;q,,Cy,180,180;final,1,Ada,150;final,1,Bo,160"


def test_the_book_gives_what_the_files_give_and_a_second_import_changes_nothing(run, cli):
    assert run(WHOLE, command="import").json == {"name": "cup", "entrants": 3, "scores": 8}
    assert run(WHOLE, command="import").json == {"name": "cup", "entrants": 0, "scores": 0}
    assert cli("tournament table CUP --json").json == run(WHOLE).json


def test_its_games_count_once_also_if_the_file_was_imported_as_games(run, cli, tmp_path):
    run(WHOLE, command="import")
    assert games_by_player(cli) == {"Ada": 3, "Bo": 3, "Cy": 2}
    assert cli("book", "import", tmp_path / "cup.csv").code == 0
    assert games_by_player(cli) == {"Ada": 3, "Bo": 3, "Cy": 2}


def test_a_correction_tells_whom_it_affects_and_the_final_stays_played(run, cli):
    run(WHOLE, command="import")
    told = run("q,,Cy,199,199", command="import").err
    assert "Bo plays in final, round 1, but by the scores before it Cy would" in told
    assert places(cli("tournament table cup --json").json) == "1.Bo 2.Ada 3.Cy"
    told = run("final,1,Ada,161", command="import").err
    assert "now Ada wins" in told and "Bo: place 1 becomes 2" in told


def test_a_rename_follows_and_two_entrants_cannot_become_one(run, cli):
    run(WHOLE, command="import")
    assert cli("book rename Bo Bob").code == 0
    assert run(WHOLE, command="import").json["entrants"] == 0
    assert places(cli("tournament table cup --json").json) == "1.Bob 2.Ada 3.Cy"
    assert "both entered one tournament" in cli("book rename Bob Ada").err


def test_a_stage_that_has_begun_keeps_its_position(run):
    run(WHOLE, command="import")
    moved = 'stages = [{ name = "warm-up" }, { name = "q", games = 2 }]'
    assert "q has begun" in run("warm-up,,Ada,100", moved, "import").err


def test_two_books_merge_their_scores_and_name_a_conflict(
    run, cli, book_path, tmp_path, monkeypatch
):
    run("q,,Ada,200;q,,Bo,190", command="import")
    shutil.copy(book_path, other := tmp_path / "other.sqlite")
    run("q,,Ada,200,201;q,,Cy,1,1;q,,Bo,191", command="import")
    (export := tmp_path / "export.json").write_text(cli("book export --json").out)
    monkeypatch.setenv("BOWLGAME_BOOK", str(other))
    run("q,,Bo,192,193;q,,Cy,1,1", command="import")
    merged = cli("book", "import", export)
    assert "191" in merged.err + merged.out and "192" in merged.err + merged.out
    standings = cli("tournament table cup --json").json["stages"][0]["standings"]
    assert [(own["name"], own["total"]) for own in standings] == [
        ("Ada", 401),
        ("Bo", 385),
        ("Cy", 2),
    ]


def test_an_export_carries_it_whole(run, cli, tmp_path, monkeypatch):
    run(WHOLE, command="import")
    before = cli("tournament table cup --json").json
    (export := tmp_path / "export.json").write_text(cli("book export --json").out)
    monkeypatch.setenv("BOWLGAME_BOOK", str(tmp_path / "new.sqlite"))
    assert cli("book", "import", export).code == 0
    assert cli("tournament table cup --json").json == before


def test_one_row_does_not_say_which_of_two_entries_it_corrects(run, cli):
    event = 'reentries = 1\nstages = [{ name = "q", games = 2 }]'
    run("q,,Ed,150,150;q,,Ed,190,190", event, "import")
    assert "which entry" in run("q,,Ed,191,190", event, "import").err
    assert run("q,2,Ed,191,190", event, "import").json["scores"] == 1
    assert cli("tournament table cup --json").json["stages"][0]["standings"][0]["total"] == 381


def test_a_wider_cut_invents_no_losses(run):
    rows = "q,,A,200,200;q,,B,190,190;q,,C,180,180;q,,D,1,1;final,1,B,9;final,1,C,8;final,2,A,9"
    run(rows, QUALIFYING.replace("advance = 2", "advance = 3"), "import")
    wider = run("q,,A,200,200", QUALIFYING.replace("advance = 2", "advance = 4"), "import")
    assert wider.code and "A against D has no score" in wider.err


def test_a_latecomer_who_opens_a_finished_stage_is_told(run):
    run("q,,Ada,200,200;q,,Bo,190,190", command="import")
    assert "q is open again" in run("q,,Cy,100", command="import").err
