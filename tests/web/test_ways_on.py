"""No page is a dead end."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.web.tools import revision, scorer, set_up


def start(phone):
    phone.get_by_role("button", name="Start the match").click()
    phone.wait_for_url("**/score")


def test_a_void_match_is_asked_for_takes_no_taps_and_is_found_again(screen, server):
    other, phone = scorer(screen, server, "7"), screen(f"/?key={server.key}")
    other.route("**/*part=stream*", lambda route: route.abort())
    other.reload()
    phone.goto(f"{server.url}/matches/1")
    phone.get_by_role("button", name="Do not count").click()
    assert not server.guest.get("/api/matches/1").json()["void"]
    with phone.expect_navigation():
        phone.get_by_role("button", name="Go ahead").click()
    other.locator('[data-entry="2"]').click()
    expect(other.locator(".pad")).to_contain_text("does not count")
    assert revision(server) == 1
    phone.get_by_role("link", name="History").click()
    phone.locator(".card.void").click()
    phone.get_by_role("button", name="Count this match again").click()
    expect(phone.get_by_role("button", name="Do not count")).to_be_visible()


def test_any_imported_evening_is_three_taps_away(screen, server, cli):
    days = (date(2019, 1, 4) + timedelta(weeks=week) for week in range(200))
    cli("book import -", stdin="Date,Name,Score\n" + "".join(f"{day},Ann,150\n" for day in days))
    phone = screen("/")
    for link in ("History", "2019", "Evening of 2019-03-08 1 imported game"):
        phone.get_by_role("link", name=link, exact=True).click()
    expect(phone.get_by_role("row", name="Ann")).to_contain_text("150")
    expect(phone.get_by_role("link", name="2019-03-01")).to_be_visible()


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
    for name in ("Kurtz", "Kurz"):
        phone.locator(".game a", has_text=name).last.click()
        phone.get_by_text("Rename or remove").click()
        if name == "Kurtz":
            phone.get_by_label("Name", exact=True).fill("Kurz")
            phone.get_by_role("button", name="Rename").click()
    phone.locator("form > .quiet").click()
    phone.get_by_role("button", name="Go ahead").click()
    phone.get_by_text("Removed games").click()
    expect(phone.locator(".game a", has_text="Kurz")).to_have_count(0)
    phone.get_by_role("button", name="Put back").click()
    expect(phone.locator(".game a", has_text="Kurz")).to_have_count(2)  # also as a recent one


def test_the_next_line_up_has_those_who_stayed_with_teams_and_handicaps(screen, server):
    setup = {"teams": {"R": ["Ann", "Ben"], "S": ["Cy"]}, "handicaps": {"Ann": 20}}
    server.enter(server.new_match(**setup), "leave Ben")
    phone = screen(f"/?key={server.key}")
    set_up(phone, "Volle")
    phone.get_by_text("House rules").click()
    phone.get_by_label("Shots in a game").fill("0")
    phone.get_by_text("House rules").click()
    phone.get_by_role("button", name="Start the match").click()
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
    expect(screen("/matches/1").locator(".ranking li").last).to_contain_text("left")


def test_german_pages_explain_themselves_in_german(screen, server, cli):
    cli("book evening --price nine=0.50 --price pudel=0.10")
    server.enter(server.new_match("volle", options={"shots": 30}), "9", "G", "9")
    phone = screen(f"/?key={server.key}", locale="de")
    phone.goto(f"{server.url}/matches/1")
    expect(phone.locator("h1")).to_contain_text("Würfe in einem Spiel: 30")
    phone.goto(f"{server.url}/evening")
    expect(phone.locator(".bills tbody tr").last).to_have_text(
        "Ben1,101 Pudel × 0,10 2 Neuner anderer × 0,50"
    )
    phone.get_by_label("Ein letzter Platz").fill("viel")
    phone.locator(".prices button").click()
    expect(phone.locator("#notice")).to_contain_text("für „Ein letzter Platz“")
    phone.goto(f"{server.url}/new/tannenbaum")
    phone.get_by_text("Hausregeln").click()
    phone.get_by_label("Wie oft").fill("1,2")
    phone.locator(".go").click()
    expect(phone.locator("#notice")).to_contain_text("„Wie oft jede Zahl")
