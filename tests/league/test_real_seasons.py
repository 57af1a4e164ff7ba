"""What a real season brings, each on a case worked out by hand."""

import re

import pytest

from tests.league.tools import SCRATCH, TITLES, lanes, player, points, standing

DATED = "Week,Date,Team,Opponent,Name,Game 1"
ONE_GAME = "Week,Team,Opponent,Name,Game 1"


def meetings(*results):
    """Each is a week, a team, its pins, its opponent and their pins."""
    return [
        ONE_GAME,
        *(
            row
            for w, a, x, b, y in results
            for row in (f"{w},{a},{b},{a}1,{x}", f"{w},{b},{a},{b}1,{y}")
        ),
    ]


def test_a_make_up_match_changes_no_later_week(table):
    rows = [DATED, "1,2026-01-08,R,B,Al,150", "1,2026-01-08,B,R,Cy,160"]
    rows += ["3,2026-01-22,R,B,Al,165", "3,2026-01-22,B,R,Cy,160"]
    late = ["2,2026-01-24,R,B,Al,210", "2,2026-01-24,B,R,Cy,160"]
    before, after = table("four-point", rows), table("four-point", rows + late)
    assert after["fixtures"][2] == before["fixtures"][1]
    assert [player(after, at, "Al")[0] for at in range(3)] == [150, 157, 150]


def test_weeks_follow_the_start_and_an_early_fixture_does_not_move_the_season_on(
    table, cli, tmp_path
):
    season = SCRATCH + "start = 2026-01-08\n[[schedule]]\nweek = 2\ndate = 2026-01-16"
    rows = [
        DATED,
        *(
            f"{w},{day},{pair},99"
            for w, day in ((1, ""), (2, ""), (9, "2026-01-17"))
            for pair in ("R,B,Al", "B,R,Cy")
        ),
    ]
    found = table(season, rows)
    assert [each["date"] for each in found["fixtures"]] == [
        "2026-01-08",
        "2026-01-16",
        "2026-01-17",
    ]
    assert found["table"][0]["played"] == 3
    assert (
        "Week 2" in cli("league", "table", tmp_path / "season.toml", tmp_path / "results.csv").out
    )


def test_a_bowler_who_moves_keeps_the_average(table):
    season = """format = "four-point"
    establish = 9
    teams = [
        {name = "R", players = [{name = "Al", average = 180, until = 2026-01-10}]},
        {name = "B", players = [{name = "Al", from = 2026-01-11}, "Cy"]},
    ]"""
    rows = [ONE_GAME, "1,R,B,Al,100", "1,B,R,Cy,100", "2,R,B,Bo,100", "2,B,R,Al,100"]
    assert player(table(season, rows), 1, "Al")[0] == 180


def test_a_rostered_bowler_who_substitutes_that_week_is_one_person(table):
    season = 'format = "four-point"\n[teams]\nR = {Al = 180}\nB = {}\nG = {}\nY = {}'
    rows = [ONE_GAME, "1,R,B,Al,100", "1,B,R,Cy,100", "1,G,Y,Al,120", "1,Y,G,Di,100"]
    assert player(table(season, rows), 1, "Al")[0] == 180


@pytest.mark.parametrize(
    ("name", "is_asked"),
    [
        ("Sue Browne", True),
        ("Brown, Sue", True),
        ("S. Brown", True),
        ("Sue", True),
        ("Tom Brown", False),
    ],
)
def test_a_name_close_to_one_on_the_roster(cli, tmp_path, name, is_asked):
    (tmp_path / "s.toml").write_text(SCRATCH + 'teams = {R = ["Sue Brown"], B = ["Cy"]}')
    outcome = cli(
        "league",
        "table",
        tmp_path / "s.toml",
        "-",
        stdin=f'{ONE_GAME}\n1,R,B,"{name}",9\n1,B,R,Cy,9',
    )
    assert ("Did you mean Sue Brown?" in outcome.err) == is_asked


def test_a_forfeit_of_one_game(table):
    rows = [f"{TITLES},Average", "1,R,B,Al,150,150,150,150", "1,B,R,Cy,forfeit,280,280,150"]
    found = table("four-point", rows)
    assert points(found) == [[1, 3]] and player(found, 0, "Cy")[2] == [None, 280, 280]
    rows[1] = "1,R,B,Al,139,150,150,150"
    assert points(table("four-point", rows)) == [[0, 3]]


def test_a_team_without_a_legal_lineup_forfeits(table):
    reds = [f"1,R,B,{name},140,140,140,150" for name in ("Al", "Bo", "Cy")]
    blues = ["1,B,R,Di,blind,blind,blind,200", "1,B,R,Vacant,,,,"]
    rows = [f"{TITLES},Average", *reds, *blues, "1,B,R,Ed,blind,blind,blind,200"]
    assert points(table("four-point", rows)) == [[4, 0]]
    rows[-1] = "1,B,R,Ed,300,300,300,200"
    assert points(table("four-point", rows)) == [[0, 4]]
    assert points(table('format = "four-point"\nlegal_lineup = 2', rows)) == [[4, 0]]


def test_only_who_bowls_earns_a_duel_against_a_bye(table):
    rows = [f"{ONE_GAME},Average", "1,R,Bye,Al,150,150", "1,R,Bye,Bo,blind,150", "1,R,Bye,Vacant,,"]
    assert points(table("match-point", rows)) == [[3]]


def test_a_double_forfeit_loses_the_whole_night(cli):
    rows = [TITLES, "1,R,B,Al,9,9,9", "1,B,R,Cy,9,9,9", "2,R,B,Al,ff,ff,ff", "2,B,R,Cy,ff,ff,ff"]
    assert re.search(r"R +2 +2 +6 ", cli("league table four-point -", stdin="\n".join(rows)).out)


def test_absentees_alone_decide_nothing(table):
    rows = [f"{TITLES},Average", "1,R,B,Al,blind,blind,blind,200", "1,B,R,Cy,blind,blind,blind,100"]
    assert points(table("four-point", rows)) == [[None, None]]


@pytest.mark.parametrize(
    ("ties", "order"),
    [("", "CBA"), ('ties = ["pins"]', "BAC"), ('ties = ["head-to-head", "pins"]', "ABC")],
)
def test_tie_breaks(table, ties, order):
    """All three have two points. A has beaten B, and C has played once."""
    rows = meetings(
        (1, "A", 9, "B", 8),
        (2, "A", 50, "D", 51),
        (3, "B", 99, "E", 1),
        (4, "C", 5, "E", 1),
        (5, "D", 2, "E", 1),
    )
    found = table(f'format = "pins"\n{ties}', rows)["table"]
    assert "".join(row["team"] for row in found if row["points"] == 2) == order


@pytest.mark.parametrize(
    ("rounding", "handicaps"), [("down", [4, 3]), ("nearest", [5, 4]), ("up", [5, 4])]
)
def test_rounding(table, rounding, handicaps):
    season = f'format = "four-point"\nrounding = "{rounding}"'
    found = table(season, meetings((1, "A", 215, "B", 216), (2, "C", 213, "D", 220)))
    assert [player(found, 0, name)[1] for name in ("A1", "B1")] == handicaps
    assert player(found, 1, "C1")[1] == 6 + (rounding == "up")


def test_a_schere_win_by_forfeit_loses_no_tie_break(table):
    rows = [
        "Week,Team,Opponent,Name,Total",
        "1,A,B,A1,800",
        "1,B,A,B1,700",
        "1,C,D,C1,",
        "1,D,C,D1,forfeit",
    ]
    assert standing(table('format = "schere"\nplayers = 6', rows))[0] == (1, "C", 3)


@pytest.mark.parametrize("column", ["Runde", "Notiz"])
def test_several_fixtures_on_one_day(table, cli, tmp_path, column):
    rounds = [("A", "B", 201, 142), ("A", "C", 160, 175), ("B", "C", 150, 149)]
    rows = [f"Spieltag,{column},Team,Gegner,Name,Pins"]
    for at, (home, away, x, y) in enumerate(rounds, 1):
        rows += [f"1,{at},{home},{away},{home}1,{x}", f"1,{at},{away},{home},{away}1,{y}"]
    found = table("pins", rows)
    assert [(row["played"], row["points"]) for row in found["table"]] == [(2, 2)] * 3
    for changed in (3, 0):
        assert (
            cli(
                "league", "import", "pins", tmp_path / "results.csv", "--game=tenpin", "--json"
            ).json["changed"]
            == changed
        )
    assert cli("league table pins --json").json == found
    assert cli("stats --json").json["all"]["games"] == 6


def test_both_sides_of_a_classic_match_have_a_substitute(table):
    home = [(150, 150, "", ""), (140,) * 4, ("", "", 150, 150)]
    guests = [(130,) * 4, (135, 60, "", ""), ("", 70, 135, 135)]
    found = table("classic-120", lanes(home, guests))
    assert points(found) == [[4, 0]] and player(found, 0, "G1 / G2")[2] == [135, 130, 135, 135]


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (
            [
                "Week,Team,Opponent,Name,Game,Score",
                "1,R,B,Al,1,150",
                "1,B,R,Cy,1,99",
                "1,R,B,Al,2,160",
                "1,B,R,Cy,2,170",
            ],
            "",
        ),
        (
            ["J,E,P,Name,G1,G2", "1,R,1,Al,150,160", "1,B,2,Cy,99,170"],
            "--column week=J --column team=E --column lane=P",
        ),
        (
            [
                "Week,Team,Opponent,Player 1,Score 1,Player 2,Score 2,Game",
                "1,R,B,Al,150,,,1",
                "1,R,B,Al,160,,,2",
                "1,B,R,Cy,99,,,1",
                "1,B,R,Cy,170,,,2",
            ],
            "--column name=#4 --column score=#5",
        ),
        (
            [
                "Season,Week,Team,Opponent,Name,G1,G2",
                "24,1,R,B,Al,1,1",
                "25,1,R,B,Al,150,160",
                "25,1,B,R,Cy,99,170",
            ],
            "--season 25",
        ),
    ],
)
def test_the_layouts_of_other_files(table, rows, flags):
    found = table(SCRATCH, rows, *flags.split())
    assert points(found) == [[2, 1]] and player(found, 0, "Al")[2] == [150, 160]


def test_shots_and_several_players_in_a_row(table):
    shots = ["Week,Team,Opponent,Name,Shots", "1,R,B,Al," + "X " * 12, "1,B,R,Cy," + "9- " * 10]
    assert player(table(SCRATCH, shots), 0, "Al")[2] == [300]
    rows = [
        "Week,Team,Opponent,Player 1,Pins 1,Player 2,Pins 2",
        "1,R,B,Al,150,Bo,120",
        "1,B,R,Cy,99,Di,170",
    ]
    assert player(table(SCRATCH, rows), 0, "Di")[2] == [170]


def test_an_absent_column_and_one_that_is_not_understood(table):
    rows = [
        f"{ONE_GAME},Absent",
        "1,R,B,Al,190,",
        "1,B,R,Cy,99,",
        "2,R,B,Al,120,x",
        "3,R,B,Al,170,",
    ]
    assert player(table("four-point", rows), 2, "Al")[0] == 190
    rows[0] = f"{ONE_GAME},Urlaub"
    assert "--column absent=Urlaub" in table("four-point", rows, fails=True)


def test_two_seasons_in_a_file_are_not_merged(table):
    rows = [f"Season,{ONE_GAME}", "24,1,R,B,Al,9", "25,2,R,B,Al,9"]
    assert "has 24 and 25" in table("four-point", rows, fails=True)
    assert len(table("four-point", rows, "--column", "ignore=Season")["fixtures"]) == 2


def test_the_seasons_end(table):
    season = (
        SCRATCH
        + """second_half = 3
    [[teams]]
    name = "R"
    players = [
        {name = "Al", average = 100, division = "Men", number = 17},
        {name = "Bo", division = "men"},
    ]
    [[teams]]
    name = "B"
    players = [{name = "Cy", average = 150, division = "Women"}]"""
    )
    rows = [
        ONE_GAME,
        "1,R,B,Al,200",
        "1,B,R,Cy,140",
        "2,R,B,Al,101",
        "2,B,R,Sam,99",
        "3,R,B,Bo,250",
        "3,B,R,Cy,260",
    ]
    found = table(season, rows, "--final")
    assert {part: own[0]["team"] for part, own in found["parts"].items()} == {
        "first": "R",
        "second": "B",
        "whole": "R",
    }
    assert [(a["division"], a["award"], a["name"], a["figure"]) for a in found["awards"]] == [
        ("Men", "game", "Al", 200),
        ("Men", "average", "Al", 150),
        ("Men", "improved", "Al", 50),
        ("Women", "game", "Cy", 260),
        ("Women", "average", "Cy", 200),
        ("Women", "improved", "Cy", 50),
    ]
    listed = [(each["name"], each["number"], each["substitute"]) for each in found["averages"]]
    assert listed == [("Al", "17", False), ("Bo", "", False), ("Cy", "", False), ("Sam", "", True)]
