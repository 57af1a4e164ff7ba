"""Taps and keys while a request is under way."""

import pytest
from playwright.sync_api import expect

from tests.web.tools import (
    at_rest,
    before_the_script,
    correct,
    holding,
    marks,
    new_season,
    press,
    press_and_agree,
    problem,
    save,
    scorer,
    tap,
)


def test_no_score_is_typed_before_enter_moves_on(screen, server):
    new_season(server)
    desk = screen(f"/?key={server.key}")
    with before_the_script(desk, f"{server.url}/league/1/week/1"):
        expect(desk.get_by_text("Reds").first).to_be_visible()
        assert desk.locator(".fixtures :is(input, button):visible").count() == 0
    desk.get_by_label("Ada, 1").first.click()
    desk.keyboard.type("2\n5")
    assert [desk.get_by_label(f"Ada, {game}").first.input_value() for game in (1, 2)] == ["2", "5"]


def test_a_correction_takes_quick_taps_in_turn_and_saves_only_what_it_has_shown(screen, server):
    phone = scorer(screen, server, "1", "1")
    dialog = correct(phone, 0)
    dialog.locator("[data-toggle-pins]").click()
    dialog.get_by_label("Pin 4 stands").click()
    expect(dialog.locator("[data-save]")).to_be_enabled()
    with holding(phone, "**/fix?*"):
        for pin in (7, 10):
            dialog.get_by_label(f"Pin {pin} stands").click()
        dialog.locator("[data-save]").press("Enter")
        expect(phone.get_by_text("still under way")).to_be_visible()
    expect(dialog.locator(".chips > *")).to_have_text(["7", "1"])
    assert marks(server) == "1 1"
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("Ann, corrected: (7) 1")


@pytest.mark.parametrize(("taps", "shown"), [((), "0"), (("2",), "2")], ids=["restored", "late"])
def test_an_older_state_is_shown_unless_a_tap_overtook_it(screen, server, taps, shown):
    phone = scorer(screen, server)
    older = server.scorer.get("/matches/1/score?part=once").text
    event = "".join(f"data: {line}\n" for line in older.splitlines()) + "\n"

    def send_older(stream):
        phone.route("**/*part=stream*", lambda route: route.abort())
        with phone.expect_request("**/*part=stream*"):  # the next attempt, a second after this ends
            stream.fulfill(content_type="text/event-stream", body=event)

    tap(phone, "7")
    with holding(phone, "**/*part=stream*", send_older):
        phone.reload()
        tap(phone, *taps)
    assert phone.locator(".controls").get_attribute("data-revision") == shown


def test_what_is_typed_during_a_save_or_refused_stays(screen, server):
    new_season(server)
    desk = screen(f"/?key={server.key}", width=1100)
    desk.goto(f"{server.url}/league/1/week/1")
    last, other = desk.get_by_label("Di, 3"), desk.get_by_label("Bo, 2")
    last.fill("999")
    press(desk, "Save")
    problem(desk).to_contain_text('"999" is no score')
    last.fill("99")
    press_and_agree(desk, "Save", "Reds has no scores")
    last.fill("98")
    with holding(desk, "**/week/1?*"):
        desk.get_by_role("button", name="Save").click()
        other.fill("162")
    at_rest(desk)
    expect(desk.locator(".notice.bad")).to_have_count(0)
    assert (other.input_value(), last.input_value()) == ("162", "98")
    press_and_agree(desk, "Save", "Bo has an empty game")
    desk.reload()
    assert (other.get_attribute("value"), last.get_attribute("value")) == ("162", "98")


def test_scripts_and_styles_are_fetched_once(screen, server):
    phone = screen("/")
    fetched = """performance.getEntriesByType("resource")
        .filter((each) => each.transferSize && /(js|css)$/.test(each.name)).length"""
    assert phone.evaluate(fetched) > 10
    server.stop()
    server.start()
    phone.goto(f"{server.url}/history")
    assert phone.evaluate(fetched) == 0
