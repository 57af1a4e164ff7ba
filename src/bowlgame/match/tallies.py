"""What a club fines or rewards in a match: Pudel, nines and Kränze, and who stayed to be ranked."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from bowlgame.match.events import Happening, Join, Leave, Throw
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import results_of
from bowlgame.rules.base import Rules
from bowlgame.stats.facts import ninepin_facts

TALLIES = ("pudel", "nines", "kraenze", "others_nines", "others_kraenze", "stayed")
Tallies = defaultdict[int, Counter[str]]
"""By player. The `others_` counts cover only the time that the player was there."""


def tallies_of(log: MatchLog) -> Tallies:
    position = log.position
    starters = {member for side in log.lineup.sides for member in side.members}
    tallies = count_feats(log.variant.rules, starters, position.timeline)
    if position.is_over and not position.was_ended:
        for result in results_of(position):
            for member in () if result.has_left else set(result.members) - position.gone:
                tallies[member]["stayed"] = 1
    return tallies


def count_feats(rules: Rules[Any], present: set[int], timeline: Iterable[Happening]) -> Tallies:
    tallies: Tallies = defaultdict(Counter)
    feats = () if rules.bowling_marks else ("nines", "kraenze")
    for happening in timeline:
        if isinstance(happening, Join):
            present.add(happening.player)
        elif isinstance(happening, Leave):
            present.discard(happening.player)
        elif isinstance(happening, Throw) and (facts := ninepin_facts(happening.action)):
            tallies[happening.player]["pudel"] += facts["gutters"]
            for feat in filter(facts.get, feats):
                tallies[happening.player][feat] += 1
                for other in present - {happening.player}:
                    tallies[other][f"others_{feat}"] += 1
    return tallies
