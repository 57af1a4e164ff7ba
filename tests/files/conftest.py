import openpyxl
import pytest


@pytest.fixture
def workbook(cli, tmp_path):
    def check(sheets, *flags, prepare=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row.split(",") if isinstance(row, str) else row)
        prepare(book)
        book.save(tmp_path / "a.xlsx")
        return cli("check", "--json", tmp_path / "a.xlsx", *flags)

    return check
