"""The built app on a static host, and a phone whose browser can be killed and started again."""

import fcntl
import os
import pickle
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import Error

from tools import phone_app

ROOT = "/some/where"
PATIENCE = 20_000


@pytest.fixture(scope="session")
def python(tmp_path_factory):
    """Compiled once for all workers."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("NO PHONE TESTS: install npm")
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "phone-python"
    with shared.open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not shared.stat().st_size:
            pickle.dump(phone_app.compile_python(), file)
        file.seek(0)
        return pickle.load(file)


class Host(ThreadingHTTPServer):
    """It knows few types, sets no other header, and can be switched off."""

    def __init__(self, files):
        host, self.files, self.is_on = self, files, True

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                name = self.path.removeprefix(f"{ROOT}/") or "index.html"
                if not host.is_on:
                    return
                self.send_response(200 if name in host.files else 404)
                if name.endswith((".html", ".js", ".css", ".svg")):
                    self.send_header("Content-Type", phone_app.TYPES["." + name.split(".")[-1]])
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.write(host.files.get(name, b""))

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{ROOT}"


@pytest.fixture
def host(python):
    with Host(phone_app.app_files(python)) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


class Phone:
    def __init__(self, launch, profile, host):
        self._launch, self._profile, self.host = launch, profile, host
        self.browser, self.problems = None, []

    def open(self, path="/", is_awaited=True):
        """Another window."""
        if not self.browser:
            self.browser = self._launch(self._profile)
            self.browser.set_default_timeout(PATIENCE)
            self.browser.on("weberror", lambda error: self.problems.append(error.error))
            self.browser.on("console", self._note)
            self.browser.on("request", self._note_host)
        page = self.browser.new_page()
        page.goto(self.host.url + path)
        if is_awaited:
            page.locator("body.ready, body.board, #splash button:visible").wait_for()
            assert not page.locator("#splash").count(), page.inner_text("body")
        return page

    def _note(self, line):
        if line.type == "error" and "Failed to load resource" not in line.text:
            self.problems.append(line.text)

    def _note_host(self, request):
        if not request.url.startswith((self.host.url, "blob:")):
            self.problems.append(request.url)

    def kill(self):
        """The browser and all its processes, with no time to tidy up."""
        found = subprocess.run(["pgrep", "-f", f"dir={self._profile}"], capture_output=True)
        for group in {os.getpgid(int(process)) for process in found.stdout.split()}:
            os.killpg(group, signal.SIGKILL)
        self.close()

    def close(self):
        with suppress(Error):
            self.browser and self.browser.close()
        self.browser = None


@pytest.fixture
def phone(playwright, chromium, host, tmp_path):
    def launch(profile):
        size = {"width": 390, "height": 760}
        return playwright.chromium.launch_persistent_context(
            profile, viewport=size, locale="en-US", **chromium
        )

    own = Phone(launch, tmp_path / "profile", host)
    yield own
    own.close()
    assert not own.problems, "\n".join(map(str, own.problems))
