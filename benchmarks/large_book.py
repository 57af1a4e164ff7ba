"""Whether taps wait for work on the whole of a book with 100,000 played games."""

import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
from measure import COMMAND, report

MATCHES = 25_000
OF_A_MATCH = {"items": "id", "matches": "id", "games": "item"} | dict.fromkeys(
    ("entries", "sides", "match_players"), "match"
)


def fill(book: str) -> None:
    """Plays one match of four, and copies it."""
    line = [*COMMAND, "play", *"ABCD", "--json", "--book", book]
    subprocess.run(line, input=b"7\n2\n" * 40, check=True, capture_output=True)
    numbers = f"WITH RECURSIVE c(n) AS (SELECT 2 UNION SELECT n + 1 FROM c WHERE n < {MATCHES})"
    with closing(sqlite3.connect(book)) as db, db:
        for table, owner in OF_A_MATCH.items():
            changed = {"id": "NULL", "uid": "n", owner: "n"}
            names = (row[1] for row in db.execute(f"PRAGMA table_info({table})").fetchall())
            values = ", ".join(changed.get(name, name) for name in names)
            db.execute(
                f"{numbers} INSERT INTO {table} SELECT {values}"
                f" FROM c CROSS JOIN {table} WHERE {owner} = 1"
            )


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
        fill(book := f"{folder}/book.sqlite")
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
