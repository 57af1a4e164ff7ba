"""Whether a book of played matches stays quick and small as it grows."""

import csv
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from measure import COMMAND, best_times, peak_megabytes, report, served, textbook_score


def total_the_export(path: str) -> None:
    """The baseline of `stats`: it reads the same games from CSV, and only totals them."""
    pins = Counter()
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            shots = []
            for word in row["shots"].split():
                shots.append(10 if word == "X" else 10 - shots[-1] if word == "/" else int(word))
            pins[row["player"]] += textbook_score(shots)
    print(pins)


def fill_all(folder: str) -> None:
    from played import fill

    for games in (2_000, 30_000, 100_000):
        fill(Path(folder, f"{games}.sqlite"), games)


def main(folder: str) -> None:
    peak_megabytes(sys.executable, __file__, "fill", folder)  # apart, as a child inherits our peak
    small, medium, large = (Path(folder, f"{games}.sqlite") for games in (2_000, 30_000, 100_000))

    def run(book: Path, *words: object, typed: bytes = b"") -> int:
        return peak_megabytes(*COMMAND, *words, "--book", book, typed=typed)

    peaks = run(large, "book", "export", "--json"), run(large, "book", "list")
    print(f"JSON export of 100,000 games: {peaks[0]} MB against {peaks[1]} MB of book list")
    run(medium, "book", "export", export := Path(folder, "games.csv"))
    plain = partial(peak_megabytes, sys.executable, __file__, "total", export)
    report("stats, 30,000 games", *best_times(partial(run, medium, "stats"), plain), at_most=2)
    with served(medium) as load:
        report("/players, 30,000 games", *best_times(partial(load, "/players"), plain), at_most=2)
    plays = (partial(run, book, "play", "Player 1", typed=b"4") for book in (large, small))
    report("a one-shot play, 100,000 games against 2,000", *best_times(*plays), at_most=1.5)


if __name__ == "__main__":
    if sys.argv[1:]:
        {"fill": fill_all, "total": total_the_export}[sys.argv[1]](sys.argv[2])
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(temporary)
