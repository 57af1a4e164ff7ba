"""The lowest and highest score still possible: the shortest and longest path to the end."""

from functools import lru_cache
from typing import Any

from bowlgame.engine.record import Record
from bowlgame.odds.graph import graph_of, graph_within_budget
from bowlgame.rules.base import Rules


def final_bounds(record: Record) -> tuple[int, int]:
    if record.is_over:
        return record.score, record.score
    rules = record.rules
    low, high = points_to_come(rules)[graph_of(rules).numbers[record.state]]
    return (
        rules.final_score(record.points + low, record.fouls),
        rules.final_score(record.points + high, record.fouls),
    )


def possible_totals(rules: Rules[Any]) -> tuple[int, int] | None:
    """The lowest and highest; None in a table game, and past the state budget."""
    if rules.is_table or graph_within_budget(rules) is None:
        return None
    return final_bounds(Record(rules))


def best_possible(record: Record) -> int | None:
    """The best final score of a game in progress; None once over, or past the state budget."""
    if record.is_over or graph_within_budget(record.rules) is None:
        return None
    low, high = final_bounds(record)
    return low if record.rules.lowest_wins else high


@lru_cache(maxsize=32)
def points_to_come(rules: Rules[Any]) -> dict[int, tuple[int, int]]:
    """For each state's number, the fewest and the most points from there to the end."""
    graph = graph_of(rules)
    order, has_cycle = graph.backwards()
    bounds = {state: (0, 0) for state in order if not graph.edges[state]}
    # One pass settles a graph without cycles. A cycle earns nothing, so further passes settle too.
    while True:
        before = dict(bounds) if has_cycle else bounds
        for state in order:
            ways = [(bounds[to], points) for _, to, points in graph.edges[state] if to in bounds]
            if ways:
                bounds[state] = (
                    min(low + points for (low, _), points in ways),
                    max(high + points for (_, high), points in ways),
                )
        if bounds == before:
            return bounds
