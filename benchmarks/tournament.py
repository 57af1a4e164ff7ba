"""A tournament of 2,000 against one of 200: from its file, and the fold alone."""

import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from measure import COMMAND, best_times, report

from bowlgame.app.event_files import EventFiles
from bowlgame.app.tournaments.files import read_rows, with_rows
from bowlgame.files.findings import Reading
from bowlgame.rules.choose import read_toml
from bowlgame.tournament.event import read_event
from bowlgame.tournament.play import Play
from bowlgame.tournament.purse import Purse
from bowlgame.tournament.record import Record


def write_event(folder: Path, size: int) -> tuple[Record, Path, Path]:
    """Six games for all, and a knockout for a quarter of them, played to its end."""
    rng, toml, csv = random.Random(1), folder / f"{size}.toml", folder / f"{size}.csv"
    stages = f'{{ name = "q", games = 6, advance = {size // 4} }}, {{ kind = "knockout" }}'
    toml.write_text(
        f'name = "Open"\npercent = 90\nfee = 20\nshares = [60, 40]\nstages = [{stages}]'
    )
    event, files = read_event(read_toml(str(toml), 1000)), EventFiles(lambda note: None)
    lines = ["Stage,Round,Name,Average,Roll-off," + ",".join(f"Game {n}" for n in range(1, 7))]
    for at in range(size):
        games = ",".join(str(rng.randint(100, 250)) for _ in range(6))
        lines.append(f"q,,Bowler {at},{rng.randint(140, 210)},{at % 300} {at // 300},{games}")
    while True:
        csv.write_text("\n".join(lines))
        rows = read_rows(event, [str(csv)], Reading(event.game), files)
        if (play := Play(with_rows(Record(event), rows, files))).is_over:
            return play.record, toml, csv
        for at, spot in enumerate(play.outcomes[-1].due):
            name = play.record.name(spot.entrant)
            lines.append(f"knockout,{spot.round + 1},{name},,{at % 2},{rng.randint(100, 250)}")


def run(*words: object) -> None:
    subprocess.run([*COMMAND, *map(str, words)], check=True, capture_output=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        events = [write_event(Path(folder), size) for size in (200, 2000)]
        small, large = best_times(
            *(partial(run, "tournament", "table", *own[1:]) for own in events)
        )
        report("tournament table, ten times the field", large, small, at_most=12)
        folds = (lambda record=record: Purse(Play(record)).prizes for record, _, _ in events)
        small, large = best_times(*folds, rounds=15)
        report("its fold alone", large, small, at_most=12)


if __name__ == "__main__":
    main()
