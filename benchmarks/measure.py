"""What the benchmarks share: games to score, the baseline scorer, and timing."""

import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "bowlgame"]


def textbook_score(shots: list[int]) -> int:
    """The usual look-ahead loop. It validates nothing."""
    total = at = 0
    for _ in range(10):
        if shots[at] == 10:
            total += 10 + shots[at + 1] + shots[at + 2]
            at += 1
        elif shots[at] + shots[at + 1] == 10:
            total += 10 + shots[at + 2]
            at += 2
        else:
            total += shots[at] + shots[at + 1]
            at += 2
    return total


def random_frames(count: int) -> list[list[list[int]]]:
    """Seeded games as a fair league bowler throws them, frame by frame."""
    rng = random.Random(1)

    def shot(standing: int) -> int:
        return max(0, standing - int(rng.expovariate(0.45 if standing == 10 else 0.8)))

    games = []
    for _ in range(count):
        frames = [[shot(10)] for _ in range(10)]
        for frame in frames:
            if frame[0] < 10:
                frame.append(shot(10 - frame[0]))
        last = frames[-1]
        if sum(last) == 10:
            last.append(shot(10))
        if len(last) == 2 and last[0] == 10:
            last.append(shot(10 - last[1] % 10))
        games.append(frames)
    return games


def random_games(count: int) -> list[list[int]]:
    return [[pins for frame in game for pins in frame] for game in random_frames(count)]


def best_times(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """The fastest run of each, taken in turns so that all meet the same load."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def peak_megabytes(*line: object, typed: bytes = b"", status: int = 0) -> int:
    """Runs a command."""
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(list(map(str, line)), stdin=subprocess.PIPE, **quiet)
    with process.stdin:
        process.stdin.write(typed)
    _, ending, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ending) == status, line
    return usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


@contextmanager
def served(book: Path) -> Iterator[Callable[[str], object]]:
    """A server of its own, and a function that loads one of its pages with the key."""
    import httpx  # here, so that no baseline pays for it

    line = [*COMMAND, "serve", "--port", "0", "--key", "key", "--book", str(book)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        port = next(found[1] for text in server.stdout if (found := re.search(r":(\d+)/", text)))
        address = {"base_url": f"http://127.0.0.1:{port}", "trust_env": False, "timeout": 600}
        try:
            with httpx.Client(**address, headers={"Authorization": "Bearer key"}) as client:
                yield lambda page: client.get(page).raise_for_status()
        finally:
            server.terminate()
            server.communicate()


def report(name: str, ours: float, baseline: float, at_most: float) -> None:
    ratio = ours / baseline
    size = f"{1 / ratio:.1f}x faster" if at_most < 1 else f"{ratio:.2f}x"
    target = f"at least {1 / at_most:g}x" if at_most < 1 else f"at most {at_most:g}x"
    verdict = "met" if ratio <= at_most else "MISSED"
    times = f"{ours * 1000:.1f} ms against {baseline * 1000:.1f} ms"
    print(f"{name}: {size} ({times}); target {target}: {verdict}", flush=True)
