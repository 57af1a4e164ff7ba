"""A club's own game, from the set-up page to another club."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.web.tools import at_rest, follow, press, set_up, tap, unfold


def test_define_try_keep_play_and_hand_on(screen, server, cli, tmp_path):
    phone = screen(f"/?key={server.key}", width=320)
    press(phone, "Just play")
    follow(phone, "A formula")
    phone.get_by_label("Shots that wipe out").fill("5, P")
    phone.get_by_label("Shots for a trial run").fill("7 6 5 8 4")
    phone.get_by_role("button", name="Trial run").click()
    expect(phone.locator("#trial td.total")).to_have_text("12")
    phone.get_by_label("The game's name").fill('Böse "Fünf"')
    phone.get_by_label("in your own words").fill("Eine <b>Fünf</b> löscht alles.")
    press(phone, "Save")
    assert cli("book list --json").json == []

    follow(phone, "Edit this game")
    file = server.guest.get(phone.get_by_role("link", name="Download").get_attribute("href")).text
    follow(phone, "Games")
    phone.get_by_label("Find a game").fill("bose")
    expect(phone.locator("[data-search]:visible")).to_contain_text(
        ["Eine <b>Fünf</b> löscht alles."]
    )
    set_up(phone, "Böse", "Ann")
    press(phone, "Start the match")
    tap(phone, "7", "6", "G", "8", "4")
    expect(phone.locator(".ranking b")).to_have_text("12")
    (tmp_path / "ours.toml").write_text(file, encoding="utf-8")
    assert cli("score", "--rules", tmp_path / "ours.toml", "9 5 1 1 1").out == "3\n"

    changed = file.replace("löscht", "tilgt")
    server.scorer.post("/house-games/upload", content=changed).raise_for_status()
    assert (
        "tilgt" in server.guest.get("/games").text
        and "löscht" in server.guest.get("/matches/1").text
    )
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
    assert (
        "volle"
        in server.guest.get("/players/one?name=Ann").text.split("<h2")[0].split("<details")[0]
    )
    assert (
        "volle"
        not in server.guest.get("/players/one?name=Cy").text.split("<h2")[0].split("<details")[0]
    )


def test_an_unknown_game_in_a_request_is_not_blamed_on_the_book(server):
    for game in ("", "nonsense", "volle {", "volle [1]"):
        answer = server.scorer.post("/evening/2025-03-07/result", json={"game": game})
        assert answer.status_code == 422, answer.text


def test_a_german_trial_run_writes_p_for_a_pudel(server):
    answer = server.scorer.post("/house-games/try/volle?lang=de", json={"shots": "7 G"})
    assert "<b>7 P</b>" in answer.json()["html"]


def own_games(server):
    return re.findall(r"house=([^\"]+)\"", server.guest.get("/games").text)


def test_a_game_is_edited_in_place_and_its_matches_keep_their_rules(server):
    def save(query="", **fields):
        return server.scorer.post(f"/house-games/edit/volle{query}", json=fields)

    def start(**options):
        body = {"lineup": '{"players": ["Ann"]}', **options}
        return server.guest.get(
            server.scorer.post("/new/volle?house=Kurz", json=body).json()["then"] + "?part=once"
        ).text

    save(house_name="Kurz", **{"option-shots": "3"})
    rules = server.guest.get("/new/volle?house=Kurz").text
    assert "Shots in a game: 3" in rules and "Ten shots" not in rules
    assert "Kurz" in start()
    save("?house=Kurz", house_name="Kurz", description="Nur zwei.", **{"option-shots": "2"})
    assert "Nur zwei." in start(**{"option-shots": "2"})
    assert "Kurz" not in start(**{"option-shots": "5"})
    assert own_games(server) == ["Kurz"]
    assert [m["options"]["shots"] for m in server.guest.get("/api/matches").json()] == [5, 2, 3]
    assert save(house_name="kurz").status_code == 422


@pytest.mark.parametrize(("shots", "removed"), [("3", 0), ("4", 1)])
def test_a_removed_game_that_is_defined_again_is_on_offer(server, shots, removed):
    server.new_match("volle", house_name="Kurz", options={"shots": 3})
    server.scorer.post("/house-games", json={"name": "Kurz", "removed": True}).raise_for_status()
    server.scorer.post(
        "/house-games/edit/volle", json={"house_name": "Kurz", "option-shots": shots}
    )
    assert own_games(server) == ["Kurz"]
    assert server.scorer.get("/games").text.count("Put back") == removed


def test_a_formula_by_buttons_and_no_start_by_enter(screen, server):
    phone = screen(f"/?key={server.key}")
    phone.goto(f"{server.url}/house-games/edit/formula")
    for name in ("Remove", "Remove", "Remove", "−", "×"):
        phone.get_by_role("button", name=name).click()
    phone.get_by_label("Shots for a trial run").fill("7 5 3 2")
    phone.keyboard.press("Enter")
    expect(phone.locator("#trial td.total b")).to_have_text("18")
    set_up(phone, "Volle", "Ann")
    unfold(phone, "Other rules")
    phone.get_by_label("Shots in a game").press("Enter")
    at_rest(phone)
    assert server.guest.get("/api/matches").json() == []


def test_a_rematch_follows_a_game_that_was_edited(server):
    server.enter(server.new_match("volle", house_name="Kurz", options={"shots": 1}), 5, 4)
    server.scorer.post(
        "/house-games/edit/volle?house=Kurz", json={"house_name": "Lang", "option-shots": "9"}
    )
    server.scorer.post("/matches/1/rematch", json={}).raise_for_status()
    assert [match["options"]["shots"] for match in server.guest.get("/api/matches").json()] == [
        9,
        1,
    ]
