"""`check --csv` on a million lines, against a plain script that validates nothing."""

import csv
import sys
import tempfile
from functools import partial
from pathlib import Path

from measure import COMMAND, best_times, peak_megabytes, random_frames, report, textbook_score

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


def spoiled(row: list[object], number: int) -> list[object]:
    at = 2 + number % 10
    return [*row[:at], 11, *row[at + 1 :]]


def write_files(folder: str) -> None:
    titled, bare = [], []
    for number, game in enumerate(random_frames(100_000)):
        name, shots = f"Player {number % 500}", [pins for frame in game for pins in frame]
        cells = [[*game[frame], "", ""][shot] for frame, shot in PLACES]
        titled.append([name, f"2024-03-{number % 28 + 1:02}", *cells, textbook_score(shots)])
        bare.append([name, *shots])
    titles = ["name", "date", *(f"f{frame + 1}b{shot + 1}" for frame, shot in PLACES), "score"]
    files = {"titled": [titles, *titled * 10], "bare": bare * 10, "short": bare}
    # Every row is faulty but the first hundred, by which the file is recognised.
    files["good"] = [titles, *titled]
    files["mismatched"] = [
        titles,
        *titled[:100],
        *([*row[:-1], row[-1] + 1] for row in titled[100:]),
    ]
    files["illegal"] = [
        titles,
        *titled[:100],
        *(spoiled(row, n) for n, row in enumerate(titled[100:])),
    ]
    files["illegal-bare"] = [*bare[:100], *(spoiled(row, n) for n, row in enumerate(bare[100:]))]
    for name, rows in files.items():
        with Path(folder, f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        peak_megabytes(
            sys.executable, __file__, "write", folder
        )  # apart, as a child inherits our peak
        check = partial(peak_megabytes, *COMMAND, "check", "--csv")
        for name, layout in (("titled", "a column per shot"), ("bare", "a name and its shots")):
            path = f"{folder}/{name}.csv"
            plain = partial(peak_megabytes, sys.executable, __file__, "plain", path)
            times = best_times(partial(check, path), plain, rounds=3)
            report(f"check --csv, 1,000,000 lines, {layout}", *times, at_most=1)
        for faulty, good in (
            ("mismatched", "good"),
            ("illegal", "good"),
            ("illegal-bare", "short"),
        ):
            runs = (
                partial(check, f"{folder}/{faulty}.csv", status=1),
                partial(check, f"{folder}/{good}.csv"),
            )
            report(
                f"100,000 rows, {faulty}, against good ones",
                *best_times(*runs, rounds=3),
                at_most=15,
            )
        sizes = [check(f"{folder}/{name}.csv") for name in ("short", "bare")]
        print(f"peak memory: {sizes[0]} MB for 100,000 lines, {sizes[1]} MB for 1,000,000")


if __name__ == "__main__":
    if sys.argv[1:]:
        {"write": write_files, "plain": plain_script}[sys.argv[1]](sys.argv[2])
    else:
        main()
