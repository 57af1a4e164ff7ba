"""The state graph as a transition table for plain counts."""

from functools import lru_cache
from typing import Any

from bowlgame.odds.graph import graph_within_budget
from bowlgame.rules.base import Rules, is_plain_count

Transitions = dict[object, tuple["Transitions", int]]
"""A state: for each legal count, the next row and the points. Empty once the game is over.

A dictionary and no list, because it refuses -1 and finds 7.0 and NumPy's 7 under 7.
"""


@lru_cache(maxsize=32)
def count_table(rules: Rules[Any]) -> Transitions | None:
    """The row of the start; None for a game with decisions, or past the state budget."""
    graph = None if rules.decisions else graph_within_budget(rules)
    if graph is None:
        return None
    rows: list[Transitions] = [{} for _ in graph.edges]
    for row, edges in zip(rows, graph.edges, strict=True):
        for action, target, points in edges:
            if is_plain_count(action):
                row[action.pins] = rows[target], points
    return rows[0]
