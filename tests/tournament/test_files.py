"""A director's files, with the right values worked out by hand."""

import openpyxl
import pytest

from tests.tournament.tools import QUALIFYING, places

FIELD = "q,,Ada,200,200;q,,Bo,190,190;q,,Cy,180,180"
TIED = "q,,Ada,200,200;q,,Bo,190,190;q,,Cy,200,180"
ONE_STAGE = 'stages = [{ name = "q", games = 2 }]\n'


def totals(found, stage=0):
    return {each["name"]: each["total"] for each in found["stages"][stage]["standings"]}


def test_a_published_stepladder_gives_its_places_and_prizes(run):
    """The JPBA's figures for a final: 214:188, then 174:236, with prizes in hundreds of yen."""
    event = 'prizes = [10000, 4000, 2600]\nstages = [{ kind = "stepladder" }]'
    found = run(
        "1,C,214,190;1,B,188,200;2,C,174,190;2,A,236,210", event, titles="Round,Name,Score,Average"
    ).json
    assert [(each["name"], each["prize"]) for each in found["places"]] == [
        ("A", 1_000_000),
        ("C", 400_000),
        ("B", 260_000),
    ]
    assert found["stages"][0]["matches"][0] == {
        "round": 1,
        "sides": [{"name": "B", "total": 188}, {"name": "C", "total": 214}],
        "winner": "C",
    }


def test_a_tie_on_the_cut_holds_up_the_next_stage(run):
    outcome = run(TIED)
    assert [each["advances"] for each in outcome.json["stages"][0]["standings"]] == [
        True,
        False,
        False,
    ]
    assert outcome.json["stages"][1]["standings"] == []
    assert "Bo and Cy are tied on the cut" in outcome.err


def test_it_is_settled_by_a_tie_break_a_roll_off_or_what_follows(run):
    assert places(run(TIED, 'ties = ["high-game"]\n' + QUALIFYING).json) == "1.Ada 2.Cy 3.Bo"
    assert places(run(TIED, 'ties = ["last-game"]\n' + QUALIFYING).json) == "1.Ada 2.Bo 3.Cy"
    assert places(run(TIED + ";final,1,Cy,201;final,1,Ada,200").json) == "1.Cy 2.Ada 3.Bo"
    rolled = run("Ada,200,200,;Bo,190,190,9 7;Cy,200,180,9 8", titles="Name,G1,G2,Stechen")
    assert places(rolled.json) == "1.Ada 2.Cy 3.Bo"


def test_what_follows_settles_a_tied_seed_and_a_tied_match(run):
    event = QUALIFYING.replace("advance = 2", "advance = 4")
    rows = TIED + ";q,,Di,201,200"  # Ada and Di are 2 and 1; Bo or Cy meets Di
    first = ";final,1,Di,150;final,1,Ada,180;final,1,Bo,180;final,1,Cy,100"
    found = run(rows + first + ";final,2,Bo,200;final,2,Di,210", event).json
    assert places(found) == "1.Di 2.Bo 3.Ada 4.Cy"
    first = ";final,1,Di,150;final,1,Ada,170;final,1,Bo,160;final,1,Cy,100"
    found = run(rows + first + ";final,2,Bo,200;final,2,Ada,210", event).json
    assert places(found) == "1.Ada 2.Bo 3.Di 4.Cy"
    assert [each["name"] for each in found["stages"][0]["standings"]] == ["Di", "Ada", "Cy", "Bo"]


def test_an_opponent_in_the_file_wins_over_the_tree(run):
    event = QUALIFYING.replace("advance = 2", "advance = 4")
    rows = "q,Ada,,200,200;q,Bo,,190,190;q,Cy,,180,180;q,Di,,170,170"
    rows += ";final,Ada,Bo,200;final,Bo,,210;final,Cy,,100;final,Di,,90"
    matches = run(rows, event, titles="Stage,Name,Opponent,G1,G2").json["stages"][1]["matches"]
    assert [[side["name"] for side in match["sides"]] for match in matches] == [
        ["Ada", "Bo"],
        ["Di", "Cy"],
        ["Bo", "Cy"],
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("semi,,Ada,200", 'there is no stage "semi"'),
        ("final,1,Adda,200", '"Adda" is no entrant'),
        ("final,1,Cy,200", "Cy plays in final, round 1, but by the scores before it Bo would"),
        ("final,2,Ada,200", "Ada has scores in final, round 2, but has not reached it"),
        ("final,last,Ada,200", '"last" is no round'),
        ("final,1,Ada,200,200", "more games in final, round 1 than its 1"),
        ("q,,ada,150,150", "has these games in q already"),
        ("q,,Di,301,1", '"301" is no score from 0 to 300'),
        ("q,,Di,a150,1", '"a150" is no score'),
    ],
)
def test_a_row_that_does_not_fit_is_named_with_its_line_and_nothing_is_stored(run, cli, row, cause):
    for command in ("table", "import"):
        outcome = run(f"{FIELD};{row}", command=command)
        assert (outcome.code, outcome.out) == (1, "")
        assert any("line 5" in line and cause in line for line in outcome.err.splitlines())
    assert "no tournament" in cli("tournament table cup").err


def test_the_next_in_line_takes_the_place_of_one_who_withdrew(run):
    found = run(FIELD + ";final,1,Bo,WD;final,1,Cy,210;final,1,Ada,200").json
    assert places(found) == "1.Cy 2.Ada 3.Bo"
    assert run(FIELD + ";final,1,Bo,DNS").json["stages"][1]["matches"][0]["winner"] == "Ada"


def test_a_no_show_is_last_and_wins_nothing(run):
    found = run("q,,Ada,DNS;q,,Bo,1,1", "prizes = [5, 3]\n" + ONE_STAGE).json
    assert [(each["name"], each["prize"]) for each in found["places"]] == [("Bo", 500), ("Ada", 0)]


@pytest.mark.parametrize(("rounding", "each"), [("down", 31), ("nearest", 32), ("up", 32)])
def test_the_handicap_comes_from_an_average_with_decimals(run, rounding, each):
    event = f'basis = 220\npercent = 90\nrounding = "{rounding}"\n{ONE_STAGE}'
    found = run("Ada,184.5,100,100;Bo,,100,100;Cy,230,100,100", event, titles="Name,Average,G1,G2")
    assert totals(found.json) == {"Ada": 200 + 2 * each, "Bo": 200, "Cy": 200}  # 31.95 a game


def test_a_game_a_row_blocks_of_games_and_re_entries(run):
    for titles in ("Name,Game,Score", "Name,Round,Score"):
        assert totals(run("Ada,2,100;Bo,1,50;Ada,1,110", ONE_STAGE, titles=titles).json) == {
            "Ada": 210,
            "Bo": 50,
        }
    again = "q,,Ada,100,100;q,,Bo,110,110;q,,Ada,120,120;q,,Ada,90,90"
    assert totals(run(again, "reentries = 2\n" + ONE_STAGE).json) == {"Ada": 240, "Bo": 220}
    assert "line 5: at most 1 re-entry" in run(again, "reentries = 1\n" + ONE_STAGE).err


def test_doubles_add_up_their_games_and_handicaps(run):
    rows = "Reds,Ada,200,100,100;,Bo,210,100,100;Blues,Cy,220,110,110;Blues,Di,220,110,110"
    event, titles = f"size = 2\npercent = 100\n{ONE_STAGE}", "Team,Name,Average,G1,G2"
    assert totals(run(rows, event, titles=titles).json) == {"Reds": 460, "Blues": 440}
    assert "teams are left aside" in run(rows, ONE_STAGE, titles=titles).err
    assert "Reds has 3 people" in run(rows + ";Reds,Eve,1,1,1", event, titles=titles).err


def test_kegeln_breaks_ties_by_abraeumen_and_then_misses(run):
    event = 'game = "classic"\nties = ["abraeumen", "misses"]\nstages = [{ name = "Vorlauf" }]'
    rows = "Ada,350,150,3,500;Bo,340,160,9,500;Cy,350,150,2,500"
    assert (
        places(run(rows, event, titles="Name,Volle,Abräumen,Fehlwürfe,Gesamt").json)
        == "1.Bo 2.Cy 3.Ada"
    )


def test_divisions_can_play_on_their_own(run):
    rows = "Ada,Damen,200,200;Bo,Herren,190,190;Cy,damen,180,180"
    found = run(
        rows, f"separate = true\nprizes = [5]\n{ONE_STAGE}", titles="Name,Klasse,G1,G2"
    ).json
    assert [(*each.values(),) for each in found["places"]] == [
        (1, "Ada", 500, "Damen"),
        (2, "Cy", 0, "Damen"),
        (1, "Bo", 500, "Herren"),
    ]


def test_where_the_lowest_total_wins_a_missing_game_does_not_help(run):
    found = run(
        "q,,Ada,300,300;q,,Bo,200,200;q,,Cy,111", f'game = "niedrige-hausnummer"\n{ONE_STAGE}'
    )
    assert places(found.json) == "1.Bo 2.Ada 3.Cy"


def test_the_position_round_pairs_by_the_standings_with_bonus(run):
    event = 'stages = [{ kind = "round-robin", bonus = [30, 15], position_round = true }]'
    rows = "A,200,200,200,100;B,190,190,190,100;C,180,180,180,150;D,170,170,170,160"
    found = run(rows, event, titles="Name,G1,G2,G3,G4").json
    assert totals(found) == {"A": 700 + 90 + 15, "B": 670 + 60 + 15, "C": 690 + 30, "D": 670 + 30}


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("", "1 to 20 stages"),
        ('stages = [{ kind = "swiss" }]', "Stage 1"),
        ('stages = [{ kind = "knockout", carry = true }]', "no total is carried"),
        ("stages = [{ games = [1, 2] }]", "games by round"),
        ("stages = [{}, {}]", "total"),
        ("stages = [{ advanse = 2 }]", "advance"),
        (f"shares = [50, 30]\n{ONE_STAGE}", "80"),
        (f"bracket_fee = 5\n{ONE_STAGE}", "at least 3 games"),
    ],
)
def test_a_wrong_definition_names_its_file_and_the_cause(run, event, cause):
    outcome = run(FIELD, event)
    assert outcome.code and "cup.toml" in outcome.err and cause in outcome.err


def test_a_workbook_takes_any_stage_name_and_keeps_names_as_text(run, cli, tmp_path):
    run("1,,=1+1,200,200;1,,Bo,190,190", ONE_STAGE.replace('"q"', '"a/b: [c]"'), "import")
    assert cli("tournament", "table", "cup", "--output", tmp_path / "cup.xlsx").code == 0
    sheet = openpyxl.load_workbook(tmp_path / "cup.xlsx").worksheets[1]
    assert [cell.value for cell in sheet[5]] == [1, "=1+1", 200, 200, 400]
    assert sheet["B5"].data_type == "s"


@pytest.mark.parametrize("title", ["Runde", "Lauf"])
def test_a_stage_under_another_title(run, title):
    rows = "q,Ada,200,200;q,Bo,190,190;final,Ada,1;final,Bo,2"
    assert places(run(rows, titles=f"{title},Name,Spiel 1,Spiel 2").json) == "1.Bo 2.Ada"


def test_nobody_is_a_division_of_their_own_for_want_of_one(run):
    outcome = run(
        "Ada,Damen,1,1;Bo,,2,2", f"separate = true\n{ONE_STAGE}", titles="Name,Klasse,G1,G2"
    )
    assert "there is none for Bo" in outcome.err


def test_the_results_of_others_settle_no_tied_seed(run):
    event = QUALIFYING.replace("advance = 2", "advance = 4").replace("knockout", "stepladder")
    found = run("q,,A,9,9;q,,B,9,9;q,,C,2,2;q,,D,1,1;final,1,C,5;final,1,D,4", event).json
    assert found["ties"] == [{"stage": "q", "kind": "seed", "names": ["A", "B"]}]
