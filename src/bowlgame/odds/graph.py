"""Every state that a game can reach, numbered once."""

from functools import lru_cache
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.limits import MOST_EDGES
from bowlgame.locale import Text
from bowlgame.rules.base import Action, Rules

Edge = tuple[Action, int, int]
"""An action, the number of the state that it leads to, and its points."""


class Graph(NamedTuple):
    numbers: dict[Any, int]
    """The number of each state. The start is 0."""
    edges: list[list[Edge]]
    """By state number; empty where the game is over."""

    def backwards(self, start: int = 0) -> tuple[list[int], bool]:
        """The states reachable from one, each after its successors, and whether any recurs."""
        order: list[int] = []
        finished = {start: False}
        path = [(start, iter(self.edges[start]))]
        has_cycle = False
        while path:
            state, edges = path[-1]
            for _, target, _ in edges:
                if target not in finished:
                    finished[target] = False
                    path.append((target, iter(self.edges[target])))
                    break
                has_cycle = has_cycle or not finished[target]
            else:
                path.pop()
                finished[state] = True
                order.append(state)
        return order, has_cycle


def graph_of(rules: Rules[Any]) -> Graph:
    graph = graph_within_budget(rules)
    if graph is None:
        raise BowlLimitExceeded(Text("errors.state-budget", most=MOST_EDGES))
    return graph


@lru_cache(maxsize=32)
def graph_within_budget(rules: Rules[Any]) -> Graph | None:
    states = [rules.start()]
    graph = Graph({states[0]: 0}, [])
    numbers, step, budget = graph.numbers, rules.step, MOST_EDGES
    for state in states:  # grows while it is walked
        edges = []
        for action in rules.actions(state):
            taken = step(state, action)
            number = numbers.setdefault(taken.state, len(states))
            if number == len(states):
                states.append(taken.state)
            edges.append((action, number, taken.points))
        graph.edges.append(edges)
        budget -= len(edges)
        if budget < 0:
            return None
    return graph
