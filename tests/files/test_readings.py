"""A reading is said, is checked against the file, and can be corrected."""

import random
import re
import shlex

import pytest

from bowlgame.text import decode
from tests.files.sheets import FRAMES, TOTALS, as_text, by_place
from tests.files.tools import totals


@pytest.mark.parametrize("command", ["check", "stats -", "book import -"])
def test_every_command_says_how_it_read(cli, command):
    outcome = cli(command, stdin="Datum;Name;Holz;Bahn\n7.3.2025;Uwe;61;2")
    said = "-: read as Ten-pin bowling (assumed): name=Name, date=Datum, score=Holz"
    assert outcome.err.splitlines()[0] == said + "; numbers not read: Bahn"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name;Volle;Abräumen\nIda;351;170", {"Ida": [521]}),
        ("Name;V 1;A 1;V 2;A 2;V 3;A 3;V 4;A 4\nIda;90;44;88;35;91;53;85;45", {"Ida": [531]}),
        ("Name;Bahn 1;Bahn 2;Bahn 3;Bahn 4;Gesamt\nIda;130;131;132;133;526", {"Ida": [526]}),
        ("Name;Spiel 1;Spiel 2;Spiel 3;Spiel 4\nIda;130;131;132;133", {"Ida": [526]}),
        (
            "Name;Spiel 1;Spiel 2;Spiel 3;Spiel 4\nIda;530;531;532;533",
            {"Ida": [530, 531, 532, 533]},
        ),
    ],
)
def test_parts_are_added_up(cli, text, expected):
    assert totals(cli("check --json --game classic", stdin=text)) == expected


def test_parts_that_miss_their_total_are_named(cli):
    text = "Name;Volle;Räumen;Gesamt\nIda;351;170;521\nJo;350;170;530\nKai;350;;"
    rows = cli("check --json --game classic", stdin=text).lines
    assert [row["status"] for row in rows] == ["total-only", "mismatch", "unfinished"]


@pytest.mark.parametrize(
    ("text", "cause", "expected"),
    [
        ("Name;Volle;Abräumen\nIda;151;70", "parts of one game", {"Ida": [221]}),
        ("Name;Satz 1;Satz 2;Holz\nIda;130;131;261", "parts of one game", {"Ida": [261]}),
        (
            "Wie;Eerste;Tweede\nIda;150;160\nJo;99;140",
            "which of the columns",
            {"Ida": [150, 160], "Jo": [99, 140]},
        ),
        ("Name,Total,Best\nA,410,151\nB,420,152\nC,430,153", "3 of the first 3", None),
    ],
)
def test_a_contradiction_is_refused_once_with_flags_that_settle_it(cli, text, cause, expected):
    code, out, err = cli("check --json", stdin=text)
    assert (code, out, err.count("\n")) == (1, "", 1) and cause in err
    ways = err.partition("To settle it: ")[2]
    ways = re.split(", | or ", ways)
    settled = cli("check", "--json", *shlex.split(ways[0]), stdin=text)
    assert totals(settled) == (expected or {"A": [151], "B": [152], "C": [153]})


def test_the_wrong_game_is_refused_once_but_a_few_faults_are_shown(cli):
    duckpin, tenpin = "A " + "333 " * 10 + "\n", "B " + "X " * 12 + "\n"
    assert "cannot be Ten-pin" in cli("check --json", stdin=duckpin * 9).err
    assert len(cli("check --json", stdin=duckpin * 9 + tenpin * 9).lines) == 18
    assert len(cli("check --json --game tenpin", stdin=duckpin * 9).lines) == 9


def test_a_series_checks_its_games(cli):
    text = """Name;G1;G2;G3;G4;Hdcp;Scratch series
A;280;277;277;277;9;1.111
A;140;140;140;140;9;0
B;100;100;100;100;9;400
C;280;277;277;278;9;1.111"""
    outcome = cli("check --json", stdin=text)
    assert totals(outcome)["A"] == [280, 277, 277, 277]
    assert outcome.warnings == "-: line 5: the games add up to 1112, but the row's sum is 1111\n"
    unknown = cli("check --json", stdin="Name;G1;G2;Netto\nA;150;160;310\nA;140;140;0")
    assert totals(unknown) == {"A": [150, 160]}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Event,Date,Score\nCup,2025-01-03,150\nCup,2025-01-04,160", [None]),
        ("link,club,G1,G2\nhttp://a.test/1,Elm,150,160", ["Elm"]),
        ("ref,kid,score\nrow-0001,Al,150\nrow-0002,Bo,160\nrow-0003,Al,170", ["Al", "Bo"]),
        ("id,bowler_id,score\n1,b7,150\n2,b7,160", ["b7"]),
        ("week,team,score\n1,Reds,150\n2,Reds,160", ["Reds"]),
        ("Id,Team,Game 1,Game 2\n7,Reds,150,151\n8,Reds,160,161", ["7", "8"]),
        ("Name,G1,G2\nAl,150,160\nScratch,150,160", ["Al"]),
    ],
)
def test_the_names_come_from_the_right_column(cli, text, names):
    assert list(totals(cli("check --json", stdin=text))) == names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('[{"frames":[[10],[7,3],[9,0]],"score":167}]', "JSON"),
        pytest.param("[" + '{"name": "Al", "score": 150},' * 20_000 + "{}]", "JSON", id="long"),
        ('{"name": "Al", "score": 150}\n{"name": "Bo", "score": 99}', "JSON"),
        ("games:\n  - name: Al\n    score: 150", "YAML"),
        ("<?xml version='1.0'?>\n<game>150</game>", "XML"),
        ("<html><table><tr><td>150</td></tr></table>", "HTML"),
    ],
)
@pytest.mark.parametrize("command", ["check", "book import -"])
def test_a_structured_text_is_named_and_refused(cli, command, text, name):
    code, out, err = cli(command, stdin=text)
    assert (code, out) == (1, "") and f"this is {name}," in err


@pytest.mark.parametrize("text", ["[10,10,10,10,10,10,10,10,10,10,10,10]", "al: " + "X " * 12])
def test_what_only_looks_structured_is_read(cli, text):
    assert [row["total"] for row in cli("check --json", stdin=text).lines] == [300]


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Player 1,Score 1,Player 2,Score 2,Total\nAl,150,Bo,99,249\nBo,120,,,120", ""),
        ("Player 1,Player 2,Score 1,Score 2\nAl,Bo,150,99\nBo,,120,", ""),
        ("Home player,Home score,Away player,Away score\nAl,150,Bo,99\nBo,120,,", ""),
        ("P1,P1 hcp,P1 game,P2,P2 hcp,P2 game\nAl,30,150,Bo,40,99\nBo,40,120,,,", ""),
        ("a,b,c,d\nAl,150,Bo,99\nBo,120,,", "--column name=a,c --column score=b,d"),
    ],
)
def test_several_players_in_one_row(cli, text, flags):
    assert totals(cli(f"check --json {flags}", stdin=text)) == {"Al": [150], "Bo": [99, 120]}


@pytest.mark.parametrize(
    "titles", ["Joueur;Piste;Quilles;Date", "Jugador;Pista;Puntos;Fecha", "Pelaaja;Rata;Tulos;Pvm"]
)
def test_totals_under_titles_of_any_language(cli, titles):
    outcome = cli("check --json", stdin=f"{titles}\nAl;3;150;7.3.2025\nBo;12;99;7.3.2025")
    assert totals(outcome) == {"Al": [150], "Bo": [99]} and outcome.lines[0]["date"] == "2025-03-07"


def test_an_apps_export_with_slashes_and_milliseconds(cli):
    rows = [range(12), ["Date", *(f"Frame {n}" for n in range(1, 11)), "Total Score"]]
    for game, total in zip(FRAMES, TOTALS, strict=True):
        rows.append([1741348800000, *(" / ".join(map(str, frame)) for frame in game), total])
    found = cli("check --json", stdin=as_text(rows)).lines
    assert [(row["total"], row["status"], row["date"]) for row in found] == [
        (n, "ok", "2025-03-07") for n in TOTALS
    ]


def test_a_paper_sheet(workbook):
    numbers = [cell for frame in range(1, 11) for cell in (frame, None)]
    running = [cell for frame in range(1, 11) for cell in (frame * 15, None)]
    rows = [row for game in FRAMES for row in (numbers, list(by_place(game, None)), running, [])]
    assert totals(workbook({"Sheet1": rows})) == {None: list(TOTALS)}


SCORES = ["Name,Game 1", "Al,150"]


@pytest.mark.parametrize(
    "other",
    [
        ["Team,Game 1,Game 2,Game 3", "A,1,3,5", "B,2,4,6", "C,7,8,9"],
        ["Team,Game 1,Game 2", "A,1-2,3-4", "B,3-4,1-2"],
        ["Name,Game 1,,Name,Game 1", ",0,,,0"],
    ],
)
def test_a_schedule_or_a_form_stops_no_workbook(workbook, other):
    outcome = workbook({"Plan": other, "Scores": SCORES})
    assert (outcome.code, totals(outcome)) == (
        0,
        {"Al": [150]},
    ) and "sheet Plan" in outcome.warnings


def test_hidden_and_named_sheets(workbook):
    def hide(book):
        book["Copy"].sheet_state = "hidden"

    sheets = {"Scores": SCORES, "Copy": ["Name,Score", "Al,151"]}
    outcome = workbook(sheets, prepare=hide)
    assert totals(outcome) == {"Al": [150]} and "hidden sheet Copy" in outcome.err
    assert totals(workbook(sheets, "--worksheet", "copy", prepare=hide)) == {"Al": [151]}
    assert totals(workbook(sheets | {"Scores": ["a note"]}, prepare=hide)) == {"Al": [151]}
    assert "(sheets: Scores, Copy)" in workbook(sheets, "--worksheet", "x").err


def test_merged_cells_errors_and_sheets_named_after_players(workbook):
    rows = [
        [],
        [None, "Name", "Score"],
        *([None, name, 100] for name in ("A", "Bo", None, "C", "D")),
    ]
    merged = workbook({"S": rows}, prepare=lambda book: book["S"].merge_cells("B4:B5"))
    assert totals(merged)["Bo"] == [100, 100]
    broken = workbook({"S": ["Name,Shots,Score", ["Al", "X " * 12, "#REF!"]]})
    assert broken.lines[0]["status"] == "mismatch"
    own = {name: ["Date,Score", "2025-03-07,150"] for name in ("Anna", "Jan", "Training")}
    assert list(totals(workbook(own))) == ["Anna", "Jan", None]


@pytest.mark.parametrize("codec", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Jörg Weiß", "Müller", "Özil", "René Käfer", "Zoë O’Neil"])
def test_what_excel_writes_needs_no_flag(cli, codec, name):
    outcome = cli("check --json", stdin=f"Name;Holz\n{name};61".encode(codec))
    assert totals(outcome) == {name: [61]} and f"encoding {codec[:6].rstrip('-')}" in outcome.err


@pytest.mark.parametrize(("codec", "name"), [("cp850", "Weiß"), ("cp1250", "Dvořák")])
def test_a_guessed_encoding_is_named_and_can_be_overridden(cli, codec, name):
    data = f"Name;Holz\n{name};61".encode(codec)
    assert f'cp1252 (if "{name.encode(codec).decode("cp1252")}" is' in cli("check", stdin=data).err
    assert totals(cli(f"check --json --encoding {codec}", stdin=data)) == {name: [61]}
    assert (
        "line 2 is not text in the encoding utf-8" in cli("check --encoding UTF8", stdin=data).err
    )


@pytest.mark.parametrize("name", ["klingon", "zip", "rot13", "idna"])
def test_an_unknown_encoding(cli, name):
    assert f'no encoding "{name}"' in cli(f"check --encoding {name}", stdin="A,150").err


@pytest.mark.parametrize("codec", ["cp1252", "utf-8"])
@pytest.mark.parametrize("padding", [0, 1])
def test_umlauts_far_down_and_across_chunks(cli, codec, padding):
    text = "Name,Score\n" + "Ann,150\n" * 9000 + "x" * padding + ("ä" * 49 + ",199\n") * 1500
    assert totals(cli("check --json", stdin=text.encode(codec)))["ä" * 49][-1] == 199


def test_no_short_text_is_taken_for_utf_16():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices("X/-97 ,;?ö–", k=rng.choice([1, 3, 21]))) + "\n"
        assert decode(text.encode()) == text


def test_repeated_warnings_are_summed_up_and_come_last(cli):
    text = "Name,G1,G2,Total\n" + "A,100,100,201\n" * 20 + "Total,1,1,1"
    lines = cli("check", stdin=text).err.splitlines()
    assert (
        len(lines) == 6
        and "skipped" in lines[1]
        and "17 more warnings like that (line 5, " in lines[-1]
    )


def test_columns_by_number_and_titles_with_commas(cli):
    flags = ("--column", "name=#2", "--column", "score=#4")
    assert totals(cli("check", "--json", *flags, stdin="x;Al;3;150\ny;Bo;4;99")) == {
        "Al": [150],
        "Bo": [99],
    }
    text = "Wer, genau;Ort;Holz\nAl;Ulm;61"
    assert totals(cli("check", "--json", "--column", "name=Wer, genau", stdin=text)) == {"Al": [61]}


def test_whole_games_with_leaves_are_no_single_shots(cli):
    text = "Name,Game,Sum\nAnn,X 7/ 9:10 - X -8 8/ -6 X X X81,167\n"
    row = cli("check - --json --column shots=Game --column score=Sum", stdin=text).json
    assert (row["total"], row["recorded"], row["status"]) == (167, 167, "ok")
