"""Twelve long names on the TV, a phone and paper; and the old browsers of TVs."""

import random
import re
from pathlib import Path

import esprima
import pytest
from playwright.sync_api import expect

import bowlgame
from bowlgame import Match
from tests.support import LONG_NAMES, play_randomly

STATIC = Path(bowlgame.__file__).parent / "web" / "static"
TEAMS = {"Rote Teufel": LONG_NAMES[:6], "Blaue Blitze": LONG_NAMES[6:]}
CUT_OFF = """[...document.querySelectorAll("bdi")].filter((name) => {
  const text = document.createRange();
  text.selectNodeContents(name);
  const own = text.getBoundingClientRect();
  const room = name.closest("th, li, figure, h1, h3, p, a, article").getBoundingClientRect();
  return own.width && (own.right > room.right + 1 || own.left < room.left - 1);
}).map((name) => name.textContent)"""
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll("body *")]
  .filter((each) => each.offsetWidth > 1 && [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""

pytestmark = pytest.mark.slow


def play(cli, game, entries=10**9):
    teams = TEAMS if game in ("tannenbaum", "classic") else {}
    options = {"shots_per_half": 2} if game == "classic" else {}
    shots = play_randomly(
        Match(LONG_NAMES, game, teams=teams, **options), random.Random(1), entries
    )
    flags = [f"--team={team}={','.join(members)}" for team, members in teams.items()]
    flags += [f"--set={name}={value}" for name, value in options.items()]
    return cli("play", *LONG_NAMES, "--game", game, "--json", *flags, stdin="\n".join(shots)).json[
        "id"
    ]


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720)])
def test_twelve_long_names_fit_the_tv(screen, server, cli, size):
    tv = screen("/board", *size, locale="de")
    for game in ("tenpin", "five-pin", "classic", "kleine-hausnummer", "sargkegeln", "tannenbaum"):
        expect(tv.locator(".stage")).to_have_attribute("data-match", str(play(cli, game, 50)))
        for row in tv.locator(".field tbody tr, .field figure, .ranking li").all():
            expect(row).to_be_in_viewport(ratio=0.95)
        shown = " ".join(tv.locator(".field").inner_text().split())
        assert [name for name in LONG_NAMES if name not in shown] == [] == tv.evaluate(CUT_OFF)
        assert tv.evaluate(SMALLEST_TYPE) >= size[1] / 56, game
        assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_hunt_the_last_shot_and_the_player_who_is_up(screen, server):
    tv, phone = screen("/board", 1280, 720), screen("/board")
    server.enter(server.new_match("fuchsjagd", LONG_NAMES), "4", "3", "5")
    expect(tv.locator(".newest")).to_contain_text("Hans-Joachim Meier: 5")
    fox, hunters = (track.bounding_box() for track in tv.locator(".track .way").all())
    assert (fox["x"], fox["width"]) == pytest.approx((hunters["x"], hunters["width"]), abs=1)
    match = server.enter(server.new_match("volle", ["Ann"], options={"shots": 30}), *"1" * 20)
    match = server.enter(match, "join Ben", "7")
    expect(tv.locator("tr.up .mark").first).to_have_text("7")
    expect(phone.locator(".newest")).to_contain_text("Ben: 7")
    server.enter(server.new_match("classic", options={"shots_per_half": 1}), "7", "5")
    expect(tv.locator(".sums").first.locator(".mark")).to_have_text(["7", "5", "0", "12"])


def test_a_match_of_twelve_prints_on_one_sheet(screen, server, cli):
    page = screen("/", 1280, 720, "de")
    for game in ("tenpin", "drei-und-weniger", "abraeumen", "tannenbaum", "sargkegeln"):
        page.goto(f"{server.url}/matches/{play(cli, game)}")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1, game


def test_the_board_keeps_to_what_old_tvs_know(server):
    page = server.guest.get("/board").text
    scripts = re.findall(r'src="/assets/\w+/(\w+\.js)"', page)
    for name in scripts:  # it grows by what is imported
        source = (STATIC / name).read_text()
        esprima.parseModule(source)  # which knows ES2017, and of later syntax only the spread below
        assert not re.search(r"\{ \.\.\.|replaceChildren|fromEntries|flatMap", source), name
        scripts += re.findall(r'from "\./(.*)"', source)
    assert "live.js" in scripts
    styles = re.findall(r'href="/assets/\w+/(\w+\.css)"', page)
    assert "board.css" in styles
    for name in styles:
        for rule in re.findall(
            r"\{([^{}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", (STATIC / name).read_text())
        ):
            assert not re.search(r"(^|\s)(gap|inset|\w+-(block|inline)):|[sdl]vh", rule), rule
            for found in re.finditer(r"([\w-]+): [^;]*\b(min|max|clamp)\(", rule):
                assert f"{found[1]}:" in rule[: found.start()], rule


def test_a_tv_that_is_offline_still_shows_who_is_up_and_asks_to_stay_awake(screen, server):
    server.new_match()
    tv = screen("/", 1280, 720)
    tv.add_init_script(
        "navigator.wakeLock = { request: async () => (window.locks = -~window.locks) }"
    )
    tv.goto(server.url + "/board")
    tv.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert tv.evaluate("locks") == 2
    server.stop()
    expect(tv.locator("#offline")).to_be_visible()
    banner, stage = (tv.locator(part).bounding_box() for part in ("#offline", ".field"))
    assert banner["y"] >= stage["y"] + stage["height"] - 1


def test_without_scripts_the_board_reloads(browser, server):
    with browser.new_context(java_script_enabled=False) as tv:
        board = tv.new_page()
        board.goto(server.url + "/board")
        server.new_match()
        expect(board.locator(".call")).to_contain_text("Ann")
