"""Whether taps and payments wait for long work on a club of 30 years or on a large league."""

import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import pairwise
from pathlib import Path

import httpx
from club import fill
from large_book import taps_during
from measure import COMMAND, report

from bowlgame.limits import MOST_TEAMS, MOST_WEEKS


@contextmanager
def scorer(book: Path) -> Iterator[httpx.Client]:
    line = [*COMMAND, "serve", "--port", "0", "--key", "key", "--book", book]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        url, key = re.search(r"http://[\d.:]+", server.stdout.readline())[0], "Bearer key"
        try:
            yield httpx.Client(
                base_url=url, headers={"Authorization": key}, trust_env=False, timeout=300
            )
        finally:
            server.terminate()


def season(name: str, teams: int, weeks: int) -> dict[str, str]:
    rosters = "\n\n".join(f"T{n}\nA{n}\nB{n}\nC{n}" for n in range(teams))
    return {"name": name, "format": "four-point", "teams": rosters, "weeks": str(weeks)}


def payment_time(phone: httpx.Client) -> float:
    body = {"kind": "payment", "name": "Member 1", "date": str(date.today()), "amount": "1"}
    times = []
    for _ in range(60):
        start = time.perf_counter()
        phone.post("/club/lines", json=body).raise_for_status()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def rename_often(phone: httpx.Client) -> None:
    """One is over too soon for a percentile."""
    names = ["Member 2", *(f"Member 2 {n}" for n in range(200)), "Two"]
    for old, new in pairwise(names):
        phone.post("/club/rename", json={"old": old, "new": new}).raise_for_status()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        fill(book := Path(folder, "book.sqlite"), 30)
        with scorer(book) as phone:

            def post(path: str, body: object, then: str) -> Callable[[], object]:
                return lambda: (
                    phone.post(path, json=body).raise_for_status(),
                    phone.get(then).raise_for_status(),
                )

            phone.post("/club/setup", json={"joining": "Twin", "date": "2000-01-01"})
            phone.get("/club").raise_for_status()
            works = {
                "renames": lambda: rename_often(phone),
                "a merge of two members": post(
                    "/club/rename", {"old": "Twin", "new": "Two"}, "/club"
                ),
                "the largest season's creation": post(
                    "/league/new", season("Large", MOST_TEAMS, MOST_WEEKS), "/league/1/week/1"
                ),
            }
            time.sleep(20)  # for the sums of past years
            quiet = taps_during(phone, lambda: time.sleep(10))
            for name, work in works.items():
                start, delays = time.perf_counter(), taps_during(phone, work)
                times = (statistics.quantiles(each, n=20)[-1] for each in (delays, quiet))
                report(f"a tap during {name}, 95th percentile", *times, at_most=5)
                seconds, slowest = time.perf_counter() - start, max(delays) * 1000
                print(f"  the slowest of {len(delays)} in {seconds:.0f} s: {slowest:.0f} ms")
            alone = payment_time(phone)
            with phone.stream("GET", "/league/1/tv?part=stream") as tv:
                next(tv.iter_lines())
                report(
                    "a payment while a league's TV is on", payment_time(phone), alone, at_most=1.5
                )


if __name__ == "__main__":
    main()
