"""WebKit, the engine of every browser on an iPhone, scores a match."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

WIDTH, HEIGHT = 390, 760  # the browser's toolbar makes it some 450 wide
PATIENCE = 20
REDRAWN_OR_COVERED = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)


def mini_browser():
    """It is on no PATH, and each distribution has its own place for it."""
    places = ("lib*/webkit*gtk-*/MiniBrowser", "lib/*/webkit*gtk-*/MiniBrowser")
    return next((str(path) for place in places for path in Path("/usr").glob(place)), None)


@contextmanager
def virtual_display():
    line = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield ":" + (xvfb.stdout.readline().strip() or pytest.fail("Xvfb did not start"))
        finally:
            xvfb.terminate()


@pytest.fixture
def phone(server, tmp_path, monkeypatch):
    driver, browser = shutil.which("WebKitWebDriver"), mini_browser()
    if not (driver and browser and shutil.which("Xvfb")):
        missing = "NO WEBKIT TEST: install WebKitWebDriver and Xvfb (webkit2gtk-driver, xvfb)"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = browser
    options.add_argument("--automation")
    with virtual_display() as display:
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        settings |= {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CACHE", "CONFIG", "DATA")}
        service = webdriver.WebKitGTKService(driver, env=os.environ | settings)
        with webdriver.WebKitGTK(options, service) as window:
            window.set_window_size(WIDTH, HEIGHT)
            yield Phone(window)


class Phone:
    def __init__(self, window):
        self.window = window

    def until(self, what, condition):
        wait = WebDriverWait(self.window, PATIENCE, 0.05, REDRAWN_OR_COVERED)
        wait.until(lambda _: condition(), what)

    def shown(self, selector):
        found = self.window.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in found if element.is_displayed()]

    def revision(self):
        script = "return +document.querySelector('.controls[data-revision]').dataset.revision"
        return self.window.execute_script(script)

    def press(self, selector, has_worked):
        """A quick second tap in one place is a double tap, so it is repeated, as a scorer would."""
        pressed = 0

        def attempt():
            nonlocal pressed
            # Found first: if an earlier tap works meanwhile, these are stale and take no second.
            keys = self.shown(f"{selector}:not(:disabled)")
            if has_worked():
                return True
            if keys and time.monotonic() > pressed + 1:
                keys[0].click()
                pressed = time.monotonic()
            return False

        self.until(f"{selector} does nothing", attempt)

    def enter(self, selector):
        before = self.revision()
        self.press(selector, lambda: self.revision() > before)

    def tap(self, entries):
        for entry in entries.split():
            self.enter(key(entry))


def key(entry):
    return f'button[data-entry="{entry}"]'


# Selenium warns of a call that it makes itself.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_a_match_with_a_correction_and_an_outage(server, phone):
    def stored():
        match = server.guest.get("/api/matches/1").json()
        return {side["name"]: side["score"] for side in match["standings"]}, match["over"]

    def draft():
        return [save.get_attribute("data-save") for save in phone.shown("#fix [data-save]")]

    server.new_match()
    home = f"http://127.0.0.1:{server.port}"
    phone.window.get(f"{home}/?key={server.key}")
    phone.window.get(f"{home}/matches/1/score")
    phone.window.execute_script(
        "window.problems = [];"
        "for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])"
        "  addEventListener(kind, (e) => problems.push(`${kind} ${e.message ?? e.reason}`));"
    )
    assert phone.window.execute_script("return innerWidth") < 480

    phone.tap("6 2  X  X  3 undo X")
    assert stored() == ({"Ann": 18, "Ben": 30}, False)

    phone.press(".all [data-fix] .mark", draft)
    before = draft()
    phone.press('#fix [data-pick="7"]', lambda: draft() != before)
    phone.enter("#fix [data-save]")
    assert stored() == ({"Ann": 19, "Ben": 30}, False)

    revision = phone.revision()
    server.stop(signal.SIGKILL)
    phone.until("the outage goes unnoticed", lambda: phone.shown("#offline"))
    phone.press(key("9"), lambda: phone.shown("#pending.stuck"))
    assert phone.revision() == revision
    server.start()
    phone.until("the waiting tap is lost", lambda: phone.revision() == revision + 1)
    phone.until("the page stays offline", lambda: not phone.shown("#offline, #pending"))

    phone.tap("/ X" + "  X X" * 6 + "  X 8 1  X X X")
    assert stored() == ({"Ann": 9 + 20 + 20 + 5 * 30 + 28 + 19, "Ben": 300}, True)
    assert phone.window.execute_script("return problems") == []
