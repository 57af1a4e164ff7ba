"""Playing on by chance, where the graph is too large. It is seeded, so it always says the same."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeVar

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.engine.record import Record
from bowlgame.limits import MOST_ENTRIES
from bowlgame.odds.forecast import THROW, exact_forecast, outlook
from bowlgame.odds.graph import graph_within_budget
from bowlgame.odds.skill import Model
from bowlgame.rules.base import Rules, Step

Outcome = TypeVar("Outcome")

RUNS = 2000
_FEWEST_RUNS, _STEPS, _OVERDRAFT = 100, 150_000, 1.5


class Dice:
    def __init__(self) -> None:
        self._rng, self._steps = random.Random(1), 0

    def runs(self, run: Callable[[], Outcome], most: int = RUNS) -> list[Outcome]:
        """Long games get fewer runs, and one that never ends gets very few."""
        outcomes, budget = [run()], _STEPS * most / RUNS
        while len(outcomes) < most and self._steps < budget * (
            _OVERDRAFT if len(outcomes) < _FEWEST_RUNS else 1
        ):
            outcomes.append(run())
        return outcomes

    def play(self, rules: Rules[Any], state: Any, models: list[Model]) -> Iterator[Step[Any]]:
        """To the end. `models` has that of each side."""

        def steps() -> Iterator[Step[Any]]:
            now = state
            while actions := rules.actions(now):
                model, name = models[rules.turn(now) or 0], THROW
                if actions[-1] in rules.draws:
                    name = str(self._rng.choice(actions))
                elif isinstance(actions[-1], str):
                    is_known = graph_within_budget(rules)
                    name = (
                        next(iter(outlook(rules, model).choices(now))) if is_known else actions[-1]
                    )
                if name == THROW:
                    chances = model.next_shot(rules, now)
                    step = rules.step(
                        now, *self._rng.choices(list(chances), list(chances.values()))
                    )
                else:
                    step = rules.step(now, name)
                now, self._steps = step.state, self._steps + 1
                yield step

        return islice(steps(), MOST_ENTRIES)


def forecast(record: Record, model: Model) -> dict[int, float]:
    """Exact where it can be."""
    try:
        return exact_forecast(record, model).as_dict()
    except BowlLimitExceeded:
        dice, rules = Dice(), record.rules
    points = dice.runs(lambda: sum(step.points for step in dice.play(rules, record.state, [model])))
    finals = Counter(rules.final_score(record.points + each, record.fouls) for each in points)
    return {score: count / len(points) for score, count in sorted(finals.items())}
