"""The graph of states with a player's chances on it: expected scores, best play, final scores."""

from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.engine.record import Record
from bowlgame.limits import MOST_FORECAST_STEPS
from bowlgame.locale import Text
from bowlgame.odds.graph import graph_of
from bowlgame.odds.skill import Model
from bowlgame.rules.base import Action, Rules

THROW = "shot"
"""The choice to throw on, beside a decision."""

Way = tuple[float, int, int]
"""Its chance, the state that it leads to, and its points."""


class Spread(NamedTuple):
    lowest: int
    chances: list[float]

    def shifted(self, points: int) -> "Spread":
        return Spread(self.lowest + points, self.chances)

    def as_dict(self) -> dict[int, float]:
        return {at: chance for at, chance in enumerate(self.chances, self.lowest) if chance}


def blended(parts: list[tuple[float, Spread]]) -> Spread:
    if len(parts) == 1:
        return parts[0][1]
    lowest = min(spread.lowest for _, spread in parts)
    sums = [0.0] * (max(low + len(own) for _, (low, own) in parts) - lowest)
    for weight, (low, own) in parts:
        span = slice(low - lowest, low - lowest + len(own))
        sums[span] = [
            so_far + weight * chance for so_far, chance in zip(sums[span], own, strict=True)
        ]
    return Spread(lowest, sums)


def added(one: Spread, other: Spread) -> Spread:
    short, long = sorted((one, other), key=lambda spread: len(spread.chances))
    return blended([(chance, long.shifted(at)) for at, chance in short.as_dict().items()])


class Outlook:
    """Of one player in one game. Each state is worked out once, when it is first needed."""

    def __init__(self, rules: Rules[Any], model: Model) -> None:
        self.rules, self.model, self.graph = rules, model, graph_of(rules)
        self._states = list(self.graph.numbers)
        self._means: dict[int, float] = {}
        self._best: dict[int, list[Way]] = {}
        self._spreads: dict[int, Spread] = {}

    def mean(self, state: Any) -> float:
        """The points to come, under the best decisions."""
        start = self.graph.numbers[state]
        for at in () if start in self._means else self.graph.backwards(start)[0]:
            if at not in self._means:
                best = min(self._choices(at).values(), key=self._rank, default=[])
                self._best[at], self._means[at] = best, self._mean_of(best)
        return self._means[start]

    def choices(self, state: Any) -> dict[str, float]:
        """The points to come after each, the best first."""
        self.mean(state)
        choices = sorted(
            self._choices(self.graph.numbers[state]).items(), key=lambda c: self._rank(c[1])
        )
        return {name: self._mean_of(ways) for name, ways in choices}

    def spread(self, state: Any) -> Spread:
        self.mean(state)
        start, steps = self.graph.numbers[state], 0
        for at in () if start in self._spreads else self.graph.backwards(start)[0]:
            if at not in self._spreads:
                parts = [(p, self._spreads[to].shifted(points)) for p, to, points in self._best[at]]
                lows = [spread.lowest for _, spread in parts] or [0]
                steps += len(parts[1:]) * (
                    max(lows) - min(lows) + sum(len(s.chances) for _, s in parts[:1])
                )
                if steps > MOST_FORECAST_STEPS:
                    raise BowlLimitExceeded(Text("errors.counting-budget"))
                self._spreads[at] = blended(parts) if parts else Spread(0, [1.0])
        return self._spreads[start]

    def _choices(self, at: int) -> dict[str, list[Way]]:
        edges: dict[Action, tuple[int, int]] = {
            a: (to, points) for a, to, points in self.graph.edges[at]
        }
        named = [action for action in edges if isinstance(action, str)]
        if named and named[0] in self.rules.draws:
            return {THROW: [(1 / len(named), *edges[card]) for card in named]}
        choices = {name: [(1.0, *edges[name])] for name in named}
        if len(named) < len(edges):
            # A shot that changes nothing only leads to the next.
            shots = self.model.next_shot(self.rules, self._states[at]).items()
            moving = [(chance, *edges[shot]) for shot, chance in shots if edges[shot][0] != at]
            total = sum(chance for chance, _, _ in moving)
            choices[THROW] = [(chance / total, to, points) for chance, to, points in moving]
        return choices

    def _mean_of(self, ways: list[Way]) -> float:
        return sum(chance * (points + self._means[to]) for chance, to, points in ways)

    def _rank(self, ways: list[Way]) -> float:
        return self._mean_of(ways) * (1 if self.rules.lowest_wins else -1)


def outlook(rules: Rules[Any], model: Model) -> Outlook:
    if rules not in model.derived:
        model.derived[rules] = Outlook(rules, model)
    found: Outlook = model.derived[rules]
    return found


def exact_forecast(record: Record, model: Model) -> Spread:
    """The final scores, without further fouls."""
    spread = outlook(record.rules, model).spread(record.state).shifted(record.points)
    if not (record.fouls and record.rules.foul_penalty):
        return spread
    finals = ((p, record.rules.final_score(at, record.fouls)) for at, p in spread.as_dict().items())
    return blended([(chance, Spread(score, [1.0])) for chance, score in finals])


def has_choice(record: Record) -> bool:
    decisions = (action for action in record.actions if isinstance(action, str))
    return bool(record.moves) and any(name not in record.rules.draws for name in decisions)


def advice(record: Record, model: Model) -> dict[str, float]:
    """For each open decision the expected final score, the best first."""
    choices = outlook(record.rules, model).choices(record.state) if has_choice(record) else {}
    return {name: record.points + mean for name, mean in choices.items()}


def quantile(chances: dict[int, float], share: float) -> int:
    so_far = 0.0
    for score, chance in sorted(chances.items()):
        if (so_far := so_far + chance) >= share:
            return score
    return max(chances)
