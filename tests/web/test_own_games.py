"""A club's own game, from the set-up page to another club."""

import tomllib

from playwright.sync_api import expect

from tests.web.tools import press, set_up, tap


def test_define_try_keep_play_and_hand_on(screen, server, cli, tmp_path):
    phone = screen(f"/?key={server.key}", width=320)
    phone.get_by_text("A game of your own").click()
    phone.get_by_role("link", name="A formula").click()
    phone.get_by_label("Shots that wipe out").fill("5, P")
    phone.get_by_label("Shots for a trial run").fill("7 6 5 8 4")
    phone.get_by_role("button", name="Trial run").click()
    expect(phone.locator("#trial td.total")).to_have_text("12")
    phone.get_by_label("Keep under the name").fill('Böse "Fünf"')
    phone.get_by_label("in your own words").fill("Eine <b>Fünf</b> löscht alles.")
    press(phone, "Keep without playing")
    assert cli("book list --json").json == []

    phone.get_by_label("Find a game").fill("bose")
    expect(phone.locator("div.game:visible")).to_contain_text(["Eine <b>Fünf</b> löscht alles."])
    set_up(phone, "Böse", "Ann")
    file = server.guest.get(phone.get_by_role("link", name="Download").get_attribute("href")).text
    phone.get_by_role("button", name="Start the match").click()
    tap(phone, "7", "6", "G", "8", "4")
    expect(phone.locator(".ranking b")).to_have_text("12")
    (tmp_path / "ours.toml").write_text(file, encoding="utf-8")
    assert cli("score", "--rules", tmp_path / "ours.toml", "9 5 1 1 1").out == "3\n"

    changed = file.replace("löscht", "tilgt")
    server.scorer.post("/house-games/upload", content=changed).raise_for_status()
    assert "tilgt" in server.guest.get("/").text and "löscht" in server.guest.get("/matches/1").text
    assert tomllib.loads(changed)["name"] == 'Böse "Fünf"'
    endless = 'name = "X"\nfamily = "compare"\nrounds = 0'
    assert "never end" in server.scorer.post("/house-games/upload", content=endless).text


def test_the_screens_say_who_was_sent_back_and_ask_for_a_card_by_name(server):
    server.enter(server.new_match("mensch-aergere-dich-nicht"), "5", "5")
    assert "Ann goes back to the start" in server.guest.get("/board").text
    server.enter(server.new_match("17-und-4"), "7", "stop")
    assert "Bube" in server.scorer.get("/matches/2/score?lang=de").text


def test_a_side_that_is_out_is_drawn_and_a_player_has_tabs_for_their_own_games(server):
    server.enter(server.new_match("sargkegeln"), "leave Ann")
    assert server.guest.get("/board").status_code == 200
    server.enter(server.new_match("volle", options={"shots": 1}), 5, 4)
    assert "volle" in server.guest.get("/players/one?name=Ann").text.split("<h2>")[0]
    assert "volle" not in server.guest.get("/players/one?name=Cy").text.split("<h2>")[0]


def test_an_unknown_game_in_a_request_is_not_blamed_on_the_book(server):
    for game in ("", "nonsense", "volle {", "volle [1]"):
        answer = server.scorer.post("/evening/2025-03-07/result", json={"game": game})
        assert answer.status_code == 422, answer.text


def test_a_german_trial_run_writes_p_for_a_pudel(server):
    answer = server.scorer.post("/house-games/try?lang=de", json={"game": "volle", "shots": "7 G"})
    assert "<b>7 P</b>" in answer.json()["html"]
