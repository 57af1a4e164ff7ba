"""No page is a dead end."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.web.tools import follow, press, problem, revision, scorer, set_up, unfold


def start(phone):
    press(phone, "Start the match")
    phone.wait_for_url("**/score")


def test_a_void_match_is_asked_for_takes_no_taps_and_is_found_again(screen, server):
    other, phone = scorer(screen, server, "7"), screen(f"/?key={server.key}")
    other.route("**/*part=stream*", lambda route: route.abort())
    other.reload()
    phone.goto(f"{server.url}/matches/1")
    phone.get_by_role("button", name="Do not count").click()
    assert not server.guest.get("/api/matches/1").json()["void"]
    press(phone, "Go ahead")
    expect(phone.get_by_role("button", name="Count this match again")).to_be_visible()
    other.locator('[data-entry="2"]').click()
    expect(other.locator(".pad")).to_contain_text("does not count")
    assert revision(server) == 1
    follow(phone, "History")
    follow(phone, "not counted")
    follow(phone, "not counted")
    press(phone, "Count this match again")
    expect(phone.get_by_role("button", name="Do not count")).to_be_visible()


def test_any_imported_evening_is_three_taps_away(screen, server, cli):
    days = (date(2019, 1, 4) + timedelta(weeks=week) for week in range(200))
    cli("book import -", stdin="Date,Name,Score\n" + "".join(f"{day},Ann,150\n" for day in days))
    phone = screen("/")
    for link in ("History", "2019", "Fri, Mar 8, 2019 1 imported game"):
        follow(phone, link, exact=True)
    expect(phone.get_by_role("row", name="Ann")).to_contain_text("150")
    expect(phone.get_by_role("link", name="Mar 1, 2019")).to_be_visible()


def test_only_the_newest_match_of_a_lane_stands_above_the_games(screen, server):
    for lane in ("1", "Bahn 1", "lane 01", "2"):
        server.new_match(lane=lane)
    server.enter(server.new_match(lane="3"), "7", "end")
    phone = screen("/")
    expect(phone.locator(".card.match:visible")).to_have_count(3)
    expect(phone.get_by_text("2 unfinished matches")).to_be_visible()
    expect(phone.locator(".card.match:visible").last).to_contain_text("broken off")
    expect(screen("/board?lane=Bahn 3").locator(".call")).to_have_text("Broken off")


def test_a_house_game_is_renamed_removed_and_put_back(screen, server):
    server.new_match("volle", house_name="Kurtz", options={"shots": 3})
    phone = screen(f"/?key={server.key}")
    set_up(phone, "Kurtz")
    follow(phone, "Edit this game")
    phone.get_by_label("The game's name").fill("Kurz")
    press(phone, "Save")
    assert "Kurtz" not in server.guest.get("/matches/1").text
    follow(phone, "Edit this game")
    phone.locator("form > .quiet").click()
    press(phone, "Go ahead")
    unfold(phone, "Removed games")
    expect(phone.get_by_role("link", name="Kurz")).to_have_count(0)
    press(phone, "Put back")
    expect(phone.get_by_role("link", name="Kurz")).to_have_count(1)


def test_the_next_line_up_has_those_who_stayed_with_teams_and_handicaps(screen, server):
    setup = {"teams": {"R": ["Ann", "Ben"], "S": ["Cy"]}, "handicaps": {"Ann": 20}}
    server.enter(server.new_match(**setup), "leave Ben")
    phone = screen(f"/?key={server.key}")
    set_up(phone, "Volle")
    expect(phone.get_by_label("Play in teams")).not_to_be_checked()
    press(phone, "The teams of the last match: R and S")
    unfold(phone, "Other rules")
    phone.get_by_label("Shots in a game").fill("0")
    unfold(phone, "Other rules")
    press(phone, "Start the match")
    expect(phone.get_by_label("Shots in a game")).to_be_focused()
    phone.get_by_label("Shots in a game").fill("3")
    start(phone)
    match = server.guest.get("/api/matches/2").json()
    assert [(side["name"], side["handicap"]) for side in match["standings"]] == [
        ("R", 20),
        ("S", 0),
    ]
    assert [sheet["name"] for sheet in match["sheets"]] == ["Ann", "Cy"]


def test_a_game_that_takes_no_latecomer_offers_no_form(screen, server):
    phone = scorer(screen, server, game="sargkegeln", players=list("ABC"))
    expect(phone.get_by_label("Who has arrived?")).to_be_visible()
    server.enter({"id": 1, "revision": 0}, "5", "leave A")
    expect(phone.get_by_label("Who has arrived?")).to_have_count(0)
    expect(phone.get_by_text("Nobody can join")).to_be_visible()
    expect(screen("/matches/1").locator(".ranking li").last).to_contain_text("left")


def test_german_pages_explain_themselves_in_german(screen, server, cli):
    cli("book evening --price nine=0.50 --price pudel=0.10")
    server.enter(server.new_match("volle", options={"shots": 30}), "9", "G", "9")
    phone = screen(f"/?key={server.key}", locale="de")
    phone.goto(f"{server.url}/matches/1")
    expect(phone.locator("h1")).to_contain_text("Würfe in einem Spiel: 30")
    phone.goto(f"{server.url}/evening")
    ben = phone.locator(".bills .row", has_text="Ben")
    expect(ben.locator("small")).to_have_text("1 Pudel × 0,10 € + 2 Neuner der anderen × 0,50 €")
    expect(ben.locator(".value")).to_have_text("1,10 €")
    unfold(phone, "Preisliste")
    phone.get_by_label("Ein letzter Platz").fill("viel")
    phone.locator("#prices button").click()
    problem(phone).to_contain_text("für „Ein letzter Platz“")
    phone.goto(f"{server.url}/new/tannenbaum")
    unfold(phone, "Andere Regeln")
    phone.get_by_label("Wie oft").fill("1,2")
    phone.locator(".go").click()
    problem(phone).to_contain_text("„Wie oft jede Zahl")
