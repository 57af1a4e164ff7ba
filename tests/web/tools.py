"""Tapping and looking, as a scorer does."""

import time
from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import Route, expect

PATIENCE = 20
expect.set_options(timeout=PATIENCE * 1000)

TEAMS = "Reds\nAda = 200\nBo = 100\n\nBlues\nAda = 150\nDi = 150"
STILL_LOADING = """document.readyState === "loading"
    || [...document.querySelectorAll("link[rel=stylesheet]")].some((link) => !link.sheet)"""


def tap(phone, *entries):
    for entry in entries:
        revision = int(phone.locator(".controls").get_attribute("data-revision"))
        # Not a click: two of those in one place and so quickly would be a double tap.
        phone.locator(f'main:not(.sending) button[data-entry="{entry}"]:visible').dispatch_event(
            "click"
        )
        expect(phone.locator(".controls")).to_have_attribute("data-revision", str(revision + 1))
    expect(phone.locator("main.sending")).to_have_count(0)


def ranking(page):
    return expect(page.locator(".ranking").first.locator("li"))


def set_up(phone, game, *new_players):
    if not phone.url.endswith("/games"):
        phone.goto(urljoin(phone.url, "/games"))
    follow(phone, game)
    for name in new_players:
        phone.get_by_label("New name").fill(name)
        phone.get_by_label("New name").press("Enter")


def scorer(screen, server, *entries, **setup):
    match = server.enter(server.new_match(**setup), *entries)
    phone = screen(f"/?key={server.key}")
    phone.goto(f"{server.url}/matches/{match['id']}/score")
    return phone


def revision(server, match=1):
    return server.guest.get(f"/api/matches/{match}").json()["revision"]


def marks(server, seat=0):
    frames = server.guest.get("/api/matches/1").json()["sheets"][seat]["frames"]
    return " | ".join(" ".join(frame["marks"]) for frame in frames)


def double_tap(page, locator, pause=150):
    """Both taps at one place, whatever is there by the second."""
    locator.hover()
    box = locator.bounding_box()
    for wait in (pause, 900):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)


def wait_until(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


@contextmanager
def holding(page, pattern, answer=Route.continue_):
    """The next such request gets its answer only afterwards."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    yield
    wait_until(page, lambda: held)
    answer(held[0])


@contextmanager
def before_the_script(phone, url):
    """The page as a slow network leaves it: all there but its script."""
    with holding(phone, "**/main.js"):
        with phone.expect_request("**/main.js"):
            phone.goto(url, wait_until="commit")
        wait_until(phone, lambda: not phone.evaluate(STILL_LOADING))
        phone.evaluate("document.adoptedStyleSheets = []")  # see HIDDEN_UNTIL_LOADED
        yield


def at_rest(page):
    """All is saved, and the page that follows is there."""
    page.wait_for_function("() => pending.hidden && document.documentElement.ariaBusy !== 'true'")


def press(page, name, role="button", **more):
    """By the keyboard, as a test is quicker than any double tap."""
    page.get_by_role(role, name=name, **more).first.press("Enter")
    at_rest(page)


def follow(page, name, **more):
    press(page, name, "link", **more)


def unfold(page, title):
    page.locator("summary", has_text=title).first.press("Enter")


def problem(page):
    return expect(page.locator(".notice.bad").last)


def correct(phone, shot):
    phone.locator(".all [data-fix] .mark").nth(shot).click()
    return phone.locator("#fix")


def save(phone):
    phone.locator("#fix [data-save]").click()


def new_season(server, query="", **fields):
    body = {"name": "Winter", "format": "four-point", "teams": TEAMS, "weeks": "2"} | fields
    server.scorer.post(f"/league/new{query}", json=body).raise_for_status()


def agree(page, question):
    """It answers yes, once it has been asked that."""
    expect(page.locator("#question")).to_contain_text(question)
    page.locator("#question .primary").press("Enter")
    at_rest(page)


def press_and_agree(page, name, question):
    page.get_by_role("button", name=name).first.press("Enter")
    agree(page, question)
