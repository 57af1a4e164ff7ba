from playwright.sync_api import expect

from bowlgame import Scorebook
from tests.web.tools import follow, press, problem, scorer, tap, unfold


def test_the_board_shows_chances_once_they_are_switched_on(screen, server):
    phone = scorer(
        screen, server, "4", "T", "9", "H", "3", "U", "8", "T", "6", game="grosse-hausnummer"
    )
    tv = screen("/board", width=1280, height=720)
    expect(tv.locator(".chances")).to_have_count(0)
    phone.get_by_role("button", name="Show the chances").click()
    expect(tv.locator(".chances li")).to_have_text(["Ben>99%", "Ann0%"])
    expect(tv.locator(".chances")).to_contain_text("Too little is known")
    tap(phone, "1")
    expect(tv.locator(".chart polyline")).to_have_count(2)


def test_what_the_last_thrower_needs_and_advice_on_request(screen, server):
    match = server.enter(
        server.new_match("volle", options={"shots": 2}, handicaps={"Ann": 1}), 5, 4, 5
    )
    server.scorer.post(f"/matches/{match['id']}/chances", json={"on": True})
    assert "Ben needs 12 to win: 8 more" in server.guest.get("/matches/1/chances").text
    match = server.enter(server.new_match("volle", options={"shots": 1}), 9)
    server.scorer.post(f"/matches/{match['id']}/chances", json={"on": True})
    assert "Ben needs 9 to draw level" in server.guest.get("/matches/2/chances").text
    phone = scorer(screen, server, "9", game="grosse-hausnummer")
    expect(phone.get_by_text("on average")).to_have_count(0)
    follow(phone, "Advice")
    expect(phone.locator("#aside .crown")).to_contain_text("Hundreds")


def test_a_bowler_pastes_games_and_sees_what_costs_pins(screen, server):
    phone = screen(f"/?key={server.key}", width=320)
    phone.goto(f"{server.url}/players")
    unfold(phone, "Add games from paper")
    phone.get_by_label("Name").fill("=Ann")
    press(phone, "Next")
    phone.get_by_label("A game a line").fill("-8 7/ 9- X -8 8/ -6 X X X81\n\nX 7")
    phone.get_by_role("button", name="Save").click()
    problem(phone).to_contain_text("line 3")
    phone.get_by_label("A game a line").fill("X 7/ 9- X -8 8/ -6 X X X81\n133")
    press(phone, "Save")
    expect(phone.locator(".figures")).to_contain_text("Average 150 High 167 Games 2")
    expect(phone.locator("main")).to_contain_text("One more strike")
    phone.get_by_text("Rename, or merge").click()
    phone.locator("[name=new]").fill("Anna")
    phone.get_by_role("button", name="Rename", exact=True).click()
    press(phone, "Go ahead")
    expect(phone.get_by_role("link", name="Anna").first).to_be_visible()


def paste(server, name, games, **more):
    body = {"name": name, "game": "tenpin", "date": "2025-03-07", "games": games} | more
    return server.scorer.post("/players/one", json=body).json()["message"]


def test_pasted_games_all_count_but_a_repeated_request_counts_once(server, cli):
    assert paste(server, "Ann", "143") == paste(server, "Ben", "143") == "Added 1 game."
    for _ in range(2):
        assert paste(server, "Ben", "143", request_id="a", confirmed=True) == "Added 1 game."
    assert [each["games"] for each in cli("stats --json").json["players"]] == [1, 2]


def test_a_pasted_line_may_have_leaves_a_date_and_its_total(server, book_path):
    game = "X 7/ 9:10 - X -8 8/ -6 X X X81"
    assert "line 2: the shots make 167, but 176" in paste(server, "Ann", f"150\n{game} 176")
    for line, cause in {
        "150 160": "several totals",
        "150 160 170": "several totals",
        "31.02.2026 140": "is no date",
    }.items():
        refusal = paste(server, "Ann", line)
        assert "line 1" in refusal and cause in refusal
    paste(server, "Ann", f"150\n1.2.2025: {game} 167\n{game}\nFeb 8, 2025\n99")
    with Scorebook(book_path) as book:
        assert [(str(row.date), row.total) for row in book.get_games()] == [
            ("2025-03-07", 150),
            *[("2025-02-01", 167)] * 2,
            ("2025-02-08", 99),
        ]


def test_one_bowler_alone_is_compared_with_no_field(cli):
    game = "X 7/ 9- X -8 8/ -6 X X X81"
    assert "field" not in cli("stats --costs -", stdin=f"Ann,{game}").out
    assert "field" in cli("stats --costs -", stdin=f"Ann,{game}\nBen,{game}").out


def test_chances_follow_games_that_are_added_meanwhile(server):
    server.enter(server.new_match(), "5")
    server.scorer.post("/matches/1/chances", json={"on": True}).raise_for_status()
    before = server.guest.get("/matches/1/chances").text
    games = {"name": "Ann", "game": "tenpin", "date": "2025-03-07", "games": "280\n" * 30}
    server.scorer.post("/players/one", json=games).raise_for_status()
    assert server.guest.get("/matches/1/chances").text != before
