"""Small files that ask for much are refused within a cap on memory."""

import os
import resource
import subprocess

import pytest

from tests.files.tools import ods
from tests.support import COMMAND


def capped(*args):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)

    done = subprocess.run([*COMMAND, *args], capture_output=True, text=True, preexec_fn=cap)
    assert "Traceback" not in done.stderr
    return done


def ods_row(times, cells, value="office:value-type='float' office:value='4'"):
    return (
        f"<table:table-row table:number-rows-repeated='{times}'>"
        f"<table:table-cell table:number-columns-repeated='{cells}' {value}/></table:table-row>"
    )


@pytest.mark.parametrize("cells", [1, 20])
def test_a_row_repeated_a_million_times(tmp_path, cells):
    done = capped("check", ods(tmp_path / "a.ods", ods_row(10**6, cells)))
    assert done.returncode == 1 and "too many filled cells" in done.stderr


def test_the_repeats_of_an_ordinary_ods_are_read(tmp_path):
    path = ods(tmp_path / "a.ods", ods_row(3, 20) + ods_row(10**6, 1024, ""))
    assert capped("check", "--json", path).stdout.count('"total": 80') == 3


def test_a_key_of_many_parts(tmp_path):
    (tmp_path / "a.toml").write_text("a" + ".a" * 31000 + "=1")
    assert "line 1 has more than 100 dots" in capped("games", "--rules", tmp_path / "a.toml").stderr


@pytest.mark.parametrize("above", [49, 50, 51, 110])
def test_rows_above_the_titles(cli, above):
    outcome = cli("check --json", stdin="a remark\n" * above + "Name,Score,Handicap\nAnn,150,30")
    if above <= 50:
        assert [(row["player"], row["total"]) for row in outcome.lines] == [("Ann", 150)]
    else:
        assert outcome.code == 1 and f"line {above + 1}: " in outcome.err and not outcome.out


@pytest.mark.parametrize(("lines", "end"), [(30, '"'), (31, '"'), (500, '"')])
def test_lines_in_a_quoted_cell(cli, lines, end):
    note = "\n".join(["a remark"] * lines)
    outcome = cli("check --json", stdin=f'Name,Score,Note\nAnn,150,"{note}{end}\nBen,99,')
    if lines <= 30:
        assert [row["total"] for row in outcome.lines] == [150, 99]
    else:
        assert outcome.code == 1 and "line 2: a quoted cell" in outcome.err


@pytest.mark.parametrize("last", ['"Cy",80', "Cy,80"])
def test_a_stray_quote_is_named(cli, last):
    outcome = cli("check", stdin='Name,Score\nAl,99\n"Ann,150\n' + "Ben,99\n" * 40 + last)
    assert outcome.code == 1 and "line 3: a quotation mark is not closed" in outcome.err


def test_a_reader_that_does_not_load_is_not_blamed_on_the_workbook(cli, tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    outcome = cli("check", ods(tmp_path / "a.ods", ods_row(3, 20)))
    assert outcome.code == 1 and "python-calamine does not load" in outcome.err
