"""A season and a Classic match from the pages."""

from playwright.sync_api import expect

from tests.support import LONG_NAMES
from tests.web.tools import TEAMS, follow, new_season, press, press_and_agree, problem


def table(cli, name="Winter"):
    return {
        row["team"]: row["points"] for row in cli("league", "table", name, "--json").json["table"]
    }


def test_set_up_type_a_week_correct_it_and_put_it_back(screen, server, cli):
    desk = screen(f"/?key={server.key}", width=1100)
    press(desk, "A league")
    for name, text in {"name": "Winter", "teams": TEAMS, "weeks": "2"}.items():
        desk.fill(f"[name={name}]", text)
    press(desk, "Save")
    follow(desk, "Enter week 1")
    desk.get_by_label("Ada, 1").first.click()
    desk.keyboard.type("\n".join(["200"] * 3 + ["b"] * 3 + ["150"] * 5 + ["1500"]))
    desk.get_by_role("button", name="Save").click()
    problem(desk).to_contain_text('Blues, Di: "1500" is no score')
    desk.get_by_label("Di, 3").fill("100")
    press(desk, "Save")
    assert table(cli) == {"Reds": 2, "Blues": 2}  # 416 three times, against 426, 426 and 376

    other = screen(f"/?key={server.key}", width=320)
    other.goto(desk.url)
    assert other.evaluate("document.documentElement.scrollWidth") == 320
    for page, pins in ((desk, "150"), (other, "90")):
        page.get_by_label("Di, 3").fill(pins)
    press_and_agree(desk, "Save", "from 2 : 2 to 0 : 4")
    other.get_by_role("button", name="Save").click()
    problem(other).to_contain_text("changed this meanwhile")
    assert table(cli) == {"Blues": 4, "Reds": 0}
    tv = screen("/league/1/tv", width=1280, height=720)
    desk.get_by_text("Earlier versions").click()
    expect(desk.locator("#versions")).to_contain_text("Di (score 3) from 100 to 150")
    press_and_agree(desk, "Put back", "to 2 : 2")
    expect(tv.locator("td.sum")).to_have_text(["2", "2"])

    server.scorer.post("/league/1/rename", json={"old": "reds", "new": "Ruby"}).raise_for_status()
    assert table(cli) == {"Ruby": 2, "Blues": 2}
    for page in ("", "/sheet", "/sheet.xlsx", "/team?name=Ruby"):
        assert server.guest.get(f"/league/1{page}").status_code == 200
    for page in ("new", "1/setup", "1/week/1"):
        assert {
            server.guest.request(verb, f"/league/{page}").status_code for verb in ("GET", "POST")
        } == {401}
    lost = server.scorer.post("/league/1/roster?name=Blues", json={"removes": True})
    assert "Blues is in the schedule" in lost.json()["message"]


def test_a_fixture_at_the_lane_has_its_handicaps_and_flows_into_the_season(server, cli):
    new_season(
        server,
        games="2",
        game='tenpin {"frames":1,"pins":10}',
        teams="Reds\nAda = 20\nBo = 10\n\nBlues\nAda = 15\nDi = 15",
        basis="30",
        percent="100",
    )
    start = {"fixtures": {"Reds": ["Reds", "Blues"]}, "start": "Reds"}
    for number, more in ((1, {"cell-0-1-0@Reds": "a7"}), (2, {})):
        for _ in range(2):
            answer = server.scorer.post("/league/1/week/1", json=start | more)
            assert answer.json()["then"] == f"/matches/{number}/score"
        match = server.guest.get(f"/api/matches/{number}").json()
        assert {s["name"]: s["handicap"] for s in match["standings"]} == {
            "Reds": 30 + 7 * (number == 1),
            "Blues": 30,
        }
        assert table(cli) == {"Reds": 0, "Blues": 0}
        server.enter(match, *["3"] * 2 * len(match["sheets"]))
    assert table(cli) == {"Reds": 2.5, "Blues": 0.5}
    cli("play --match 2", stdin="fix Di 1 9 0")
    assert table(cli) == {"Blues": 2, "Reds": 1}


def test_classic_side_by_side_on_two_phones(screen, server, cli):
    teams = "\n".join(["Heim", *LONG_NAMES[:6], "", "Gast", *LONG_NAMES[6:]])
    new_season(server, "?single", format="classic-120", teams=teams, weeks="")
    one, two = (screen(f"/?key={server.key}", locale="de") for _ in range(2))
    one.goto(f"{server.url}/league/1/week/1")
    press(one, "auf der Bahn")
    one.get_by_role("link", name=LONG_NAMES[0]).click()
    two.goto(f"{server.url}/matches/1/score?seat=6")
    for phone, entry in ((one, "9"), (two, "5"), (one, "undo"), (one, "7"), (two, "4")):
        before = phone.locator(".controls").get_attribute("data-revision")
        phone.locator(f'button[data-entry="{entry}"]:visible').click()
        expect(phone.locator(".controls")).not_to_have_attribute("data-revision", before)
    expect(two.locator(".score")).to_have_text("9")
    expect(one.locator(".score")).to_have_text("7")
    one.fill("#sub", "Ersatz")
    one.get_by_role("button", name="Kommt").click()
    expect(one.locator("h1")).to_have_text("Ersatz")
    # An entry so soon after the substitution that its scorer cannot have seen it is refused.
    expect(two.locator(".controls")).to_have_attribute("data-revision", "6")
    two.wait_for_timeout(600)
    for phone, volle in ((one, "91"), (two, "90")):
        for field, text in (("volle", volle), ("clearing", "40")):
            phone.fill(f"#lane-{field}", text)
        phone.select_option("#lane-which", label="Bahn 1 ersetzen")
        phone.locator(".lane-result button").click()
        expect(phone.locator("dialog[open]")).to_contain_text("auf Bahn 1")
        phone.locator("dialog[open] .primary").click()
        expect(phone.locator(".where")).to_contain_text("Bahn 2")
    two.locator(".glance button.box").click()
    expect(two.locator("#lane-volle")).to_have_value("90")
    two.fill("#lane-misses", "3")
    two.locator(".lane-result button").click()
    expect(two.locator(".saved")).to_contain_text("90+40+3")
    tv = screen("/board", width=1280, height=720, locale="de")
    expect(tv.locator(".call")).to_have_text("3 : 0")
    expect(tv.locator(".newest")).to_have_text("Heim +1 Holz · Hochrechnung 3144 : 3120")

    for seat in range(12):
        for _ in range(4 - (seat in (0, 6))):
            revision = server.guest.get("/api/matches/1").json()["revision"]
            entry = "120+80" if seat == 11 else "90+40" if seat < 6 else "90+39"
            body = {"entry": entry, "revision": revision, "seat": seat}
            server.scorer.post("/api/matches/1/entries", json=body).raise_for_status()
    expect(tv.locator(".call.won")).to_have_text("5 : 3")
    assert "5 : 3" in server.guest.get("/league/1").text
    stale = {"entry": "undo", "revision": 1, "seat": 0}
    assert server.scorer.post("/api/matches/1/entries", json=stale).status_code == 409
    one.goto(f"{server.url}/matches/1")
    assert one.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_a_lane_that_another_phone_has_entered_is_not_booked_again(screen, server):
    new_season(server, "?single", format="classic-120", teams="H\nAnn\n\nG\nBen", weeks="")
    phone = screen(f"/?key={server.key}", width=360)
    phone.goto(f"{server.url}/league/1/week/1")
    press(phone, "at the lane")
    phone.goto(f"{server.url}/matches/1/score?seat=0")
    phone.fill("#lane-volle", "95")
    phone.fill("#lane-clearing", "40")
    body = {"entry": "95+40", "revision": 0, "seat": 0, "request_id": "other phone"}
    server.scorer.post("/api/matches/1/entries", json=body).raise_for_status()
    expect(phone.locator(".score")).to_have_text("135")
    assert not phone.evaluate("document.querySelector('.lane-result').checkValidity()")


def test_the_board_returns_to_a_match_that_goes_on(server):
    first = server.new_match("volle", options={"shots": 7})
    server.enter(server.new_match("volle", options={"shots": 1}), 5, 4)
    assert 'data-match="2"' in server.guest.get("/board").text
    server.enter(first, 9)
    assert 'data-match="1"' in server.guest.get("/board").text


def test_a_single_match_without_teams_is_refused_in_words(server):
    answer = server.scorer.post("/league/new?single", json={"format": "classic-120"})
    assert answer.status_code == 422 and "two" in answer.json()["message"]


def test_an_imported_season_gets_a_schedule_on_its_set_up_page(screen, server, cli):
    rows = "Week,Team,Opponent,Name,Game 1\n1,Reds,Blues,Ada,150\n1,Blues,Reds,Cy,140"
    cli("league import four-point -", stdin=rows)
    desk = screen(f"/?key={server.key}")
    desk.goto(f"{server.url}/league/1/setup")
    expect(desk.locator(".list").first).to_contain_text("Reds Blues")
    desk.fill("[name=weeks]", "2")
    press(desk, "Save")
    follow(desk, "Enter week 2")
    expect(desk.get_by_label("Ada, 1")).to_be_visible()
