"""score, score_many, odds, bounds, and the start of the command."""

import subprocess
import sys
from collections import defaultdict

import numpy as np
from measure import COMMAND, best_times, random_games, report, textbook_score

from bowlgame import Game, score, score_many
from bowlgame.engine.record import Record
from bowlgame.odds.distribution import count_ways
from bowlgame.odds.graph import graph_within_budget
from bowlgame.rules.specified import TENPIN


def dictionary_counts() -> dict[int, int]:
    """The plain way, frame by frame: a dictionary from (bonuses owed, score) to games."""
    games = {(0, 0, 0): 1}
    for _ in range(9):
        after: dict[tuple[int, int, int], int] = defaultdict(int)
        for (owed, owed_later, total), count in games.items():
            after[owed_later + 1, 1, total + 10 * (1 + owed)] += count
            for first in range(10):
                for second in range(11 - first):
                    points = first * (1 + owed) + second * (1 + owed_later)
                    after[int(first + second == 10), 0, total + points] += count
        games = after
    totals: dict[int, int] = defaultdict(int)
    for (owed, owed_later, total), count in games.items():
        for first in range(11):
            for second in range(11 - first % 10):
                points = total + first * (1 + owed) + second * (1 + owed_later)
                left = 10 - second % 10 if first == 10 else 10 * (first + second == 10)
                for third in range(left + 1):
                    totals[points + third] += count
    return totals


def our_counts() -> dict[int, int] | None:
    graph_within_budget.cache_clear()  # building the graph is part of the work
    return count_ways(Record(TENPIN.rules))


def play(games: list[list[int]], with_bounds: bool) -> None:
    for shots in games:
        game = Game()
        for pins in shots:
            game.shot(pins)
            if with_bounds:
                game.get_bounds()


def run(*line: str) -> None:
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    games = random_games(100_000)
    totals = list(map(textbook_score, games))
    assert list(map(score, games)) == totals
    times = best_times(lambda: list(map(score, games)), lambda: list(map(textbook_score, games)))
    report("score(list), 100,000 games", *times, at_most=1.3)

    million = games * 10
    for kind in (np.int8, np.int64):
        array = np.tile(np.array([g + [-1] * (21 - len(g)) for g in games], kind), (10, 1))
        assert score_many(array).totals.tolist() == totals * 10
        times = best_times(
            lambda a=array: score_many(a), lambda: list(map(textbook_score, million))
        )
        report(f"score_many, 1,000,000 games, {kind.__name__}", *times, at_most=1 / 20)

    assert our_counts() == dictionary_counts()
    report(
        "ten-pin distribution", *best_times(our_counts, dictionary_counts, rounds=20), at_most=1 / 5
    )

    times = best_times(lambda: play(games[:1000], True), lambda: play(games[:1000], False))
    report("1,000 games with bounds after every shot, against without", *times, at_most=3)

    times = best_times(
        lambda: run(*COMMAND, "score", *map(str, games[0])),
        lambda: run(sys.executable, "-c", "import click"),
        rounds=40,
    )
    report("bowlgame score, whole process", *times, at_most=1.8)


if __name__ == "__main__":
    main()
