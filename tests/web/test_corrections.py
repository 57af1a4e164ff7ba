"""Corrections and clumsy taps put nothing on a sheet that nobody threw, and lose nothing."""

import signal

import pytest
from playwright.sync_api import expect

from tests.web.tools import (
    correct,
    double_tap,
    marks,
    problem,
    revision,
    save,
    scorer,
    set_up,
    unfold,
)


def test_a_turn_of_two_frames_keeps_its_second(screen, server):
    phone = scorer(screen, server, *"720531", game="candlepin")
    correct(phone, 1).locator('[data-pick="/"]').click()
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("corrected")
    assert marks(server) == "7 / | 5 3 1"


def test_a_lanes_shots_are_corrected_by_their_number(screen, server):
    phone = scorer(screen, server, *"6" * 11, *"7345", *"72" * 7, game="classic")
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.locator(".all [data-fix]").first.click()
    expect(phone.locator('#fix [data-number="12"]')).to_have_text("7")
    expect(phone.locator("#fix [data-save]")).to_be_in_viewport(ratio=1)


def test_dropping_a_fill_ball_is_asked(screen, server):
    phone = scorer(screen, server, "7", "/", "X", options={"frames": 1})
    correct(phone, 1).locator('[data-pick="2"]').click()
    save(phone)
    expect(phone.locator("#question")).to_contain_text("later entry: X")
    assert marks(server) == "7 / X"


@pytest.mark.parametrize(("meanwhile", "saved"), [("2", "6 2"), ("fix Ann 1 5", "5")])
def test_a_correction_spares_what_another_phone_did_meanwhile(screen, server, meanwhile, saved):
    phone = scorer(screen, server, "7")
    dialog = correct(phone, 0)
    dialog.locator('[data-pick="6"]').click()
    expect(dialog.locator(".chips")).to_contain_text("6")
    server.enter({"id": 1, "revision": 1}, meanwhile)
    dialog.locator('[data-at="0"]').click()
    expect(dialog).to_contain_text("Someone else has changed this turn")
    if meanwhile == "2":
        save(phone)
        expect(phone.locator(".saved")).to_contain_text("corrected")
    assert marks(server) == saved


def test_leaves_and_splits_outlive_a_correction_and_can_be_set(screen, server, cli):
    phone = scorer(screen, server, "(8)", "1", "9:10", "0")
    correct(phone, 0).locator('[data-pick="7"]').click()
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("(7) 1")
    correct(phone, 0).get_by_role("button", name="Split", exact=True).click()
    expect(phone.locator("#fix .split")).to_have_count(0)
    phone.locator("#fix [data-toggle-pins]").click()
    for pin in (4, 7):
        phone.locator("#fix").get_by_label(f"Pin {pin} stands").click()
    expect(phone.locator("#fix .chips button").first).to_have_text("8")
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("8 1")
    assert cli("book export --json").json["tables"]["entries"][-1]["text"] == "8:4-7 1"
    again = server.guest.get("/matches/1/fix?seat=1&turn=1&at=0&pick=9").text
    assert "shots=9%3A10+0" in again


def test_a_double_tap_throws_no_shot_and_skips_no_result(screen, server):
    phone = screen(f"/?key={server.key}")
    set_up(phone, "Volle", "Ann")
    unfold(phone, "Other rules")
    phone.get_by_label("Shots in a game").fill("2")
    double_tap(phone, phone.get_by_role("button", name="Start the match"), pause=400)
    assert revision(server) == 0
    phone.locator('[data-entry="5"]').click()
    phone.locator(".glance [data-fix]").click()
    double_tap(phone, phone.locator("#fix [data-close]"))
    assert revision(server) == 1
    double_tap(phone, phone.locator('[data-entry="0"]'))
    expect(phone.locator("h1")).to_have_text("Finished")
    double_tap(phone, phone.get_by_role("button", name="Rematch"), pause=400)
    assert phone.url.endswith("/2/score") and revision(server, 2) == 0


def test_a_waiting_tap_outlives_a_reload_and_a_refused_one_is_named(screen, server):
    phone = scorer(screen, server)
    for entry, meanwhile in (("7", ()), ("1", ("2",))):
        phone.route("**/score", lambda route: route.abort())
        phone.locator(f'[data-entry="{entry}"]').press("Enter")
        expect(phone.locator("#pending")).to_contain_text("Waiting to be saved")
        phone.goto("about:blank")
        phone.unroute("**/score")
        server.enter({"id": 1, "revision": 1}, *meanwhile)
        phone.goto(f"{server.url}/matches/1/score")
        expect(phone.locator(".saved")).to_contain_text("Ann: 2" if meanwhile else "Ann: 7")
    problem(phone).to_contain_text("Not saved, Ann: 1")
    assert marks(server) == "7 2"


def test_the_pin_diagram_comes_back_after_an_outage(screen, server):
    phone = scorer(screen, server, game="five-pin")
    phone.get_by_role("button", name="Pin diagram").click()
    expect(phone.locator(".rack span")).to_have_text(["2", "2", "3", "3", "5"])
    server.stop(signal.SIGKILL)
    phone.get_by_label("Pin 3 stands").check()
    expect(phone.locator("#offline")).to_be_visible()
    server.start()
    phone.locator('.leave [data-entry="10:3"]').click()
    expect(phone.get_by_text("Offline")).to_be_hidden()
    expect(phone.locator(".by-count > .keys [data-entry]")).to_have_count(4)


def test_every_key_can_be_reached_on_a_small_phone(screen, server):
    phone = scorer(screen, server, game="five-pin")
    phone.set_viewport_size({"width": 360, "height": 560})
    phone.get_by_text("Foul with pins").click()
    keys, sheets = (phone.locator(part).bounding_box() for part in (".pad", ".all"))
    assert keys["y"] + keys["height"] <= sheets["y"]
    phone.locator('[data-entry="15F"], [data-entry="XF"]').click()
    expect(phone.locator(".saved")).to_contain_text("F")


def test_an_entry_elsewhere_does_not_hold_a_correction_up(screen, server):
    phone = scorer(screen, server, "7", "2")
    correct(phone, 0).locator('[data-pick="6"]').click()
    expect(phone.locator("#fix [data-save]")).to_be_enabled()
    server.enter({"id": 1, "revision": 2}, "X")
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("Ann, corrected: 6 2")
    assert marks(server, 1) == "X"


def test_a_correction_says_so_if_its_turn_was_taken_back(screen, server):
    phone = scorer(screen, server, "7")
    dialog = correct(phone, 0)
    expect(dialog).to_be_visible()
    server.enter({"id": 1, "revision": 1}, "undo")
    dialog.locator('[data-pick="6"]').press("Enter")
    problem(phone).to_contain_text("taken back meanwhile")
    expect(dialog).to_be_hidden()
