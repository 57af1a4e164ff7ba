"""Each rule on a case worked out by hand."""

import re

import openpyxl
import pytest

from tests.league.tools import SCRATCH, TITLES, lanes, player, points, standing


def test_averages_handicaps_absentees_and_vacancies(table):
    season = 'format = "four-point"\nestablish = 6\n[teams]\nR = {Ada = 150}\nB = {}'
    rows = [
        "1,R,B,Ada,200,200,200",
        "1,R,B,Bo,100,101,101",
        "1,B,R,Vacant,,,",
        "1,B,R,Cy,240,240,240",
        "2,R,B,Ada,180,180,181",
        "2,R,B,Bo,blind,a77,130",
        "3,R,B,Ada,1,1,1",
        "3,R,B,Bo,1,1,1",
    ]
    found = table(season, [TITLES, *rows])
    assert [player(found, week, "Ada")[:2] for week in range(3)] == [
        (150, 63),
        (150, 63),
        (190, 27),
    ]
    assert [player(found, week, "Bo") for week in range(3)] == [
        (100, 108, [100, 101, 101]),
        (100, 108, [90, 77, 130]),
        (108, 100, [1, 1, 1]),
    ]
    assert (player(found, 0, "Vacant"), player(found, 0, "Cy")[1]) == ((120, 90, [120] * 3), 0)
    assert points(found) == [[4, 0], [None, None], [None, None]]
    assert found["table"][0] == {
        "place": 1,
        "team": "R",
        "played": 1,
        "points": 4,
        "pins": 1415,
        "scratch": 902,
    }


@pytest.mark.parametrize(
    ("options", "handicaps"),
    [
        ("most_handicap = 40", [40, 0]),
        ("negative_handicap = true", [108, -18]),
        ("percent = 87.5", [105, 0]),
    ],
)
def test_handicap_options(table, options, handicaps):
    found = table(
        f'format = "four-point"\n{options}',
        [TITLES, "1,R,B,Ada,100,100,100", "1,B,R,Cy,240,240,240"],
    )
    assert [player(found, 0, name)[1] for name in ("Ada", "Cy")] == handicaps


def test_a_level_comparison_splits_its_points_and_duels_go_by_position(table):
    rows = [
        TITLES,
        "1,R,B,A,150,150,150",
        "1,R,B,C,100,100,100",
        "1,B,R,D,150,140,160",
        "1,B,R,E,100,120,70",
    ]
    assert points(table(SCRATCH, rows)) == [[2.5, 1.5]]
    assert points(table(SCRATCH + "game_points = 2", rows)) == [[4, 3]]
    assert points(table('format = "match-point"\npercent = 0', rows)) == [[5.5, 4.5]]


def test_against_a_forfeit_or_a_bye_each_point_is_earned_on_the_average(table):
    rows = [
        f"{TITLES},Average",
        "1,R,B,Ada,140,139,141,150",
        "1,B,R,B,forfeit,,,",
        "2,R,Bye,Ada,1,140,1,150",
    ]
    found = table("four-point", rows)
    assert points(found) == [[3, 0], [1]] and standing(found) == [(1, "R", 4), (2, "B", 0)]


def test_classic(table):
    win, loss, rout = [101] * 4, [100] * 4, [200] * 4
    level_sets = lanes([[110, 107, 109, 105]], [[105, 115, 113, 103]])
    assert points(table("classic-120", level_sets)) == [[0, 3]]
    assert points(table("classic-120", lanes([win], [[100, 100, 100, 200]]))) == [[1, 2]]
    found = table("classic-120", lanes([win] * 5 + [loss], [loss] * 5 + [rout]))
    assert points(found) == [[5, 3]] and standing(found) == [(1, "H", 2), (2, "G", 0)]
    assert points(
        table("classic-120", lanes([win] * 4 + [loss] * 2, [loss] * 4 + [[102] * 4] * 2))
    ) == [[5, 3]]


def test_a_published_classic_match(table):
    """From the Slovak leagues' results service, vysledky.kolky.sk: 2:6."""
    home = [(543, 3), (539, 2), (546, 1), (525, 0), (555, 1), (557, "1,5")]
    guests = [(537, 1), (527, 2), (547, 3), (594, 4), (585, 3), (558, "2,5")]
    rows = lanes(home, guests)[1:]
    assert points(table("classic-120", ["Spieltag;Mannschaft;Gegner;Name;Gesamt;SP", *rows])) == [
        [2, 6]
    ]


@pytest.mark.parametrize(
    ("form", "fifth", "won"),
    [("schere", 811, [2, 1]), ("schere", 809, [3, 0]), ("bohle", 811, [3, 0])],
)
def test_the_guests_third_point(table, form, fifth, won):
    """With 811 the guests have the ranks 1, 2, 3, 4, 9 and 12, which make 31."""
    home, guests = [807, 808, 809, 810, 812, 813], [801, 802, 803, 804, fifth, 814]
    rows = lanes([[n] for n in home], [[n] for n in guests])[1:]
    assert points(table(form, ["Week;Team;Opponent;Name;Total", *rows])) == [won]


def test_a_substitute_is_one_person_and_namesakes_are_two(table):
    rows = [
        "1,R,B,Sam,100,100,100",
        "1,R,B,Al,100,100,100",
        "1,B,R,Al,200,200,200",
        "2,B,R,Sam,9,9,9",
        "2,B,R,Al,9,9,9",
    ]
    found = table("four-point", [TITLES, *rows])
    assert [player(found, 1, name)[0] for name in ("Sam", "Al")] == [100, 200]


def test_lanes_or_the_schedule_say_who_met(table):
    rows = [f"7.3.2025,{team},{lane},{team}1,{100 + lane}" for lane, team in enumerate("ABCD", 1)]
    assert points(table(SCRATCH, ["Datum,Team,Bahn,Name,Spiel 1", *rows])) == [[0, 2]] * 2
    season = (
        SCRATCH
        + 'teams = ["A", "B", "C", "D"]\n[[schedule]]\nfixtures = [["A", "D"], ["C", "B"]]'
        + "\n[[schedule]]\nposition = true"
    )
    rows = [f"{week},{team},{team}1,{100 + n}" for week in (1, 2) for n, team in enumerate("ABCD")]
    fixtures = table(season, ["Week,Team,Name,Game 1", *rows])["fixtures"]
    assert ["".join(side["team"] for side in each["sides"]) for each in fixtures] == [
        "AD",
        "BC",
        "AB",
        "CD",
    ]


def test_halves_carried_points_and_overrides(table):
    season = (
        SCRATCH
        + """second_half = 2
        teams = [
            {name = "R", players = [{name = "Ada", pins = 900, games = 6}]},
            {name = "B", points = 10.5},
        ]
        overrides = [{week = 2, points = {R = 1, B = 3}, note = "protest"}]"""
    )
    rows = [
        TITLES,
        *(f"{week},{row}" for week in (1, 2) for row in ("R,B,Ada,9,9,9", "B,R,Cy,1,1,1")),
    ]
    first = table(season, rows, "--week", 1)
    assert standing(first) == [(1, "B", 10.5), (2, "R", 4)] and player(first, 0, "Ada")[0] == 150
    assert standing(table(season, rows)) == [(1, "B", 3), (2, "R", 1)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([TITLES, "1,R,B,Ada,1,1,1", "1,Rr,B,Bo,1,1,1"], 'line 3: the season has no team "Rr"'),
        ([TITLES, "1,R,B,Ada,1,1,1", "1,R,B,ada,1,1,1"], "line 3: ada stands twice in week 1"),
        ([TITLES, "1,R,B,Ada,1,1,1", "1,G,B,Bo,1,1,1"], "line 3: a fixture has two teams"),
        ([TITLES, "1,R,B,Ada,301,1,1"], 'line 2: "301" is no score'),
        ([TITLES, "1,R,B,,1,1,1"], "line 2: "),
        ([TITLES, "x,R,B,Ada,1,1,1"], 'line 2: "x" is no week'),
        (["Week,Team,Name,Game 1", "1,R,Ada,1"], "line 2: nothing says whom R met"),
        (["Week,Team,Opponent,Name,Lane 1,Lane 2,Total", "1,R,B,Ada,1,1,3"], "line 2: the lanes"),
    ],
)
def test_a_row_that_does_not_fit_is_named(table, rows, cause):
    assert cause in table(SCRATCH + 'teams = ["R", "B", "G"]', rows, fails=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bassis = 1", 'mean "basis"'),
        ("games = 0", "from 1 to 24"),
        ('teams = ["A", "a"]', "twice"),
        ("teams = 3", "a list"),
    ],
)
def test_a_faulty_season_is_refused(table, text, cause):
    assert cause in table(SCRATCH + text, [TITLES], fails=True)


def test_the_weekly_sheet_keeps_names_as_text(table, tmp_path):
    rows = [TITLES, "1,=R,<B>,007,150,160,170", "1,<B>,=R,Cy,100,100,100"]
    for name in ("sheet.html", "sheet.xlsx"):
        table("four-point", rows, "--output", tmp_path / name)
    assert "&lt;B&gt;" in (page := (tmp_path / "sheet.html").read_text()) and "<B>" not in page
    roster = [
        [cell.value for cell in row]
        for row in openpyxl.load_workbook(tmp_path / "sheet.xlsx")["Rosters"]
    ]
    assert ["007", 160, 54, 480, 3, 170, 480] in roster


@pytest.mark.parametrize("place", [1, 2])
def test_a_substitute_takes_over_the_duel_from_any_row(table, place):
    reds = ["1,R,B,Ada,150,,", "1,R,B,Bo,200,200,200"]
    reds.insert(place, "1,R,B,Sam,,150,150")
    rows = [TITLES, *reds, "1,B,R,Cy,140,140,140", "1,B,R,Di,190,190,190"]
    assert points(table('format = "match-point"\npercent = 0', rows)) == [[10, 0]]

    home = [(150, 150, "", ""), (140,) * 4]
    home.insert(place, ("", "", 150, 150))
    assert points(table("classic-120", lanes(home, [(130,) * 4, (135,) * 4]))) == [[4, 0]]


def test_the_team_left_over_has_a_bye_and_loses_what_it_does_not_earn(table, cli, tmp_path):
    rows = ["1,R,1,Ada,9,9,9", "1,B,2,Bo,8,8,8", "1,G,3,Cy,200,100,100"]
    season = SCRATCH + "[teams]\nR = {}\nB = {}\nG = {Cy = 200}"
    found = table(season, ["Week,Team,Lane,Name,Game 1,Game 2,Game 3", *rows])
    assert standing(found) == [(1, "R", 4), (2, "G", 1), (3, "B", 0)]
    text = cli("league", "table", tmp_path / "season.toml", tmp_path / "results.csv").out
    assert re.search(r"G +1 +1 +3 ", text), text


def test_an_import_warns_of_zeros_and_names_what_it_replaces(cli, tmp_path):
    rows = "Week,Team,Opponent,Name,Game 1\n1,Reds,Blues,Ada,{}\n1,Blues,Reds,Cy,140"
    said = [cli("league import four-point -", stdin=rows.format(n)).warnings for n in (0, 9, 9)]
    assert "the 0 of Ada" in said[0] and "replaces" not in said[0]
    assert "replaces what the book had for Reds and Blues" in said[1] and said[2] == ""
    (tmp_path / "a.csv").write_text(rows)
    assert "name a format" in cli("league", "table", tmp_path / "a.csv").err
