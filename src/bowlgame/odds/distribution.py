"""In how many ways each final score can be reached."""

from collections import Counter
from itertools import accumulate

from bowlgame.bowlexception import BowlLimitExceeded
from bowlgame.engine.record import Record
from bowlgame.limits import MOST_COUNTING_BYTES
from bowlgame.locale import Text
from bowlgame.odds.graph import Edge, graph_of


def count_ways(record: Record) -> dict[int, int] | None:
    """The number of ways to finish, by final score; None if the game can go on for ever."""
    if record.is_over:
        return {record.score: 1}
    graph = graph_of(record.rules)
    order, has_cycle = graph.backwards(graph.numbers[record.state])
    if has_cycle:
        return None
    ways = {state: _distinct(graph.edges[state]) for state in order}
    games: dict[int, int] = {}
    lowest: dict[int, int] = {}
    highest: dict[int, int] = {}
    for state in order:
        games[state] = sum([games[to] for to, _ in ways[state]]) or 1
        lowest[state] = min([lowest[to] + points for to, points in ways[state]], default=0)
        highest[state] = max([highest[to] + points for to, points in ways[state]], default=0)

    # A histogram is one integer with a slot for each score, so that moving it by some points is
    # a shift and merging two is an addition. No slot overflows: it can hold all the games.
    start = order[-1]
    slot = games[start].bit_length() // 8 + 1
    work = sum(len(ways[state]) * (highest[state] - lowest[state]) for state in order) * slot
    if work > MOST_COUNTING_BYTES:
        raise BowlLimitExceeded(Text("errors.counting-budget"))
    histograms: dict[int, int] = {}
    readers = Counter(to for edges in ways.values() for to, _ in edges)
    for state in order:
        histogram = 0
        for to, points in ways[state]:
            histogram += histograms[to] << (lowest[to] + points - lowest[state]) * slot * 8
            readers[to] -= 1
            if not readers[to]:
                del histograms[to]
        histograms[state] = histogram or 1

    packed = histograms[start].to_bytes((highest[start] - lowest[start] + 1) * slot, "little")
    counts: Counter[int] = Counter()
    for points, offset in enumerate(range(0, len(packed), slot), record.points + lowest[start]):
        if count := int.from_bytes(packed[offset : offset + slot], "little"):
            counts[record.rules.final_score(points, record.fouls)] += count
    return dict(counts)


def _distinct(edges: list[Edge]) -> list[tuple[int, int]]:
    """A mark is a way of its own only where it scores or continues unlike its number."""
    ways = {(a if isinstance(a, str) else a.pins, to, points): None for a, to, points in edges}
    return [(to, points) for _, to, points in ways]


def median(counts: dict[int, int]) -> int:
    """The lowest score that at least half of the games do not exceed."""
    games = sum(counts.values())
    reached = zip(counts, accumulate(counts.values()), strict=True)
    return next(score for score, so_far in reached if 2 * so_far >= games)


def modes(counts: dict[int, int]) -> list[int]:
    most = max(counts.values())
    return [score for score, count in counts.items() if count == most]
