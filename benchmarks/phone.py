"""The phone app in Chromium: its start, against bare Pyodide's, and a tap on a slow processor."""

import gzip
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from club import fill
from measure import best_times, report
from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from tools import phone_app

BARE = {
    "index.html": """<script>
      const worker = new Worker("worker.js", { type: "module" });
      worker.onmessage = () => (document.body.className = "ready");
    </script><body>bare""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("1"));""",
}
TAP = """() => new Promise((done) => {
  const [controls, start] = [document.querySelector(".controls"), performance.now()];
  new MutationObserver(() => requestAnimationFrame(() => done(performance.now() - start)))
    .observe(controls, { attributeFilter: ["data-revision"] });
  document.querySelector('[data-entry="5"]').click();
})"""
SPIN = """() => { const start = performance.now(); let sum = 0;
  for (let n = 0; n < 1e8; n++) sum += n % 7;
  return performance.now() - start + 0 * sum; }"""


class Quiet(SimpleHTTPRequestHandler):
    extensions_map = phone_app.TYPES

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def throttled(profile: Path) -> Iterator[None]:
    """Chromium's own throttling spares workers, so the whole browser is stopped again and again."""
    found = subprocess.run(["pgrep", "-f", f"dir={profile}"], capture_output=True)
    browser = os.getpgid(int(found.stdout.split()[0]))
    if child := os.fork():
        try:
            yield
        finally:
            os.kill(child, signal.SIGKILL)
            os.killpg(browser, signal.SIGCONT)
        return
    while True:
        for kind, seconds in ((signal.SIGSTOP, 0.003), (signal.SIGCONT, 0.001)):
            os.killpg(browser, kind)
            time.sleep(seconds)


def start(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_function("() => document.body?.matches('.ready')", polling=10)


def median_tap(page: Page) -> float:
    times = [(page.wait_for_timeout(300), page.evaluate(TAP))[1] for _ in range(13)]
    return float(statistics.median(times)) / 1000


def tap_times(page: Page, url: str, profile: Path) -> list[float]:
    """In a match of four: as it is, with the page throttled, and with all of the browser."""
    start(page, f"{url}/app/new/volle")
    page.get_by_label("New name").fill("Ann, Ben, Cy, Di")
    page.get_by_role("button", name="Start the match").click()
    page.locator(".controls").wait_for()
    page.wait_for_timeout(3000)
    times, devtools = [], page.context.new_cdp_session(page)
    for rate in (4, 1):
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        times.insert(0, median_tap(page))
    worker = page.workers[-1]
    unthrottled = min(worker.evaluate(SPIN) for _ in range(2))
    with throttled(profile):
        print(f"Python's thread is {worker.evaluate(SPIN) / unthrottled:.1f} times slower")
        return [*times, median_tap(page)]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, files = Path(name), phone_app.app_files(phone_app.compile_python())
        size = sum(len(gzip.compress(content, 6)) for content in files.values())
        print(f"the download: {size / 1e6:.2f} MB compressed; target at most 10")
        phone_app.write(files, folder / "app")
        for file, text in BARE.items():
            (phone_app.fetch_pyodide(folder) / file).write_text(text)
        fill(book := folder / "book.sqlite", 30)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, profile = f"http://127.0.0.1:{server.server_port}", folder / "profile"
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell")
        page = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium,
            args=["--no-proxy-server"],
            locale="en-US",
            viewport={"width": 390, "height": 760},
        ).new_page()
        page.set_default_timeout(120_000)
        starts = [partial(start, page, f"{url}/{path}/") for path in ("app", "package")]
        report("the start page, against Pyodide's bare start", *best_times(*starts), 1.4)
        empty = tap_times(page, url, profile)
        for how, seconds in zip(("not", "its page", "all"), empty, strict=True):
            report(f"a tap, {how} throttled, against 100 ms", seconds, 0.1, 1)

        start(page, f"{url}/app/backups")
        page.get_by_label("Choose a backup").set_input_files(book)
        for label in ("Replace the book", "Go ahead"):
            page.get_by_role("button", name=label).press("Enter")
        page.get_by_text("The backup is restored").wait_for()
        print(f"the book of 30 years has {book.stat().st_size / 1e6:.0f} MB")
        large = tap_times(page, url, profile)
        report("a tap with that book, against an empty one", large[-1], empty[-1], 2)
        report("the start page with that book, against the bare start", *best_times(*starts), 1.4)


if __name__ == "__main__":
    main()
