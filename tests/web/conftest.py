import re
import signal
import uuid

import httpx
import pytest

from tests.forked import Forked
from tests.support import CLUB_HOST

# A browser shows no page before its styles have come, but Playwright would type into it.
HIDDEN_UNTIL_LOADED = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("body { visibility: hidden }");
addEventListener("load", () => (document.adoptedStyleSheets = []));
"""


class Server:
    key = "top-secret"

    def __init__(self):
        self.port, self.output = 0, ""

    def start(self, *flags):
        self.command = Forked("serve", "--port", str(self.port), *flags)
        self.greeting = self.command.read_through("Ctrl-C")
        self.port = int(re.search(r":(\d+)/board", self.greeting)[1])
        self.url = f"http://{CLUB_HOST}:{self.port}"
        address = {"base_url": f"http://127.0.0.1:{self.port}", "trust_env": False, "timeout": 30}
        address["verify"] = False  # there is no TLS, and loading the certificates takes long
        self.guest = httpx.Client(**address)
        self.scorer = httpx.Client(**address, headers={"Authorization": f"Bearer {self.key}"})
        self.guest.get("/api/matches")

    def stop(self, how=signal.SIGINT):
        code, output = self.command.stop(how)
        self.output += output
        self.guest.close()
        self.scorer.close()
        return code

    def new_match(self, game="tenpin", players=("Ann", "Ben"), **more):
        answer = self.scorer.post("/api/matches", json={"game": game, "players": players, **more})
        assert answer.status_code == 201, answer.text
        return answer.json()

    def enter(self, match, *entries):
        for entry in entries:
            body = {"entry": entry, "revision": match["revision"], "request_id": str(uuid.uuid4())}
            answer = self.scorer.post(f"/api/matches/{match['id']}/entries", json=body)
            assert answer.status_code == 200, answer.text
            match = answer.json()
        return match


@pytest.fixture
def server(book_path):
    running = Server()
    running.start("--key", running.key)
    yield running
    if running.command.process.is_alive():
        running.stop()
    assert running.output == "", "the server logged something"


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    return playwright.chromium.launch(**chromium)


@pytest.fixture
def screen(browser, server):
    """Opens a page on a device of its own. A script error or a blocked resource fails the test."""
    contexts, problems = [], []

    def open_page(path, width=390, height=760, locale="en"):
        contexts.append(
            browser.new_context(viewport={"width": width, "height": height}, locale=locale)
        )
        page = contexts[-1].new_page()
        page.add_init_script(HIDDEN_UNTIL_LOADED)
        page.on("pageerror", problems.append)
        page.on(
            "console", lambda line: "Security Policy" in line.text and problems.append(line.text)
        )
        page.goto(server.url + path)
        assert page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
