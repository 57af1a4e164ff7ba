"""What a workbook's reader would hide."""

import io
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from bowlgame.files.formats.xlsx_writer import workbook_bytes
from tests.files.tools import ods

COVERED = "<table:covered-table-cell/>"


def text(value, more=""):
    cell = f'<table:table-cell office:value-type="string"{more}>'
    return f"{cell}<text:p>{value}</text:p></table:table-cell>"


def row(*cells):
    inner = "".join(cell if cell.startswith("<") else text(cell) for cell in cells)
    return f"<table:table-row>{inner}</table:table-row>"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (text("#REF!", ' office:string-value="" calcext:value-type="error"'), '"#REF!" is not'),
        ('<table:table-cell table:formula="of:=1+2"/>', "formula without a stored value"),
    ],
)
def test_a_broken_cell_of_an_ods_is_no_unplayed_game(cli, tmp_path, cell, cause):
    path = ods(tmp_path / "a.ods", row("Name", "G1", "G2") + row("Al", cell, "150"))
    broken, good = cli("check", "--json", path).lines
    assert broken["status"] == "illegal" and cause in broken["message"] and good["total"] == 150


def test_a_merged_date_of_an_ods_reaches_all_its_rows(cli, tmp_path):
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    rows = [
        '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>',
        row(gap, "Date", "Name", "Score"),
        row(gap, text("2025-03-07", ' table:number-rows-spanned="2"'), "Al", "150"),
        row(gap, COVERED, "Bo", "99"),
        *[row(gap, "2025-03-14", "Al", "160")] * 9,
    ]
    found = cli("check", "--json", ods(tmp_path / "a.ods", "".join(rows))).lines
    assert [each["date"] for each in found[:3]] == ["2025-03-07", "2025-03-07", "2025-03-14"]


def test_a_formula_without_a_value(workbook):
    found = workbook({"S": ["Name,G1,G2,Total", ["Al", "=140+20", 150, "=B2+C2"]]}).lines
    assert "formula" in found[0]["message"] and found[1]["total"] == 150


def test_the_zero_that_a_program_stores_for_a_formula(cli, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "G1", "G2", "G3", "Series"])
        sheet.write_row(1, 0, ["Al", 150, "=140+20", None, "=SUM(B2:D2)"])
        sheet.write_formula(1, 3, "=170", value=170)
    found = cli("check", "--json", tmp_path / "a.xlsx").lines
    assert [(each["total"], bool(each["message"])) for each in found] == [
        (150, False),
        (None, True),
        (170, False),
    ]


def test_a_date_before_1900_is_written_as_text():
    data = workbook_bytes({"S": [[date(1899, 5, 1), date(2025, 3, 7)]]})
    old, new = next(openpyxl.load_workbook(io.BytesIO(data)).active.values)
    assert (old, new.date()) == ("1899-05-01", date(2025, 3, 7))
