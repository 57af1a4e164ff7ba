"""Sharing a report: a text, a picture, a page and a workbook."""

import io
import struct

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.web import busy_book
from tests.web.tools import follow, new_season, press

HOSTILE = "<img src=x onerror=alert(1)>"
SHARE_SHEET = """
navigator.canShare = ({ files }) => !files[0].name.endsWith("xlsx");
navigator.share = async ({ files, text }) =>
  (window.shared = text ?? `${files[0].name} ${files[0].type}`);
"""


def cells(content):
    return [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(content))]


def test_the_commands_write_the_files_that_the_pages_share(server, cli, tmp_path):
    busy_book.fill(server.scorer)
    name = f"Qualifying and knockout {busy_book.TONIGHT[:4]}"
    for path, command in {
        "evening/{}": ["book", "evening"],
        "year/{}": ["club", "year"],
        "season/{}?id=1": ["league", "table", "Winterliga"],
        "final/{}?id=1": ["league", "table", "Winterliga", "--final"],
        "tournament/{}?id=1": ["tournament", "table", name],
    }.items():
        for file, read in (("page.html", bytes), ("sheet.xlsx", cells)):
            (tmp_path / file).unlink(missing_ok=True)
            assert cli(*command, "--output", tmp_path / file).code == 0
            shared = server.guest.get(f"/share/{path.format(file)}?lang=en".replace("1?", "1&"))
            is_treasurers = command[0] == "club" and read is cells
            assert (read(shared.content) == read((tmp_path / file).read_bytes())) != is_treasurers


def test_a_seasons_page_has_every_week_and_loads_nothing(server, browser):
    new_season(server, teams=f"Reds\n{HOSTILE}\n\nBlues\nDi", games="1", weeks="3", percent="0")
    for week, home in ((1, "Reds"), (2, "Blues")):
        scores = {f"cell-{side}-0-0@{home}": f"{week}{side}7" for side in (0, 1)}
        teams = {home: ["Reds", "Blues"][:: 1 if week == 1 else -1]}
        server.scorer.post(
            f"/league/1/week/{week}", json={"fixtures": teams, **scores}
        ).raise_for_status()
    page, asked = browser.new_page(viewport={"width": 320, "height": 600}), []
    page.on("request", asked.append)
    page.set_content(server.guest.get("/share/season/page.html?id=1").text)
    for text in (HOSTILE, "Week 3", "107", "217", "162"):  # the last is an average
        expect(page.locator("body")).to_contain_text(text)
    assert (asked, page.locator("img, script, link").count()) == ([], 0)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.close()


@pytest.fixture
def match(server):
    server.enter(server.new_match("volle", [HOSTILE, "Bo"], options={"shots": 2}), 9, 1, 2, 3)


def test_without_a_share_sheet_the_text_is_copied_and_the_files_come_down(match, screen):
    phone = screen("/matches/1")
    follow(phone, "Share")
    assert phone.locator("textarea").input_value().endswith(f"1. {HOSTILE}: 11\n2. Bo: 4")
    press(phone, "Copy")
    expect(phone.locator(".notice")).to_contain_text("Copied")
    with phone.expect_download() as picture:
        press(phone, "A picture")
    png = picture.value.path().read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1080,))
    with phone.expect_download() as page:
        follow(phone, "A web page")
    assert page.value.suggested_filename == "match-1.html"


def test_a_phone_hands_them_to_its_share_sheet(match, browser, server):
    phone = browser.new_page(has_touch=True, is_mobile=True, locale="en")
    phone.add_init_script(SHARE_SHEET)
    phone.goto(f"{server.url}/share/match?id=1")
    phone.wait_for_selector(".ready")
    for name, role, shared in (
        ("A picture", "button", "match-1.png image/png"),
        ("A web page", "link", "match-1.html text/html"),
    ):
        press(phone, name, role)
        phone.wait_for_function("(text) => window.shared === text", arg=shared)
    with phone.expect_download() as workbook:
        follow(phone, "Excel")
    assert workbook.value.suggested_filename == "match-1.xlsx"
    phone.close()


def test_a_game_of_classic_is_shared_as_figures(server):
    server.enter(server.new_match("classic", ["Ada"], options={"shots_per_half": 1}), 7, 0)
    (sheet,) = cells(server.guest.get("/share/match/sheet.xlsx?id=1").content)
    assert (7, 0, 1, 7) in [row[1:] for row in sheet]
