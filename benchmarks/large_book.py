"""Whether taps wait for work on the whole of a book with 100,000 played games."""

import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from measure import COMMAND, report
from played import fill


def taps_during(phone: httpx.Client, work: Callable[[], object]) -> list[float]:
    delays: list[float] = []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(work)
        while not running.done():
            match = phone.post("/api/matches", json={"players": ["E"]}).json()["id"]
            for revision in range(20):
                time.sleep(0.02)
                start, body = time.perf_counter(), {"entry": 1, "revision": revision}
                phone.post(f"/api/matches/{match}/entries", json=body).raise_for_status()
                delays.append(time.perf_counter() - start)
        running.result()
    return delays


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = str(fill(Path(folder, "book.sqlite"), 100_000))
        line = [*COMMAND, "serve", "--port", "0", "--key", "key", "--book", book]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            url, key = re.search(r"http://[\d.:]+", server.stdout.readline())[0], "Bearer key"
            phone = httpx.Client(base_url=url, headers={"Authorization": key}, trust_env=False)

            def command(*words: str) -> object:
                return subprocess.run([*COMMAND, *words, "--book", book], capture_output=True)

            works = {
                "/players": lambda: phone.get("/players", timeout=300).raise_for_status(),
                "stats": lambda: command("stats"),
                "a backup": lambda: command("book", "backup", folder),
            }
            try:
                quiet = statistics.quantiles(taps_during(phone, lambda: time.sleep(10)), n=20)[-1]
                for name, work in works.items():
                    delays = taps_during(phone, work)
                    busy = statistics.quantiles(delays, n=20)[-1]
                    report(f"a tap during {name}, 95th percentile", busy, quiet, at_most=5)
                    print(f"  the slowest of {len(delays)}: {max(delays) * 1000:.0f} ms")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
