"""`check --csv` on a million lines, against a plain script that validates nothing."""

import csv
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from measure import COMMAND, best_times, random_frames, report, textbook_score

PLACES = [(frame, shot) for frame in range(10) for shot in (0, 1)] + [(9, 2)]


def plain_script(path: str) -> None:
    writer = csv.writer(sys.stdout)
    with Path(path).open(newline="") as file:
        rows = csv.reader(file)
        if "titled" in path:
            next(rows)
            for row in rows:
                total = textbook_score([int(cell) for cell in row[2:23] if cell])
                writer.writerow((row[0], row[1], total, total == int(row[23])))
        else:
            for row in rows:
                writer.writerow((row[0], textbook_score([int(cell) for cell in row[1:]])))


def write_files(folder: str) -> None:
    titled, bare = [], []
    for number, game in enumerate(random_frames(100_000)):
        name, shots = f"Player {number % 500}", [pins for frame in game for pins in frame]
        cells = [[*game[frame], "", ""][shot] for frame, shot in PLACES]
        titled.append([name, f"2024-03-{number % 28 + 1:02}", *cells, textbook_score(shots)])
        bare.append([name, *shots])
    titles = ["name", "date", *(f"f{frame + 1}b{shot + 1}" for frame, shot in PLACES), "score"]
    for name, rows in (("titled", [titles, *titled * 10]), ("bare", bare * 10), ("short", bare)):
        with Path(folder, f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)


def run(*line: str) -> int:
    """The peak memory in megabytes."""
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, __file__, "write", folder)  # apart, as a child inherits our peak
        check = partial(run, *COMMAND, "check", "--csv")
        for name, layout in (("titled", "a column per shot"), ("bare", "a name and its shots")):
            path = f"{folder}/{name}.csv"
            plain = partial(run, sys.executable, __file__, "plain", path)
            times = best_times(partial(check, path), plain, rounds=3)
            report(f"check --csv, 1,000,000 lines, {layout}", *times, at_most=1)
        sizes = [check(f"{folder}/{name}.csv") for name in ("short", "bare")]
        print(f"peak memory: {sizes[0]} MB for 100,000 lines, {sizes[1]} MB for 1,000,000")


if __name__ == "__main__":
    if sys.argv[1:]:
        {"write": write_files, "plain": plain_script}[sys.argv[1]](sys.argv[2])
    else:
        main()
