"""Importing without a terminal."""

from datetime import date

from playwright.sync_api import expect

from bowlgame.files.formats.xlsx_writer import workbook_bytes
from bowlgame.limits import MOST_UPLOAD_BYTES
from tests.book.tools import games_by_player
from tests.web.tools import before_the_script, follow, press, problem

PARTS = "Wer;Tag;v1;r1;v2;r2\nJörg;7.3.2025;31;14;29;17\n<b>Ute</b>;7.3.2025;28;9;33;12\n"


def test_upload_change_the_reading_confirm_and_correct(screen, server, cli):
    phone = screen(f"/?key={server.key}", width=320)
    phone.goto(f"{server.url}/more")
    follow(phone, "Import a file")
    file = {"name": "Saison.csv", "mimeType": "text/csv", "buffer": PARTS.encode("cp1252")}
    phone.get_by_label("File", exact=True).set_input_files(file)
    expect(phone.locator(".problem")).to_contain_text("v1")
    expect(phone.locator(".problem")).not_to_contain_text("--column")
    phone.locator("[name=game]").select_option(label="Classic")
    expect(phone.locator(".listing tbody tr")).to_contain_text(["Jörg 91", "<b>Ute</b> 82"])
    phone.locator('[data-title="r2"]').select_option("ignore")
    expect(phone.locator(".listing tbody tr")).to_contain_text(["Jörg 74", "<b>Ute</b> 70"])
    assert games_by_player(cli) == {}
    assert phone.evaluate("document.documentElement.scrollWidth") == 320
    phone.get_by_role("button", name="Import").dblclick()

    phone.locator("summary", has_text="Jörg").click()
    cli("book correct 1.1 --result 75")
    phone.get_by_label("Total or shots").first.fill("77")
    phone.get_by_role("button", name="Save").click()
    problem(phone).to_contain_text("changed this meanwhile")
    expect(phone.get_by_label("Total or shots").first).to_have_value("75")
    press(phone, "Take out")
    expect(phone.locator(".cancelled")).to_contain_text("the file had Jörg, Fri, Mar 7, 2025, 74")
    assert games_by_player(cli) == {"<b>Ute</b>": 1}
    assert "Saison.csv" in server.guest.get("/history").text


def test_it_needs_the_key_and_has_a_limit(server):
    assert server.guest.get("/import").status_code == 401
    for address in ("/import/preview", "/import/store", "/games/1.1", "/imports/1/void"):
        assert server.guest.post(address, content="{}").status_code == 401
    large = server.scorer.post("/import/preview", content=b"x" * (MOST_UPLOAD_BYTES + 1))
    assert large.status_code == 413


def test_faulty_games_need_consent_and_a_repeated_upload_counts_once(server, cli):
    def store(query=""):
        return server.scorer.post(f"/import/store?name=a.csv{query}", content=text)

    text = "Name,Score\nAnn,150\nBen,160\nCy,170\nDi,999\n"
    assert store().status_code == 422 and games_by_player(cli) == {}
    assert [store("&skip=on").json()["then"] for _ in range(2)] == ["/imports/1", "/history"]
    assert games_by_player(cli) == {"Ann": 1, "Ben": 1, "Cy": 1}


def test_a_file_that_was_chosen_before_the_script_came_is_read(screen, server):
    phone = screen(f"/?key={server.key}")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name,Score\nAnn,150"}
    with before_the_script(phone, f"{server.url}/import"):
        phone.get_by_label("File", exact=True).set_input_files(file)
    expect(phone.locator(".listing tbody tr")).to_contain_text(["Ann 150"])


def upload(screen, server, content, name="a.csv"):
    phone = screen(f"/?key={server.key}", width=360)
    phone.goto(f"{server.url}/import")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    phone.get_by_label("File", exact=True).set_input_files(file)
    return phone


def test_a_table_without_titles_keeps_its_first_game(screen, server, cli):
    phone = upload(screen, server, "01.02.2016;Weiß;2;58\n01.02.2016;Anna;1;47".encode("cp850"))
    phone.locator('[data-title="#4"]').select_option("score")
    expect(phone.locator(".stored tbody tr")).to_contain_text(["Weiá 58", "Anna 47"])
    phone.get_by_label("Letters").select_option("cp850")
    expect(phone.locator(".stored tbody tr")).to_contain_text(["Weiß 58", "Anna 47"])
    press(phone, "Import")
    assert games_by_player(cli) == {"Weiß": 1, "Anna": 1}


def test_a_question_on_one_sheet_and_the_rows_that_are_not_stored(screen, server, cli):
    day = date(2025, 3, 7)
    march = [["Date", "Name", "Score"], [day, "Al", 150], [day, "Bo", 999], [day, "Di", 170]]
    april = [["Cup"], ["Wer", "Holz", "Urlaub"], ["Cy", 160], ["Cy", 105, "x"], ["Summe", 265]]
    cli("book import -", stdin="Date,Name,Score\n2025-03-07,Di,170")
    phone = upload(screen, server, workbook_bytes({"March": march, "April": april}), "a.xlsx")
    expect(phone.locator(".problem")).to_contain_text("Urlaub may say who was absent")
    phone.locator(".asked select").select_option("absent")
    expect(phone.locator(".stored tbody tr")).to_contain_text(["Al 150", "Cy 160", "Cy 105"])
    expect(phone.locator(".left-out tbody tr")).to_contain_text(
        ["999 is not possible", "(170) already", "Cup no game", "265 a sum"]
    )
    expect(phone.locator('[data-title="Urlaub"]')).to_be_visible()
