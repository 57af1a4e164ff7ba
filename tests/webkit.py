"""WebKit, the engine of every browser on an iPhone."""

import os
import shutil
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


@contextmanager
def webkit_phone(tmp_path, monkeypatch):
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
