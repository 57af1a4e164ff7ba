"""A new book's question, tables, notes on games, and backups."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.tools import follow, new_season, press, problem, unfold

GAME = "X 7/ 9- X -8 8/ -6 X X X81"


def tabs(client):
    navigation = client.get("/more").text.split("</nav>")[0].split("<nav")[1]
    return " ".join(re.findall(r"<span>(\w+)</span>", navigation))


@pytest.mark.parametrize(
    ("use", "shown"),
    [
        ("play", "Start Games Players History More"),
        ("club", "Start Evening Cash Table More"),
        ("league", "Start League Games Players More"),
    ],
)
def test_a_new_book_asks_once_and_its_tabs_follow(server, use, shown):
    assert "What is this book for?" in server.scorer.get("/").text
    server.scorer.post("/use", json={"use": use}).raise_for_status()
    server.stop()
    server.start()
    assert "What is this book for?" not in server.scorer.get("/").text
    assert tabs(server.scorer) == shown and "Cash" not in tabs(server.guest)


def test_the_players_are_ranked_and_can_be_sorted(screen, cli):
    cli("book import -", stdin="Name,Score\nAnn,99\nAnn,201\nBen,180\nÄgid,150")
    phone = screen("/players")
    names = expect(phone.locator(".listing").first.locator(".who"))
    names.to_have_text(["1 Ben", "2 Ann", "2 Ägid"])
    press(phone, "High")
    names.to_have_text(["2 Ann", "1 Ben", "2 Ägid"])
    press(phone, "Player")
    names.to_have_text(["2 Ägid", "2 Ann", "1 Ben"])


def test_a_players_rates_league_average_and_notes(screen, server, cli, tmp_path):
    server.enter(server.new_match(players=["Bo"]), *GAME.replace(" ", ""))
    new_season(server)
    scores = {f"cell-0-1-{game}@Reds": score for game, score in enumerate(["100", "110", "121"])}
    fixtures = {"fixtures": {"Reds": ["Reds", "Blues"]}, "confirmed": True}
    assert server.scorer.post("/league/1/week/1", json=fixtures | scores).is_success
    phone = screen(f"/?key={server.key}")
    phone.goto(f"{server.url}/players/one?name=Bo")
    expect(phone.locator(".figures")).to_contain_text("Strikes 45%")
    expect(phone.get_by_role("row", name="Winter").locator("td")).to_have_text(
        ["Reds", "3", "110", "99"]
    )
    unfold(phone, "167")
    phone.get_by_label("Note").fill("Ball: Zen, Oil: House")
    press(phone, "Save")
    server.enter(server.guest.get("/api/matches/1").json(), "fix Bo 3 8 0")
    follow(phone, "Ball", exact=True)
    expect(phone.get_by_role("row", name="Zen")).to_contain_text("165")
    (tmp_path / "all.json").write_text(server.scorer.get("/export.json").text)
    other = f"--book {tmp_path / 'other.sqlite'}"
    cli(f"book add Cy=100 {other}")
    cli(f"book import {tmp_path / 'all.json'} {other}")
    assert "Zen" in cli(f"stats --by Ball {other}").out


def test_a_backup_is_downloaded_restored_and_that_is_taken_back(screen, server, cli):
    def names():
        return [each["player"] for each in cli("stats --json").json["players"]]

    def choose(content):
        file = {"name": "b.sqlite", "mimeType": "application/octet-stream", "buffer": content}
        phone.get_by_label("Choose a backup").set_input_files(file)

    def restore():
        press(phone, "Replace")
        press(phone, "Go ahead")
        expect(phone.get_by_text("The backup is restored")).to_be_visible()

    cli("book add Ann=150")
    backup = server.scorer.get("/export.sqlite").content
    cli("book add Ben=160")
    phone = screen(f"/?key={server.key}")
    phone.goto(f"{server.url}/backups")
    choose(backup[:5000])
    problem(phone).to_contain_text("Your book is as it was")
    choose(backup)
    expect(phone.get_by_text("1 match or import")).to_be_visible()
    assert names() == ["Ann", "Ben"]
    restore()
    assert names() == ["Ann"]
    phone.goto(f"{server.url}/backups")
    follow(phone, "Before the book was replaced")
    restore()
    assert names() == ["Ann", "Ben"]
    assert server.scorer.get("/backups/..%2Fbook").status_code == 404


def test_an_expense_from_an_earlier_evening_gets_its_day(server, cli):
    cli("club join Ann --date 2025-03-07")
    link = re.search(
        r'href="(/club/cash[^"#]+)#', server.scorer.get("/evening/2025-03-07/settle").text
    )
    assert 'name="date" value="2025-03-07"' in server.scorer.get(link[1]).text
    assert 'name="date" value=""' in server.scorer.get("/club/cash?year=2025").text
