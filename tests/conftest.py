import io
import json
import os
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from bowlgame.book.storage import store
from bowlgame.cli.main import main
from tests.support import CLUB_HOST

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as the browser tests often wait."""
    return min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count(), 7) + 1


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slowest browser tests")


def pytest_collection_modifyitems(config, items):
    """The longest first, so that no worker is left alone with them at the end."""
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    items.sort(key=lambda item: item.path.name not in ("test_phone_app.py", "test_looks.py"))


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def warnings(self):
        """Standard error without the line that says how a file was read."""
        return "".join(line for line in self.err.splitlines(True) if " read as " not in line)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def book_path(tmp_path, monkeypatch):
    """No test sees the developer's own scorebook or language."""
    path = tmp_path / "book.sqlite"
    monkeypatch.setenv("BOWLGAME_BOOK", str(path))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    return path


@pytest.fixture(autouse=True)
def without_syncs(request, monkeypatch):
    """In this process they only take time."""
    if request.path.name != "test_durability.py":
        monkeypatch.setattr(store, "_SETTINGS", (*store._SETTINGS, "synchronous = OFF"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process. One text is split at its spaces."""

    def run(*args, stdin=""):
        words = args[0].split() if len(args) == 1 else list(map(str, args))
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        with pytest.raises(SystemExit) as stop:
            main(words)
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def chromium():
    """How it is launched."""
    installed = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    path = os.environ.get("CHROMIUM") or next(filter(None, installed), None)
    if not path:
        missing = "NO BROWSER TESTS: install Chromium, or name it in CHROMIUM"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    flags = [
        f"--host-resolver-rules=MAP {CLUB_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
    ]
    return {"executable_path": path, "args": flags}


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running
