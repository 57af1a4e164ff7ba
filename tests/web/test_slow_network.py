"""What is tapped or typed while a request is under way is never lost in silence."""

import pytest
from playwright.sync_api import expect

from tests.web.tools import before_the_script, correct, new_season, save, scorer, tap


def test_no_score_is_typed_before_enter_moves_on(screen, server):
    new_season(server)
    desk = screen(f"/?key={server.key}")
    with before_the_script(desk, f"{server.url}/league/1/week/1"):
        expect(desk.get_by_text("Reds").first).to_be_visible()
        assert desk.locator(".grids :is(input, button):visible").count() == 0
    desk.get_by_label("Ada, 1").first.click()
    desk.keyboard.type("2\n5")
    assert [desk.get_by_label(f"Ada, {game}").first.input_value() for game in (1, 2)] == ["2", "5"]


def test_save_waits_for_the_pick_that_is_under_way(screen, server):
    phone, held = scorer(screen, server, "7", "2"), []
    correct(phone, 0).locator('[data-pick="6"]').click()
    phone.locator('#fix [data-at="1"]').click()
    expect(phone.locator('#fix [data-at="1"]')).to_have_attribute("aria-pressed", "true")
    phone.route("**/fix?*pick=3*", lambda route: held.append(route))
    phone.locator('[data-pick="3"]').click()
    phone.locator("#fix [data-save]").press("Enter")
    assert phone.locator("#fix").is_visible()
    held[0].continue_()
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("Ann, corrected: 6 3")


@pytest.mark.parametrize(("taps", "shown"), [((), "0"), (("2",), "2")], ids=["restored", "late"])
def test_an_older_state_is_shown_unless_a_tap_overtook_it(screen, server, taps, shown):
    phone, held = scorer(screen, server), []
    older = server.scorer.get("/matches/1/score?part=once").text
    tap(phone, "7")
    phone.route("**/*part=stream*", lambda route: held.append(route))
    phone.reload()
    tap(phone, *taps)
    while not held:
        phone.wait_for_timeout(20)
    event = "".join(f"data: {line}\n" for line in older.splitlines()) + "\n"
    with phone.expect_request("**/*part=stream*"):  # the next attempt, a second after this one ends
        held[0].fulfill(content_type="text/event-stream", body=event)
    assert phone.locator(".controls").get_attribute("data-revision") == shown
