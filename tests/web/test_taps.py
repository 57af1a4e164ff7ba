"""No tap and nothing typed is lost: quick, double, offline, or left behind."""

import signal

import pytest
from playwright.sync_api import expect

from tests.web.tools import at_rest, double_tap, follow, holding, marks, press, problem, scorer


@pytest.fixture
def fining(screen, server, cli):
    for line in ("join Ann Ben", "price Bell 0.50", "attend Ann Ben"):
        cli(f"club {line}")
    server.stop()
    server.start()
    phone = screen(f"/?key={server.key}")
    phone.evaluate("window.isSameDocument = true")
    for link in ("Evening", "Fines"):
        follow(phone, link)
    phone.get_by_role("radio", name="Ann").check()
    return phone


def owed(cli):
    return -cli("club cash Ann --json").json["balance"]


def test_six_fines_at_two_a_second_are_six_and_one_can_be_undone(fining, cli):
    for _ in range(6):
        fining.get_by_role("button", name="Bell").click()
        fining.wait_for_timeout(450)
    expect(fining.locator("#fines .row")).to_have_count(6)
    assert owed(cli) == 300
    press(fining, "Undo")
    expect(fining.locator("#fines .cancelled")).to_have_count(1)
    assert owed(cli) == 250
    fining.go_back()
    expect(fining.get_by_text("Who pays what")).to_be_visible()
    assert fining.evaluate("isSameDocument")


def test_a_double_tap_counts_once(fining, cli):
    double_tap(fining, fining.get_by_role("button", name="Bell"))
    assert owed(cli) == 50


def test_fines_wait_out_an_outage_and_a_reload(fining, server, cli):
    fining.route(
        "**/fines", lambda route: route.abort() if route.request.post_data else route.continue_()
    )
    for _ in range(2):
        fining.get_by_role("button", name="Bell").press("Enter")
    fining.reload()
    expect(fining.locator("#pending")).to_contain_text("Waiting to be saved: Ann: Bell, Ann: Bell")
    fining.unroute("**/fines")
    expect(fining.locator("#fines .row")).to_have_count(2)
    assert owed(cli) == 100


@pytest.mark.parametrize(("meanwhile", "sheet"), [((), "3 4"), (("1",), "1")])
def test_shots_queue_offline_and_never_go_to_the_wrong_ball(screen, server, cli, meanwhile, sheet):
    phone = scorer(screen, server)
    server.stop(signal.SIGKILL)
    for entry in "34":
        phone.locator(f'[data-entry="{entry}"]').click()
    expect(phone.locator("#pending")).to_contain_text("Ann: 3, then 4")
    cli("play --match 1", stdin="\n".join(meanwhile))
    server.start()
    at_rest(phone)
    assert marks(server) == sheet
    if meanwhile:
        phone.wait_for_timeout(1200)
        problem(phone).to_contain_text("Not saved, Ann: 3, then 4:")


def test_a_shot_during_a_save_waits_its_turn(screen, server):
    phone = scorer(screen, server)
    with holding(phone, "**/score"):
        for entry in "35":
            phone.locator(f'[data-entry="{entry}"]').click()
        expect(phone.locator(".saving")).to_have_text("Saving Ann: 3, then 5")
    expect(phone.locator("h1")).to_have_text("Ben")
    assert marks(server) == "3 5"


def test_what_was_typed_stays_with_its_person_through_a_link_and_a_reload(fining, cli):
    for link in ("Evening", "Result"):
        follow(fining, link)
    fining.get_by_role("textbox", name="Ben").fill("54")
    follow(fining, "Cash")
    cli("club attend Abe")
    fining.go_back()
    expect(fining.get_by_role("textbox", name="Ben")).to_have_value("54")
    fining.reload()
    expect(fining.get_by_role("textbox", name="Ben")).to_have_value("54")
    press(fining, "Discard")
    expect(fining.get_by_role("textbox", name="Ben")).to_have_value("")


def test_two_guests_in_one_field_and_a_line_up_that_outlives_a_reload(fining, server):
    for link in ("Evening", "Who is here"):
        follow(fining, link)
    fining.get_by_label("Add a guest").fill("Gustav, Gerd")
    follow(fining, "Start a match")
    fining.goto(f"{server.url}/new/volle")
    fining.get_by_label("New name").fill("Ida, Jo")
    fining.keyboard.press("Enter")
    fining.reload()
    expect(fining.locator("#order bdi")).to_have_text(["Ann", "Ben", "Gerd", "Gustav", "Ida", "Jo"])


def test_the_server_remembers_the_pin_diagram_and_the_lane(screen, server):
    phone = scorer(screen, server)
    with phone.expect_response("**/*pins=1") as answer:
        press(phone, "Pin diagram")
    assert "pins=1" in answer.value.header_value("set-cookie")
    phone.reload()
    expect(phone.locator(".by-pins")).to_be_visible()
    body = {"lineup": '{"players": ["Ann"]}', "lane": "Süd"}
    server.scorer.post("/new/volle", json=body).raise_for_status()
    assert 'value="Süd"' in server.scorer.get("/new/volle").text


def test_eight_boards_in_one_browser_all_follow(screen, server):
    boards = [screen("/board")]
    for _ in range(7):
        boards.append(boards[0].context.new_page())
        boards[-1].goto(f"{server.url}/board")
    server.new_match()
    for board in boards:
        expect(board.locator(".call")).to_contain_text("Ann")
