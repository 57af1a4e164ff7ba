"""A season of 40 teams and 36 weeks against `check --csv` on its file, and ten times the rows."""

import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from measure import COMMAND, best_times, report

from bowlgame.league.schedule import round_robin


def write_season(path: Path, teams: int) -> None:
    rng, lines = random.Random(1), ["Week,Team,Opponent,Name,Game 1,Game 2,Game 3"]
    for week, pairs in enumerate(round_robin([f"Club {n}" for n in range(teams)], 36), 1):
        for team, other in (sides for pair in pairs for sides in (pair, pair[::-1])):
            for place in range(5):
                scores = ",".join(str(rng.randint(100, 250)) for _ in range(3))
                lines.append(f"{week},{team},{other},Bowler {place} of {team},{scores}")
    path.write_text("\n".join(lines))


def run(*words: object) -> None:
    subprocess.run([*COMMAND, *map(str, words)], check=True, capture_output=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder) / "small.csv", Path(folder) / "large.csv"
        write_season(small, 40)
        write_season(large, 400)
        table = partial(run, "league", "table", "four-point")
        times = best_times(
            partial(table, small), partial(run, "check", "--csv", small), partial(table, large)
        )
        report("league table, 7,200 rows", times[0], times[1], at_most=2)
        report("ten times the rows", times[2], times[0], at_most=12)


if __name__ == "__main__":
    main()
