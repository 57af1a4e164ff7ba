"""What a club fines or rewards in a match: Pudel, nines and Kränze."""

from collections import Counter, defaultdict

from bowlgame.analysis.statistics import ninepin_facts
from bowlgame.match.log import MatchLog
from bowlgame.match.position import Join, Leave, Throw

TALLIES = ("pudel", "nines", "kraenze", "others_nines", "others_kraenze")


def tallies_of(log: MatchLog) -> defaultdict[int, Counter[str]]:
    """By player. The `others_` counts cover only the time that the player was there."""
    tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
    present = {member for side in log.lineup.sides for member in side.members}
    feats = () if log.variant.rules.bowling_marks else ("nines", "kraenze")
    for happening in log.position.timeline:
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
