import datetime
import zipfile

import openpyxl
import pytest

from tests.files.sheets import (
    FRAMES,
    PLAYERS,
    SHOTS,
    TOTALS,
    as_text,
    by_place,
    frame_table,
    marks,
    sheet_table,
    shot_lines,
    shot_table,
    table,
)

EXPECTED = list(zip(PLAYERS, TOTALS, ["ok"] * 3, strict=True))
NUMBERED = [f"Roll {n}" for n in range(1, 22)]
SHEETS = [" ".join(map(marks, game)) for game in FRAMES]


def flat(game, filler=""):
    return ([pins for frame in game for pins in frame] + [filler] * 21)[:21]


def named(rows):
    return [[name, *row] for name, row in zip(PLAYERS, rows, strict=True)]


def merged_titles():
    first = ["Name", *(cell for n in range(1, 11) for cell in (f"Frame {n}", "")), "", "Total"]
    return [first, ["", *[1, 2] * 10, 3, ""], *shot_table()[1:]]


LAYOUTS = {
    **{
        title: shot_table(title)
        for title in (
            "f{}_t{}",
            "Frame{}Ball{}",
            "F{} W{}",
            "Durchgang {} Wurf {}",
            "{}.{}",
            "frame_{}_roll_{}",
            "{}. Frame {}. Wurf",
            "Frame {} Ball {} Pins",
        )
    },
    "filler 0": shot_table(filler=0),
    "filler NaN": shot_table(filler="NaN"),
    "floats": [[float(c) if isinstance(c, int) else c for c in row] for row in shot_table()],
    "merged titles": merged_titles(),
    "numbered": table(NUMBERED, flat),
    "numbered, padded": table(NUMBERED, lambda game: flat(game, 0)),
    "numbered by place": table(NUMBERED, by_place),
    "numbered by place, 0": table(NUMBERED, lambda game: by_place(game, 0)),
    **{title: frame_table(title) for title in ("Frame {}", "F{}", "{}", "{}. Durchgang")},
    "sheet": sheet_table(),
    "sheet, unknown title": sheet_table("Wie es lief"),
    "spilling sheet": [["Name", "Shots"], *named(SHOTS)],
    "lines": named(SHOTS),
    "lines by place": named(by_place(game, 0) for game in FRAMES),
    "lines of frames": named(map(marks, game) for game in FRAMES),
    "lines with total": named(zip(SHEETS, TOTALS, strict=True)),
    "lines with date": [["2024-02-06", *row] for row in named(SHOTS)],
    "lines with remark": [[*row, "good lanes"] for row in named(SHOTS)],
    "shot a line": shot_lines(),
    "shot a line, titled": [["Spieler", "Wurf"], *shot_lines()],
    "shot a line, pins": [["Player", "Pins"], *shot_lines()],
}


def found(outcome):
    return [(row["player"], row["total"], row["status"]) for row in outcome.lines]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("mess", ["clean", "messy"])
def test_layouts(cli, layout, separator, mess):
    rows = LAYOUTS[layout]
    if mess == "messy":
        rows = [["Bowling night 2024"], [], *rows[:3], ["", ""], *rows[3:], ["Summe", "", 463]]
    outcome = cli("check --json", stdin=as_text(rows, separator))
    assert (found(outcome), outcome.code) == (EXPECTED, 0)
    assert ("skipped 1 sum row" in outcome.err) == (mess == "messy") == bool(outcome.warnings)


@pytest.mark.parametrize("shape", ["{} {}", "{}: {}", "{}\t{}", "{}, {}", "16.02.2024 {} {}"])
@pytest.mark.parametrize("sheets", [SHEETS, [" ".join(map(str, shots)) for shots in SHOTS]])
def test_plain_text(cli, shape, sheets):
    text = "\n".join(shape.format(*line) for line in zip(PLAYERS, sheets, strict=True))
    assert found(cli("check --json", stdin=text)) == EXPECTED


@pytest.mark.parametrize("gap", ["", " ", ",", "|", ", "])
def test_lines_without_names(cli, gap):
    text = "\n".join(sheet.replace(" ", gap) for sheet in SHEETS)
    assert found(cli("check --json", stdin=text)) == [(None, total, "ok") for total in TOTALS]


def test_a_short_name_is_no_shot(cli):
    text = as_text([[name, *shots] for name, shots in zip("AGX", SHOTS, strict=True)])
    assert [row["player"] for row in cli("check --json", stdin=text).lines] == ["A", "G", "X"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(cli, encoding, newline):
    data = as_text(sheet_table("WÜRFE"), ";", newline).encode(encoding)
    assert found(cli("check --json -", stdin=data)) == EXPECTED


@pytest.mark.parametrize(
    "titles", ["Name,Game 1,Game 2,Game 3", "Spieler,1. Spiel,2. Spiel,3. Spiel", "name,1,2,3"]
)
def test_totals_only(cli, titles):
    outcome = cli("check --json", stdin=f"{titles}\nAnn,150,a140,301\nBen,99.0,,abc\n")
    assert [(row["total"], row["status"]) for row in outcome.lines] == [
        (150, "total-only"),
        (140, "total-only"),
        (None, "illegal"),
        (99, "total-only"),
        (None, "illegal"),
    ]
    assert "absentee" in outcome.lines[1]["message"] and "1 unplayed game (line 3)" in outcome.err


def test_totals_without_titles(cli):
    assert found(cli("check --json", stdin="Ann,150,99\nBen,201,88\n")) == [
        (name, total, "total-only")
        for name, total in [("Ann", 150), ("Ann", 99), ("Ben", 201), ("Ben", 88)]
    ]


def test_a_second_table_below_the_first(cli):
    text = as_text([*shot_table(), ["Week 2"], *shot_table(), [], *frame_table()])
    assert found(cli("check --json", stdin=text)) == EXPECTED * 3


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("volle --set shots=3", "Name;Wurf 1;Wurf 2;Wurf 3;Holz\nAnn;7;9;P;16"),
        ("volle --set shots=3", "Name;1;2;3;Summe\nAnn;7;9;0;16"),
        ("volle --set shots=3", "Ann 7 9 G"),
        ("17-und-4", "Name,Würfe\nAnn,7 6 stop 3"),
    ],
)
def test_other_games(cli, game, text):
    assert found(cli(f"check --json --game {game}", stdin=text)) == [("Ann", 16, "ok")]


def test_a_workbook_with_several_sheets(cli, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Just a note"])
    sheet = book.create_sheet("März")
    for number, row in enumerate(shot_table(), 4):
        day = "Date" if number == 4 else datetime.datetime(2024, 2, 6, 19, 30)
        for column, value in enumerate([day, *row], 3):
            sheet.cell(number, column, value if value != "" else None)
    book.save(tmp_path / "season.xlsx")
    outcome = cli("check", "--json", tmp_path / "season.xlsx")
    assert found(outcome) == EXPECTED and "no games found on sheet Sheet" in outcome.err
    assert [outcome.lines[0][key] for key in ("sheet", "line", "date")] == ["März", 5, "2024-02-06"]


def test_an_open_document_sheet(cli, tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in frame_table()
    )
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    with zipfile.ZipFile(tmp_path / "season.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert found(cli("check", "--json", tmp_path / "season.ods")) == EXPECTED


def test_nameless_totals_are_games_unless_they_add_up(cli):
    text = "Name,G1,G2\nAverage Joes,99,100\n,120,101\n,219,201\n,109.5,100.5\nTeam total,1,1"
    outcome = cli("check --json", stdin=text)
    assert [row["total"] for row in outcome.lines] == [99, 100, 120, 101]
    assert "3 sum rows (line 4, 5, 6)" in outcome.err
