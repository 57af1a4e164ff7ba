"""What a club fines or rewards in a match: Pudel, nines, Kränze and the last place."""

from collections import Counter, defaultdict

from bowlgame.match.events import Join, Leave, Throw
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import results_of
from bowlgame.stats.counters import ninepin_facts

TALLIES = ("pudel", "nines", "kraenze", "last", "others_nines", "others_kraenze")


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
    for loser in _losers(log):
        tallies[loser]["last"] = 1
    return tallies


def _losers(log: MatchLog) -> list[int]:
    """Only a match that was played out has a last place, and only among those who stayed."""
    position = log.position
    if position.was_ended or not position.is_over:
        return []
    stayed = [result for result in results_of(position) if not result.has_left]
    places = {result.place for result in stayed}
    last = (result for result in stayed if len(places) > 1 and result.place == max(places))
    return [member for result in last for member in result.members if member not in position.gone]
