"""Taps and keys while a request is under way."""

import pytest
from playwright.sync_api import expect

from tests.web.tools import (
    before_the_script,
    correct,
    holding,
    marks,
    new_season,
    press,
    save,
    scorer,
    tap,
)


def finger(page, locator):
    """A tap where it is, once the page has rested, whether it takes taps or not."""
    expect(page.locator(".resting")).to_have_count(0)
    locator.click(force=True)


def test_no_score_is_typed_before_enter_moves_on(screen, server):
    new_season(server)
    desk = screen(f"/?key={server.key}")
    with before_the_script(desk, f"{server.url}/league/1/week/1"):
        expect(desk.get_by_text("Reds").first).to_be_visible()
        assert desk.locator(".grids :is(input, button):visible").count() == 0
    desk.get_by_label("Ada, 1").first.click()
    desk.keyboard.type("2\n5")
    assert [desk.get_by_label(f"Ada, {game}").first.input_value() for game in (1, 2)] == ["2", "5"]


def test_a_form_takes_nothing_while_it_is_saved_and_is_back_after_a_refusal(screen, server):
    new_season(server)
    desk = screen(f"/?key={server.key}", width=1100)
    desk.goto(f"{server.url}/league/1/week/1")
    last, other = desk.get_by_label("Di, 3"), desk.get_by_label("Bo, 2")
    last.fill("999")
    with holding(desk, "**/week/1?*"):
        last.press("Enter")
        finger(desk, other)
        desk.keyboard.type("162")
        assert (other.input_value(), last.input_value()) == ("", "999")
    expect(desk.locator("#notice")).to_contain_text('"999" is no score')
    expect(last).to_be_focused()
    desk.keyboard.press("Backspace")
    expect(last).to_have_value("99")

    desk.add_init_script(
        'addEventListener("DOMContentLoaded", () => '
        '(window.atFirst = getComputedStyle(document.querySelector("main")).opacity))'
    )
    press(desk, "Save")
    assert desk.evaluate("atFirst") == "0.5", "it looks ready while it rests"
    expect(desk.locator("main")).to_have_css("opacity", "1")


def test_a_correction_takes_quick_taps_in_turn_and_saves_only_what_it_has_shown(screen, server):
    phone = scorer(screen, server, "1", "1")
    dialog = correct(phone, 0)
    dialog.locator("[data-toggle-pins]").click()
    dialog.get_by_label("Pin 4 stands").click()
    expect(dialog.locator("[data-save]")).to_be_enabled()
    with holding(phone, "**/fix?*"):
        for pin in (7, 10):
            finger(phone, dialog.get_by_label(f"Pin {pin} stands"))
        finger(phone, dialog.locator("[data-save]"))
        dialog.locator("[data-save]").press("Enter")
    expect(dialog.locator(".chips > *")).to_have_text(["7", "1"])
    assert marks(server) == "1 1"
    save(phone)
    expect(phone.locator(".saved")).to_contain_text("Ann, corrected: (7) 1")


@pytest.mark.parametrize("early", ['[data-entry="4"]', "[data-verb=join] button", None])
def test_a_tap_during_a_save_is_said_not_to_count(screen, server, early):
    phone = scorer(screen, server)
    name = phone.get_by_label("Who has arrived?")
    name.fill("Gus")
    with holding(phone, "**/entries"):
        phone.locator('[data-entry="3"]').click()
        finger(phone, phone.locator(early) if early else name)
        if not early:
            name.press("Enter")
    expect(phone.locator(".saved")).to_contain_text("Ann: 3")
    tap(phone, "5")
    expect(phone.get_by_text("did not count")).to_be_visible()
    assert marks(server) == "3 5"


def test_scripts_and_styles_are_fetched_once_for_each_start_of_the_server(screen, server):
    phone = screen("/")
    fetched = """performance.getEntriesByType("resource")
        .filter((each) => each.transferSize && /(js|css)$/.test(each.name)).length"""
    first = phone.evaluate(fetched)
    phone.goto(f"{server.url}/history")
    assert first > 10 and phone.evaluate(fetched) == 0
    server.stop()
    server.start()
    phone.goto(f"{server.url}/history")
    assert phone.evaluate(fetched) == first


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
