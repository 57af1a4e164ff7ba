"""Every page and every game's picture: readable, within reach, and whole."""

import os
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bowlgame import Match
from bowlgame.rules.catalogue import CATALOGUE
from tests.support import LONG_NAMES, play_randomly
from tests.web.busy_book import PAGES, TEAMS, fill

FAULTS = Path(__file__).with_name("looks.js").read_text().rstrip(";\n")
PHONE, TV = {"inBox": 12, "target": 44}, {"inBox": 14, "target": 0}
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .map((each) => `${each.id}: ${each.nodes[0].html}`)"""
IN_ALL_COLOURS = ("/", "/club", "/club/cash", "/matches/9/score", "/board")
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
PAIRS = {f"Team {at + 1}": LONG_NAMES[2 * at : 2 * at + 2] for at in range(6)}
WITH_PICTURES = [name for name, game in CATALOGUE.items() if game.rules.is_table]
WITH_PICTURES += ["bingo", "bilderkegeln", "sechstagerennen"]

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("locale", "theme"), [("de-DE", "light"), ("en-US", "dark")])
def test_every_page_on_a_small_phone(screen, server, locale, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is missing: npm install")
    phone, found = screen(f"/?key={server.key}", 360, 740, locale), {}
    phone.emulate_media(color_scheme=theme)
    fill(server.scorer)
    for path in ("", *PAGES):
        if path:  # the first is a new book's question
            phone.goto(server.url + path)
        phone.evaluate(UNFOLD)
        found[path] = phone.evaluate(FAULTS, PHONE)
        if theme == "light" or path in IN_ALL_COLOURS:
            phone.evaluate(AXE.read_text())
            found[path] += phone.evaluate(SERIOUS)
    assert {path: faults for path, faults in found.items() if faults} == {}


@pytest.mark.parametrize("teams", [{}, PAIRS, TEAMS], ids=["alone", "pairs", "teams"])
def test_every_games_picture(screen, server, teams):
    tv, watcher = screen("/board", 1280, 720, "de"), screen("/board", 360, 740, "de")
    phone, found = screen(f"/?key={server.key}", 390, 720, "de"), {}
    for game in WITH_PICTURES:
        rules = CATALOGUE[game].rules
        own = {} if rules.one_against_all else teams
        if rules.two_sides_only and len(own) > 2:
            own = dict(list(own.items())[:2])
        players = [name for team in own.values() for name in team] or LONG_NAMES
        players = (
            players[:2] if rules.two_sides_only and not (own or rules.one_against_all) else players
        )
        entries = play_randomly(Match(players, game, teams=own), random.Random(1), 3)
        match = server.enter(server.new_match(game, players, teams=own), *entries)
        phone.goto(f"{server.url}/matches/{match['id']}/score")
        for name, page, limits in (
            ("tv", tv, TV),
            ("watcher", watcher, PHONE),
            ("scorer", phone, PHONE),
        ):
            shown = f'[data-match="{match["id"]}"][data-revision="{match["revision"]}"]'
            expect(page.locator(shown)).to_be_visible()
            found[game, name] = page.evaluate(FAULTS, limits)
    assert {place: faults for place, faults in found.items() if faults} == {}
