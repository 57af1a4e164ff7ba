"""Kills a server and a terminal on one book again and again, while phones tap and pages load.

Usage: soak.py [KILLS]. It fails unless every acknowledged entry is in the book exactly once.
"""

import contextlib
import random
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from typing import Any

import httpx

PAGES = ("/players", "/export.csv", "/evening", "/board", "/history", "/api/matches", "/club")
SHOTS_A_MATCH = 60


class Soak:
    def __init__(self, book: Path) -> None:
        self.book, self.stop = book, threading.Event()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.acknowledged: dict[int, list[str]] = {}
        self.under_way: dict[int, str] = {}
        """An entry that a killed terminal may have stored without showing it."""
        self.counts: Counter[str] = Counter()

    @contextlib.contextmanager
    def killed(self, *line: str) -> Iterator["subprocess.Popen[str]"]:
        command = [
            sys.executable,
            "-m",
            "bowlgame",
            *line,
            "--book",
            str(self.book),
            "--lang",
            "en",
        ]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            try:
                yield process
            finally:
                process.kill()
                process.wait()
            self.counts[f"kills of {line[0]}"] += 1

    def kill_servers(self, kills: int) -> None:
        for _ in range(kills):
            with self.killed("serve", "--port", str(self.port), "--key", "soak") as server:
                assert server.stdout and server.stdout.readline(), "the server did not start"
                time.sleep(random.uniform(0.1, 0.5) * random.choice([1, 1, 1, 1, 4]))

    def kill_terminals(self, kills: int) -> None:
        for _ in range(kills):
            shots = [str(random.randrange(10)) for _ in range(1000)]
            with self.killed("play", "Tess", "--game", "kegeln", "--set", "target=1000") as play:
                assert play.stdin and play.stdout
                print(*shots, sep="\n", file=play.stdin, flush=True)
                shown = ""
                while "Up next" not in shown:
                    shown += (line := play.stdout.readline())
                    assert line, "the terminal did not start"
                time.sleep(random.random() * 0.05)
                play.kill()
                shown += play.stdout.read()
            match, done = int(re.findall(r"Match (\d+)", shown)[0]), shown.count("Up next") - 1
            self.acknowledged[match], self.under_way[match] = shots[:done], shots[done]
            time.sleep(random.random() * 0.6)

    def ask(self, client: httpx.Client, path: str, body: object = None) -> httpx.Response:
        """Until a server answers, as the pages do. No answer may be a refusal."""
        while True:
            with contextlib.suppress(httpx.TransportError):
                answer = client.request("POST" if body else "GET", path, json=body)
                assert answer.is_success, answer.text
                return answer
            time.sleep(0.02)

    def client(self) -> httpx.Client:
        key = {"Authorization": "Bearer soak"}
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", headers=key, trust_env=False)

    def tap(self, player: str) -> None:
        with self.client() as phone:

            def post(path: str, **body: object) -> Any:
                return self.ask(phone, path, body | {"request_id": str(uuid.uuid4())}).json()

            while not self.stop.is_set():
                options = {"shots": SHOTS_A_MATCH}
                match = post("/api/matches", game="volle", players=[player], options=options)["id"]
                shots = self.acknowledged[match] = []
                for revision in range(SHOTS_A_MATCH):
                    shot = str(random.randrange(10))
                    post(f"/api/matches/{match}/entries", entry=shot, revision=revision)
                    shots.append(shot)
                    time.sleep(random.random() * 0.02)

    def keep_accounts(self) -> None:
        """Payments of 1, 2, 3 … cents, and a league's and a tournament's score with them."""
        with self.client() as desk:
            season = {"name": "Soak", "format": "pins", "teams": "R\nAda\n\nB\nBo", "weeks": "1"}
            self.ask(desk, "/league/new", season | {"request_id": "season"})
            self.ask(desk, "/api/matches", {"players": ["Pat"], "request_id": "payer"})
            cup = {"entrants": "Tom", "request_id": "cup"}
            self.ask(desk, "/tournaments/new?template=handicap", cup)
            while not self.stop.wait(0.05):
                cents = self.counts["payments"] + 1
                payment = {"kind": "payment", "name": "Pat", "date": str(date.today())}
                amount = {"amount": f"{cents / 100:.2f}", "request_id": f"payment {cents}"}
                self.ask(desk, "/club/lines", payment | amount)
                cell = {"cell-0-0-0@R": str(cents % 300), "fixtures": {"R": ["R", "B"]}}
                self.ask(desk, "/league/1/week/1", cell | {"confirmed": True})
                score = {"set-pins-0-0-0-tom": str(cents % 300), "confirmed": True}
                self.ask(desk, "/tournaments/1/stage/1", score)
                self.counts.update(["payments", "league entries", "tournament scores"])

    def read_pages(self) -> None:
        with self.client() as screen:
            while not self.stop.wait(0.02):
                self.ask(screen, page := random.choice(PAGES))
                self.counts["whole-book pages" if page in PAGES[:2] else "other pages"] += 1

    def verify(self) -> None:
        with contextlib.closing(sqlite3.connect(self.book)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            matches = db.execute("SELECT id FROM matches WHERE game != 'tenpin'")
            assert {match for (match,) in matches} == set(self.acknowledged)
            sent = range(1, self.counts["payments"] + 1)
            assert db.execute("SELECT cents FROM lines").fetchall() == [(n,) for n in sent]
            cells = db.execute(
                "SELECT json_extract(content, '$.lineups[0].rows[0].marks[0]')"
                " FROM season_versions WHERE week ORDER BY id"
            )
            assert cells.fetchall() == [(n % 300,) for n in sent]
            scores = db.execute("SELECT pins, history FROM entrant_scores").fetchall()
            assert [(pins, len(own.split())) for pins, own in scores] == [
                (len(sent) % 300, len(sent))
            ]
            for match, shots in self.acknowledged.items():
                sql = "SELECT text FROM entries WHERE match = ? ORDER BY revision"
                stored = [text for (text,) in db.execute(sql, [match])]
                assert stored in (shots, [*shots, self.under_way.get(match)]), f"match {match}"
                self.counts["acknowledged entries"] += len(shots)


def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(6) as threads:
        soak = Soak(Path(folder, "book.sqlite"))
        users = [threads.submit(soak.tap, name) for name in ("Ann", "Ben")]
        users += [threads.submit(soak.read_pages) for _ in range(2)]
        users.append(threads.submit(soak.keep_accounts))
        terminals = threads.submit(soak.kill_terminals, kills // 2)
        try:
            soak.kill_servers(kills - kills // 2)
        finally:
            with soak.killed("serve", "--port", str(soak.port), "--key", "soak"):
                terminals.exception()
                soak.stop.set()
                for each in (*users, terminals):
                    each.result()
        soak.verify()
    print(*(f"{count:,} {what}" for what, count in sorted(soak.counts.items())), sep="\n")
    print("Every acknowledged entry is in the book, once.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
