"""Chromium taps through matches as a phone on the club's network would."""

import signal

from playwright.sync_api import expect

from tests.web.tools import follow, press, ranking, scorer, set_up, tap, unfold


def test_three_games_by_tapping_while_the_tv_follows_through_a_restart(screen, server):
    tv, phone = screen("/board", 1920, 1080), screen(f"/?key={server.key}")
    expect(tv.get_by_text("The next match appears here")).to_be_visible()

    set_up(phone, "Ten-pin bowling", "Ann", "Ben")
    press(phone, "Start the match")
    ann = ["X", "7 /", "9 0", "X", "0 8", "8 /", "0 6", "X", "X", "X 8 1"]
    for frame, shots in enumerate(ann):
        tap(phone, *shots.split(), *["X"] * (3 if frame == 9 else 1))
        if frame == 3:
            server.stop(signal.SIGKILL)
            expect(tv.get_by_text("Offline")).to_be_visible()
            phone.locator('[data-entry="0"]').click()
            expect(phone.get_by_text("Waiting to be saved: Ann: 0")).to_be_visible()
            expect(phone.get_by_text("✓")).to_be_hidden()
            server.start()
            expect(phone.get_by_text("✓ Ann: -")).to_be_visible()
            expect(tv.get_by_text("Offline")).to_be_hidden()
            tap(phone, "undo")
    ranking(tv).to_have_text(["1Ben 300", "2Ann 167"])
    expect(tv.locator(".call")).to_have_text("Ben wins")

    follow(phone, "Another game")
    set_up(phone, "Große Hausnummer")
    press(phone, "Start the match")
    tap(phone, "4", "T", "G", "U", "2", "H", "1", "T", "6", "1")
    ranking(tv).to_have_text(["1Ann 246", "2Ben 110"])

    follow(phone, "Another game")
    set_up(phone, "Tannenbaum", "Cleo")
    unfold(phone, "Other rules")
    phone.get_by_label("How often each number").fill("1,1,1,0,0,0,0,0,0")
    press(phone, "Start the match")
    tap(phone, "1", "2", "1", "3")
    expect(tv.locator(".call")).to_have_text("Team 2 wins")
    expect(tv.locator(".crossed")).to_have_count(4)
    press(phone, "Rematch")
    ranking(tv).to_have_text(["1Team 1 0", "1Team 2 0"])
    phone.wait_for_url("**/matches/4/score")


def test_a_bouncing_finger_does_not_score_for_the_next_player(screen, server):
    phone = scorer(screen, server)
    phone.locator('[data-entry="X"]').click(click_count=2, delay=60)
    expect(phone.locator("h1")).to_have_text("Ben")
    expect(phone.locator('[data-entry="X"]')).to_be_enabled()
    assert server.guest.get("/api/matches/1").json()["revision"] == 1


def test_a_stale_phone_is_refreshed_and_not_obeyed(screen, server):
    match = server.new_match()
    phone = screen(f"/?key={server.key}")
    phone.route("**/*part=stream*", lambda route: route.abort())
    phone.goto(f"{server.url}/matches/1/score")
    server.enter(match, "X")
    phone.locator('[data-entry="7"]').click()
    expect(phone.get_by_text("someone else has made an entry")).to_be_visible()
    expect(phone.locator("h1")).to_have_text("Ben")
    assert server.guest.get("/api/matches/1").json()["revision"] == 1


def test_an_answer_that_is_lost_counts_once(screen, server):
    def lose_answer(route):
        server.scorer.post("/api/matches/1/entries", content=route.request.post_data)
        route.abort()

    phone = scorer(screen, server)
    phone.route("**/score", lose_answer, times=1)
    tap(phone, "3", "4")
    ranking(phone).to_have_text(["1Ann 7", "2Ben 0"])


def test_correcting_earlier_shots(screen, server):
    phone = scorer(screen, server, "7", "2", "X", "5")
    dialog = phone.get_by_role("dialog")
    phone.locator(".all").get_by_role("button", name="Correct Ann, turn 1").locator(
        ".mark"
    ).last.click()
    expect(dialog.locator("[data-pick]")).to_have_count(6)
    dialog.get_by_role("button", name="Spare").click()
    dialog.get_by_role("button", name="Save").click()
    ranking(phone).to_have_text(["1Ann 20", "2Ben 10"])

    phone.locator(".all").get_by_role("button", name="Correct Ben, turn 1").locator(
        ".mark"
    ).first.click()
    dialog.locator('[data-pick="4"]').click()
    expect(dialog.locator(".chips button")).to_have_text(["4", "?"])
    expect(dialog.get_by_role("button", name="Save")).to_be_disabled()
    dialog.locator('[data-pick="1"]').click()
    dialog.get_by_role("button", name="Save").click()
    ranking(phone).to_have_text(["1Ann 20", "2Ben 5"])


def test_a_correction_keeps_the_rest_of_a_long_turn(screen, server):
    phone = scorer(screen, server, *"726381", game="abraeumen")
    phone.locator(".all [data-fix]").first.locator(".mark").first.click()
    phone.locator('[data-pick="8"]').click()
    expect(phone.locator("#fix .chips > *")).to_have_text(["8", "?", *"6381"])
    expect(phone.get_by_role("button", name="Save")).to_be_disabled()
    phone.locator('[data-pick="1"]').click()
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("Ann, corrected: 8 1 6 3 8 1")).to_be_visible()


def test_a_name_being_typed_survives_another_scorers_shot(screen, server):
    phone = scorer(screen, server, game="volle")
    phone.get_by_label("Who has arrived?").press_sequentially("Hol")
    server.enter({"id": 1, "revision": 0}, "3")
    expect(phone.locator("h1")).to_have_text("Ben")
    phone.keyboard.type("ger", delay=100)
    expect(phone.get_by_label("Who has arrived?")).to_have_value("Holger")


def test_a_rematch_is_a_new_match_of_those_who_stayed(screen, server):
    setup = {"teams": {"R": ["Ann", "Ben"]}, "handicaps": {"Ann": 20, "Ben": 3, "R": 1}}
    phone = scorer(screen, server, "leave Ann", "end", **setup)
    for number in (2, 3):
        phone.goto(f"{server.url}/matches/1/score")
        press(phone, "Rematch")
        phone.wait_for_url(f"**/matches/{number}/score")
        assert server.enter({"id": number, "revision": 0}, "end")["standings"][0]["handicap"] == 4


def test_a_correction_that_drops_later_shots_asks_first(screen, server):
    phone = scorer(screen, server, "3", "3", "4", "3", game="fuchsjagd")
    phone.get_by_role("button", name="Correct Ben, turn 1").click()
    phone.locator('[data-pick="9"]').click()
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("later entry: Ann 3")).to_be_visible()
    press(phone, "Go ahead")
    expect(phone.locator("h1")).to_have_text("Ben wins")


def test_pin_diagram_keyboard_and_a_late_guest(screen, server):
    phone = scorer(screen, server)
    phone.get_by_role("button", name="Pin diagram").click()
    phone.get_by_label("Pin 7 stands").check()
    phone.get_by_label("Pin 10 stands").check()
    expect(phone.locator(".leave")).to_have_text("8Split")
    tap(phone, "8:7-10")
    expect(phone.get_by_label("Pin 1 stands")).to_be_disabled()
    phone.keyboard.type("1x3")
    ranking(phone).to_have_text(["1Ann 12", "2Ben 10"])
    phone.keyboard.press("Backspace")
    ranking(phone).to_have_text(["1Ben 10", "2Ann 9"])
    phone.get_by_label("Who has arrived?").fill("Cleo")
    phone.get_by_role("button", name="Joins").click()
    expect(phone.locator("h1")).to_have_text("Cleo")


def test_prices_in_german(screen, server):
    server.enter(server.new_match("volle"), "G")
    phone = screen(f"/?key={server.key}", locale="de")
    follow(phone, "Mehr")
    follow(phone, "Abend")
    unfold(phone, "Preisliste")
    phone.get_by_label("Ein Pudel").fill("0,20")
    phone.get_by_role("button", name="Speichern").click()
    expect(phone.locator(".bills .row").first).to_contain_text("0,20")
    server.enter({"id": 1, "revision": 1}, "1", "G")
    expect(phone.locator(".bills .row").first).to_contain_text("0,40")
    follow(phone, "Mehr")
    for language in ("Deutsch", "English"):
        follow(phone, language)
    phone.go_back()
    expect(phone.get_by_text("Who pays what")).to_be_visible()
    follow(phone, "History")
    expect(phone.locator("h1")).to_have_text("History")
