"""A column that could change the result is understood, or asked about. Every hint works."""

import re
import shlex

import pytest

from tests.files.sheets import FRAMES, PLACES, PLAYERS, TOTALS, as_text, by_place, marks
from tests.files.tools import totals


def read(cli, text, flags=""):
    outcome = cli("check", "--json", *shlex.split(flags), stdin=text.replace("⏎", "\n"))
    assert outcome.code == 0, outcome.err
    return " ".join(f"{name}:{','.join(map(str, own))}" for name, own in totals(outcome).items())


def hints(outcome):
    assert outcome.code == 1 and not outcome.out
    return re.split(", (?=--)| or ", outcome.err.strip().partition("To settle it: ")[2])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,G1,Present⏎Al,150,TRUE⏎Al,105,FALSE⏎Bo,99,TRUE", "Al:150 Bo:99"),
        ("Name;Holz;Anwesend⏎Al;150;x⏎Al;105;⏎Bo;99;x", "Al:150 Bo:99"),
        ("Name;Holz;Anwesend⏎Al;150;⏎Bo;99;", "Al:150 Bo:99"),
        ("Name,Score,Absent,Blind⏎Al,150,,⏎Al,105,yes,⏎Al,106,,1", "Al:150"),
        (f"Name,Shots,Absent⏎Al,{'X ' * 12},x⏎Bo,{'9- ' * 10},", "Bo:90"),
        (
            "Player 1,Score 1,Opp Score 1,Player 2,Score 2,Opp Score 2⏎Al,201,142,Bo,188,150",
            "Al:201 Bo:188",
        ),
        ("Name,Opp 1,Opp 2,Score⏎Al,120,130,150", "Al:150"),
        ("player_id,nickname,score⏎1,Al,150⏎2,Bo,99", "Al:150 Bo:99"),
        ("Start-Nr.,Team,Score⏎7,Reds,150⏎8,Reds,99", "7:150 8:99"),
        ("Week,Team,Lane,Score⏎1,Reds,3,150⏎2,Reds,4,99", "Reds:150,99"),
        (
            "Name,G1,G2,Won,Paid,Avg,High⏎Al,150,160,1,x,155,160⏎Bo,99,98,0,,97,190",
            "Al:150,160 Bo:99,98",
        ),
        ("Name,G1,G2,Mittel,Beste⏎Al,150,161,156,161⏎Bo,99,97,98,99", "Al:150,161 Bo:99,97"),
        ("Name,Score,Book⏎Al,150,170⏎Al,160,170", "Al:150,160"),
        ("Name,Scratch,Score⏎Al,150,170", "Al:150"),
        ("Name,Game 1,,Game 2,⏎,Pins,Pts,Pins,Pts⏎Al,150,1,160,0.5", "Al:150,160"),
        ("Player,,Game 1,,Game 2,⏎Name,No,Pts,Pins,Pts,Pins⏎Al,7,1,150,0,160", "Al:150,160"),
        ("Name;7.3.2025;14.3.2025;Ø⏎Al;150;162;156", "Al:150,162"),
        ("Name,Score,Attendance⏎Al,150,P⏎Bo,135,A", "Al:150"),
        ("Name,Score,Present⏎Al,150,✓⏎Bo,135,✗", "Al:150"),
        ("Name,G1⏎Al,150⏎Team Hdcp,95⏎Opponents,290⏎Points won,2", "Al:150"),
        ("Datum;Al;Bo;Sieger⏎7.3.2025;150;135;Al", "Al:150 Bo:135"),
        ("Name,Week 1,,Week 2,⏎,G1,G2,G1,G2⏎Al,150,162,171,170", "Al:150,162,171,170"),
        ("Name,1,2,3,4,5,6,7,8,9,10⏎Al" + ",150" * 10, "Al:150" + ",150" * 9),
        (",1,2,3⏎Ann,150,160,170", "Ann:150,160,170"),
        ("Name,G1,G2⏎Al,165.00000000000003,164.99999999999997", "Al:165,165"),
    ],
)
def test_what_is_understood(cli, text, expected):
    assert read(cli, text) == expected


@pytest.mark.parametrize(
    ("text", "column", "readings"),
    [
        (
            "Name,Score,Urlaub⏎Al,150,⏎Al,105,x",
            "Urlaub",
            {"absent=Urlaub": "Al:150", "present=Urlaub": "Al:105", "ignore=Urlaub": "Al:150,105"},
        ),
        (
            "Name,Score,Status⏎Al,150,ok⏎Al,105,blind",
            "Status",
            {"absent=Status": "Al:150", "ignore=Status": "Al:150,105"},
        ),
        (
            "Name,Score,Notes⏎Al,150,⏎Al,105,absent - avg less 10",
            "Notes",
            {"absent=Notes": "Al:150", "ignore=Notes": "Al:150,105"},
        ),
        (
            "Team,Bowler 1,Bowler 2,Game 1,Game 2,Game 3⏎Reds,Al,Bo,150,162,171",
            "Bowler 1, Bowler 2",
            {
                "name=Bowler 1": "Al:150,162,171",
                "name=Bowler 2": "Bo:150,162,171",
                "name=Team": "Reds:150,162,171",
            },
        ),
        (
            "Nr,Team,Score⏎7,Reds,150⏎8,Reds,99",
            "Nr",
            {"name=Nr": "7:150 8:99", "name=Team": "Reds:150,99"},
        ),
        (
            "player_id,handle,score⏎1,Al,150⏎2,Bo,99",
            "handle",
            {"name=handle": "Al:150 Bo:99", "name=player_id": "1:150 2:99"},
        ),
        (
            "Lokal,Kegelbruder,Holz⏎Krone,Al,150",
            "Lokal, Kegelbruder",
            {
                "name=Lokal": "Krone:150",
                "name=Kegelbruder": "Al:150",
                "ignore=Lokal,Kegelbruder": "None:150",
            },
        ),
        (
            "Name,G1,G2,Stechen⏎Al,150,160,181",
            "Stechen",
            {"ignore=Stechen": "Al:150,160", "score=G1,G2,Stechen": "Al:150,160,181"},
        ),
        (
            'Name,Total,"Net, $"⏎Al,180,151',
            "#3",
            {"ignore=#3": "Al:180", "score=#3": "Al:151", "score=Total,#3": "Al:180,151"},
        ),
        (
            "Name,Total,Netto⏎Al,410,151",
            "Netto",
            {"score=Netto": "Al:151"},
        ),
        (
            "P1,Pins 1,Rival 1,P2,Pins 2,Rival 2⏎Al,201,142,Bo,188,150",
            "Pins 1, Rival 1",
            {
                "score=Pins 1,Pins 2": "Al:201 Bo:188",
                "score=Rival 1,Rival 2": "Al:142 Bo:150",
                "score=Pins 1,Rival 1,Pins 2,Rival 2": "Al:201,142 Bo:188,150",
            },
        ),
    ],
)
def test_what_is_asked_and_how_each_hint_reads(cli, text, column, readings):
    outcome = cli("check", stdin=text.replace("⏎", "\n"))
    assert column in outcome.err.partition("To settle it")[0]
    found = {" ".join(shlex.split(hint)[1::2]): read(cli, text, hint) for hint in hints(outcome)}
    assert found == readings


def test_a_flag_that_is_first_set_far_down_is_asked_about(cli):
    text = "Name,Score,Urlaub\n" + "Al,150,\n" * 500 + "Al,105,x"
    outcome = cli("book import -", stdin=text)
    assert outcome.code == 1 and "absent=Urlaub" in outcome.err


def test_a_mark_that_is_neither_yes_nor_no_is_named(cli):
    outcome = cli("check", stdin="Name,Score,Absent\nAl,150,perhaps")
    assert 'line 2: "perhaps" under Absent is neither yes nor no' in outcome.err


def test_lanes_over_their_halves(cli):
    text = (
        "Name,Bahn 1,,,Bahn 2,,,Gesamt⏎,V,A,F,V,A,F,⏎Al,90,45,0,88,44,1,267⏎Bo,91,45,1,88,44,0,268"
    )
    assert read(cli, text, "--game classic --set lanes=2") == "Al:267 Bo:268"


def test_a_date_of_birth_dates_no_game(cli):
    text = "Name,DOB,Date bowled,Score\nAl,1980-05-12,2025-03-07,150"
    assert cli("check --json", stdin=text).json["date"] == "2025-03-07"


def test_sheets_of_fines_and_of_high_scores_are_named(workbook):
    games = ["Date,Name,Score", "2025-03-07,Al,150"]
    outcome = workbook({"Games": games, "Fines": ["Name,Pudel,Total", "Al,3,12"], "Best": games})
    assert totals(outcome) == {"Al": [150, 150]} and "sheet Fines" in outcome.warnings
    assert "sheet Best, line 2: sheet Games has the same" in outcome.warnings


def test_only_games_that_fit_are_offered(cli):
    assert hints(cli("check", stdin=("A " + "333 " * 10 + "\n") * 9))[:2] == [
        "--game duckpin",
        "--game candlepin",
    ]
    assert hints(cli("check", stdin="Name,Score\nA,510\nB,520\nC,530")) == ["--game classic"]


def test_naming_one_column_keeps_the_others(cli):
    text = "id,win_points,placement,nick\n900110,151,1,Al\n900210,118,2,Bo"
    assert read(cli, text, "--column name=nick") == "Al:151 Bo:118"


def test_a_game_is_never_taken_for_titles(cli):
    text = "01.02.2016;Jörg;2;58\n01.02.2016;Anna;1;47"
    assert "has no titles" in cli("check --column name=Jörg --column score=58", stdin=text).err
    assert read(cli, text, "--column name=#2 --column score=#4") == "Jörg:58 Anna:47"


def test_a_hint_for_one_sheet_keeps_the_others(workbook):
    sheets = {
        "March": ["Name,Score", "Al,150"],
        "April": ["Name,Score,", "Al,160,", "Al,105,x"],
        "May": ["Name,Score,Urlaub", "Al,170,", "Al,106,x"],
    }
    first = workbook(sheets)
    assert first.code == 1 and '--column "absent=#3@April"' in first.err
    flags = ("--column", "absent=#3@April", "--column", "absent=Urlaub")
    assert totals(workbook(sheets, *flags)) == {"Al": [150, 160, 170]}
    assert "no column is titled Ferien" in workbook(sheets, "--column", "absent=Ferien").err


@pytest.mark.parametrize(
    "rows",
    [
        [[*range(1, 11)], *([p, *map(marks, g)] for p, g in zip(PLAYERS, FRAMES, strict=True))],
        [
            ["", *(frame for frame, _ in PLACES)],
            *([p, *by_place(g)] for p, g in zip(PLAYERS, FRAMES, strict=True)),
        ],
    ],
)
def test_frame_numbers_without_a_title_above_the_names(cli, rows):
    expected = {name: [total] for name, total in zip(PLAYERS, TOTALS, strict=True)}
    assert totals(cli("check --json", stdin=as_text(rows))) == expected


def test_a_paper_sheet_as_plain_text(cli):
    text = "    1  2  3  4  5  6  7  8  9  10⏎Ann X  7/ 9- X  -8 8/ -6 X  X  X81⏎"
    assert read(cli, text + "    20 39 48 66 74 84 90 120 148 167") == "Ann:167"


@pytest.mark.parametrize("command", ["stats", "book import"])
def test_a_file_without_games_stops_no_other(cli, tmp_path, command):
    (blank := tmp_path / "blank.csv").write_text("Name,Game 1\nAl,0")
    outcome = cli(f"{command} {blank} -", stdin="Name,Score\nAl,150")
    assert outcome.code == 0 and "blank.csv: the table has titles, but no games" in outcome.err
    assert cli(f"{command} {blank} {blank}").code == 1
