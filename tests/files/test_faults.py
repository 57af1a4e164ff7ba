import csv
import gc
import io
import random
import subprocess
import zipfile

import openpyxl
import pytest

from bowlgame.files.cells import leave_in
from bowlgame.files.layouts.shortcut import Shortcut
from bowlgame.values.dates import readings
from tests.files.sheets import (
    FRAMES,
    PLACES,
    SHOTS,
    as_text,
    by_place,
    marks,
    shot_lines,
    shot_table,
)
from tests.support import COMMAND, naive_tenpin, random_tenpin


def statuses(outcome):
    return [row["status"] for row in outcome.lines]


@pytest.mark.parametrize(
    ("column", "value", "status", "cause"),
    [
        (22, 134, "mismatch", "the shots make 133, but 134 is recorded"),
        (2, 10, "illegal", "frame 1, shot 2: 10 pins, but only 9"),
        (3, "", "illegal", "frame 2, shot 1: this shot is blank"),
        (10, 3, "illegal", "frame 5, shot 2: the frame had already ended"),
        (21, "", "unfinished", "frame 10, shot 3"),
        (4, "five", "illegal", 'cannot read "five"'),
    ],
)
def test_one_bad_row_is_named_and_stops_no_other(cli, column, value, status, cause):
    rows = shot_table()
    rows[2][column] = value
    outcome = cli("check --json", stdin=as_text(rows))
    assert (statuses(outcome), outcome.code) == (["ok", status, "ok"], 1)
    assert outcome.lines[1]["line"] == 3 and cause in outcome.lines[1]["message"]
    assert f"-: line 3: {outcome.lines[1]['message']}" in cli("check", stdin=as_text(rows)).out


def test_illegal_rows_leave_no_work_for_the_garbage_collector(cli):
    titles, good, bad, _ = shot_table()
    bad[2] = 11
    gc.collect()
    gc.disable()
    try:
        outcome = cli("check --json", stdin=as_text([titles, *[good] * 100, *[bad] * 2000]))
        in_cycles = gc.collect()
    finally:
        gc.enable()
    assert statuses(outcome).count("illegal") == 2000 and in_cycles < 2000


def test_a_stray_separator_is_a_fault_of_its_row(cli):
    lines = as_text(shot_table()).splitlines()
    text = "\n".join([lines[0], '"Two\nlines"' + lines[2][3:], "Lee, " + lines[2], lines[3]])
    found = [(row["line"], row["status"]) for row in cli("check --json", stdin=text).lines]
    assert found == [(2, "ok"), (4, "illegal"), (5, "ok")]


def test_a_bad_shot_among_interleaved_players(cli):
    lines = shot_lines()
    lines[2][1] = 77
    outcome = cli("check --json", stdin=as_text(lines + shot_lines()[:1]))
    assert [(row["status"], row["line"]) for row in outcome.lines] == [
        ("ok", 1),
        ("illegal", 3),
        ("ok", 4),
        ("unfinished", len(lines) + 1),
    ]


@pytest.mark.parametrize(
    ("dates", "flag", "expected"),
    [
        (["2-6-2024", "1-24-2024"], "", ["2024-02-06", "2024-01-24"]),
        (["2/6/24", "24/1/24"], "", ["2024-06-02", "2024-01-24"]),
        (["2/6/2024"], "--dates mdy", ["2024-02-06"]),
        (["2/6/2024", "3/3/2024"], "", [None, "2024-03-03"]),
        (["2/6/2024", "13/1/2024", "1/13/2024"], "", [None, "2024-01-13", "2024-01-13"]),
    ],
)
def test_other_dates_decide_first(cli, dates, flag, expected):
    outcome = cli(
        f"check --json {flag}",
        stdin=as_text([["Date", "Name", "Score"], *([d, "A", 99] for d in dates)]),
    )
    assert [row["date"] for row in outcome.lines] == expected
    assert ("--dates dmy" in outcome.err) == (None in expected)


@pytest.mark.parametrize(
    "cell",
    [
        "07.03.2025",
        "7.3.25",
        "Fr, 7. März 2025",
        "March 7th, 2025 8:14 PM",
        "2025-03-07T19:00:00Z",
        "20250307",
        "45723",
        "7-Mar-25",
    ],
)
def test_spellings_of_a_date(cell):
    assert {day.isoformat() for day in readings(cell).values()} == {"2025-03-07"}


def test_a_filler_that_could_be_a_miss_names_the_flag(cli):
    text = as_text([[f"Roll {n}" for n in range(1, 22)], [10, 0, 3, 4] + [0] * 17])
    assert "--strike-filler" in cli("check", stdin=text).err
    assert cli("check --json --strike-filler", stdin=text).lines[0]["total"] == 24
    assert cli("check --json --no-strike-filler", stdin=text).lines[0]["total"] == 20


@pytest.mark.parametrize(
    ("cell", "standing", "leave"),
    [
        ("4-7", 2, {4, 7}),
        ("4-Jul", 2, {4, 7}),
        ("03. Okt", 2, {3, 10}),
        ("2022-04-07", 2, {4, 7}),
        ("4/6/2010", 3, {4, 6, 10}),
        ("2007-03-06T00:00:00", 3, {3, 6, 7}),
        ("4-Jul", 3, None),
        ("4/6/2010", 2, None),
    ],
)
def test_a_leave_that_became_a_date_needs_its_count(cell, standing, leave):
    assert leave_in(cell, standing) == leave


def detailed(**changes):
    cells = {"Team": "Reds"}
    for (frame, shot), pins in zip(PLACES, by_place(FRAMES[0]), strict=True):
        title = f"Frame{frame}Ball{shot}"
        cells |= {
            title: pins,
            f"{title}Bowler": "AB"[frame % 2],
            f"{title}Pins": "",
            f"{title}Split": 0,
        }
    running = [20, 39, 48, 66, 74, 84, 90, 120, 148, 167]
    cells |= {f"Frame{n}Score": total for n, total in enumerate(running, 1)} | changes
    return as_text([[], cells, ["All Events"], cells.values()])


def test_a_baker_game_with_leaves_and_running_totals(cli):
    text = detailed(Frame6Ball1Pins="7-Oct", Frame3Ball1Pins="4-Jul")
    outcome = cli("stats --json -", stdin=text)
    players = {row["player"]: row for row in outcome.json["players"]}
    assert [players[name]["games"] for name in ("A", "B", "Reds")] == [0, 0, 1]
    assert players["A"]["splits"] == {"made": 1, "attempts": 1}
    assert 'line 4: frame 3, shot 1: the standing pins "4-Jul" do not fit' in outcome.err
    (row,) = cli("check --json", stdin=detailed(Frame4Score=65)).lines
    assert row["status"] == "mismatch" and "after frame 4" in row["message"]


def test_names_stay_text(cli):
    text = as_text([["Name", "Score"], ["=1+1", 99], ["\x1b[31m[b]A", 99], ["@x,y", 99]])
    rows = list(csv.DictReader(io.StringIO(cli("check --csv", stdin=text).out)))
    assert [row["player"] for row in rows] == ["'=1+1", "\\x1b[31m[b]A", "'@x,y"]
    for command in ("check", "stats -"):
        assert "\\x1b[31m[b]A" in cli(command, stdin=text).out


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/a.xml", "w") as member,
    ):
        for _ in range(51):
            member.write(bytes(10_000_000))


def far_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(path)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "folder"),
        (lambda path: path.write_text("\n \n"), "is empty"),
        (lambda path: path.write_bytes(random.Random(1).randbytes(5000)), "neither text"),
        (lambda path: path.write_text("1," * 500_000), "line 1 is longer"),
        (lambda path: path.write_text("Dear all,\nsee you on Friday.\n"), "no games found"),
        (lambda path: path.write_text("Name,Game 1,Game 1\nA,99,99"), "two columns"),
        (lambda path: path.write_bytes(b"PK\x03\x04 broken"), "cannot be opened"),
        (lambda path: path.write_text("Name,Game 1\n"), "no games below"),
        (lambda path: path.write_text("Name,Score," * 9000), "line 1: a table has at most"),
        (zip_bomb, "too large"),
        (far_cell, "too large"),
    ],
)
def test_an_unreadable_file_is_refused_and_the_next_is_read(cli, tmp_path, make, cause):
    make(tmp_path / "bad.xlsx")
    outcome = cli("check", "--json", tmp_path / "bad.xlsx", "-", stdin=as_text(shot_table()))
    assert (outcome.code, statuses(outcome)) == (1, ["ok"] * 3)
    assert "bad.xlsx: " in outcome.err and cause in outcome.err


def test_a_closed_pipe_is_no_error(tmp_path):
    (tmp_path / "long.csv").write_text(as_text([SHOTS[0]] * 20_000))
    process = subprocess.Popen(
        [*COMMAND, "check", "--csv", tmp_path / "long.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    assert process.stdout.readline().startswith(b"file,")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def as_frames(shots):
    frames, rest = [], list(shots)
    for _ in range(9):
        frames.append([rest.pop(0) for _ in range(1 if rest[0] == 10 else 2)])
    return [*frames, rest]


@pytest.mark.parametrize(
    ("titles", "cells_of"),
    [
        (["Name", *(f"f{f}b{s}" for f, s in PLACES)], by_place),
        (["Name", *(f"F{n}" for n in range(1, 11))], lambda frames: list(map(marks, frames))),
        (["Name", "Shots"], lambda frames: list(map(marks, frames))),
        ([], lambda frames: [pins for frame in frames for pins in frame]),
    ],
)
def test_the_fast_path_equals_the_reader_on_bad_rows_too(cli, monkeypatch, titles, cells_of):
    rng, rows, totals = random.Random(4), [titles], []
    games = [random_tenpin(rng) for _ in range(150)]
    for shots in rng.choices(games, k=1500):
        cells, is_spoiled = cells_of(as_frames(shots)), rng.random() < 0.3
        if is_spoiled:
            cells[rng.randrange(len(cells))] = rng.choice(
                ["", "0", "-1", "10", "X", "/", "9", "11", "F", "9-"]
            )
        rows.append(["A", *cells])
        totals.append(None if is_spoiled else naive_tenpin(shots))
    answers, look_up = [], Shortcut.total
    monkeypatch.setattr(
        Shortcut, "total", lambda *args: answers.append(look_up(*args)) or answers[-1]
    )
    fast = cli("check --json", stdin=as_text(rows))
    assert sum(answer is not None for answer in answers) > 500
    assert all(total in (None, row["total"]) for total, row in zip(totals, fast.lines, strict=True))
    monkeypatch.setattr(Shortcut, "total", lambda *args: None)
    assert cli("check --json", stdin=as_text(rows)) == fast
