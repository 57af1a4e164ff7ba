"""A second model of a tournament, in the plainest way. It shares no code with the product.

It asks `bowl(name, stage, round, games)` for scores and `roll_off(name, stage, round)` for a count.
"""

import math
from fractions import Fraction


def handicap(event, average):
    if average is None or "percent" not in event:
        return 0
    share = max(0, event["basis"] - Fraction(average)) * event["percent"] / 100
    ways = {
        "down": math.floor,
        "up": math.ceil,
        "nearest": lambda x: math.floor(x + Fraction(1, 2)),
    }
    return ways[event["rounding"]](share)


def figures(event, games, bonus=0):
    by_name = {"high-game": max(games), "last-game": games[-1]}
    return (sum(games) + bonus, *(by_name[name] for name in event["ties"]))


def winner_of(seeds, round_, meet):
    """A tree is its two halves, dealt out as 1 2 2 1 1 2 2 1."""
    if not round_:
        return seeds[0]
    upper = [name for at, name in enumerate(seeds) if at % 4 in (0, 3)]
    lower = [name for at, name in enumerate(seeds) if at % 4 in (1, 2)]
    one, other = (winner_of(half, round_ - 1, meet) for half in (upper, lower))
    return meet(one, other, round_ - 1) if one and other else one or other


def run(event, averages, bowl, roll_off, opponent):
    """Returns everybody's place, and their prize in exact cents."""
    field, games, bonus, rank = list(averages), {}, {}, {}
    for index, stage in enumerate(event["stages"]):

        def series(name, round_, count, index=index):
            extra = handicap(event, averages[name])
            return [pins + extra for pins in bowl(name, index, round_, count)]

        def meet(one, other, round_, index=index, stage=stage, series=series):
            own = {
                name: figures(event, series(name, round_, stage["games"])) for name in (one, other)
            }
            loser, winner = sorted(own, key=lambda name: (own[name], roll_off(name, index, round_)))
            rank[loser], rank[winner] = (index, round_, own[loser]), (index, 999, ())
            return winner

        if stage["kind"] == "knockout":
            rounds = math.ceil(math.log2(len(field)))
            winner_of(field + [None] * (2**rounds - len(field)), rounds, meet)
            break
        if stage["kind"] == "stepladder":
            climber = field[-1]
            for round_, seed in enumerate(field[-2::-1]):
                climber = meet(seed, climber, round_)
            break
        if not stage.get("carry"):
            games, bonus = {name: [] for name in field}, dict.fromkeys(field, 0)
        for name in field:
            if stage["kind"] == "total":
                games[name] += series(name, 0, stage["games"])
                continue
            met = {round_: opponent(name, index, round_) for round_ in range(len(field))}
            assert sorted(filter(None, met.values())) == sorted(set(field) - {name})
            for round_, other in ((r, other) for r, other in met.items() if other):
                (own,), (theirs,) = series(name, round_, 1), series(other, round_, 1)
                games[name].append(own)
                bonus[name] += 30 if own > theirs else 15 if own == theirs else 0
        for name in field:
            own = figures(event, games[name], bonus[name])
            rank[name] = (index, 0, (*own, roll_off(name, index, -1)))
        field = sorted(field, key=rank.get, reverse=True)[: stage.get("advance")]
    places = {name: 1 + sum(other > own for other in rank.values()) for name, own in rank.items()}
    prizes = [100 * prize for prize in event["prizes"]]
    tied = list(places.values()).count
    return places, {
        n: Fraction(sum(prizes[p - 1 : p - 1 + tied(p)]), tied(p)) for n, p in places.items()
    }
