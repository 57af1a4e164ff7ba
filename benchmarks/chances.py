"""The chances after a shot of four ten-pin players, against 1,000 simulated matches."""

import random
from functools import partial
from itertools import accumulate

from measure import best_times, random_games, report, textbook_score

from bowlgame import Match, Skill

NAMES = "ABCD"


def simulate(tables: list[dict[int, list[float]]], rng: random.Random) -> None:
    """The plainest simulation: draw each shot by what stands, and score by the textbook loop."""
    for table in tables * 1000:
        shots, standing, thrown = [], 10, 0
        while len(shots) < 21:
            shots += rng.choices(range(standing + 1), cum_weights=table[standing])
            standing, thrown = standing - shots[-1], thrown + 1
            if not standing or thrown == 2:
                standing, thrown = 10, 0
        textbook_score(shots)


def main() -> None:
    games = random_games(400)
    shots = {name: list(games[at]) for at, name in enumerate(NAMES)}
    skills = {name: Skill.fit(games[at::4]) for at, name in enumerate(NAMES)}
    table = {n: list(accumulate(range(1, n + 2))) for n in range(1, 11)}
    baseline = partial(simulate, [table] * 4, random.Random(1))
    match = Match(list(NAMES))
    (first,) = best_times(partial(match.get_chances, skills), rounds=1)
    print(f"before the first shot, which works out every state: {first * 1000:.0f} ms")
    slowest = 0.0
    while not match.is_over():
        match.enter(shots[match.get_turn()].pop(0))
        slowest = max(slowest, *best_times(partial(match.get_chances, skills), rounds=1))
    report("after a shot, at the slowest", slowest, *best_times(baseline), at_most=0.1)


if __name__ == "__main__":
    main()
