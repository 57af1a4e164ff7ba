"""Who meets whom, on which lanes."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text

Pairing = tuple[str, str]
"""The home side first. The first of a week has lanes 1 and 2, the next 3 and 4, and so on."""


def round_robin(teams: Sequence[str], weeks: int) -> Iterator[list[Pairing]]:
    """Everybody meets once before anybody meets again, and then with home and guests swapped."""
    if len(teams) < 2:
        raise BowlBadOption(Text("league.few-teams"))
    *circle, fixed = [*teams, *[""] * (len(teams) % 2)]
    size = len(circle)
    # What speaks against a pair of lanes for a team: its weeks there, and last week's thrice.
    costs = {team: [0] * len(teams) for team in teams}
    latest: dict[str, int] = {}
    for week in range(weeks):
        pairs = [(fixed, circle[week % size])[:: (-1) ** (week % size)]]
        for step in range(1, size // 2 + 1):
            pairs.append(
                (circle[(week + step) % size], circle[(week - step) % size])[:: (-1) ** step]
            )
        meetings = [(a, b) if week // size % 2 else (b, a) for a, b in pairs if a and b]
        first = week % len(meetings)
        free, placed = list(range(len(meetings))), {}
        for pair in meetings[first:] + meetings[:first]:
            lanes = _cheapest(free, costs[pair[0]], costs[pair[1]])
            free.remove(lanes)
            placed[lanes] = pair
            for team in pair:
                if team in latest:
                    costs[team][latest[team]] -= 2
                costs[team][lanes] += 3
                latest[team] = lanes
        yield [placed[lanes] for lanes in sorted(placed)]


def _cheapest(free: list[int], home: list[int], guests: list[int]) -> int:
    """The first of them. In a large league, one that neither has had is soon found."""
    for lanes in free:
        if not (home[lanes] or guests[lanes]):
            return lanes
    return min(free, key=lambda lanes: home[lanes] + guests[lanes])


def position_round(ranked: Sequence[str]) -> list[Pairing]:
    return list(zip(ranked[::2], ranked[1::2], strict=False))


def in_rounds(pairs: Sequence[Pairing]) -> list[list[Pairing]]:
    """A team's second fixture of the day is in the second round, which begins on lane 1 again."""
    rounds: list[list[Pairing]] = [[]]
    next_free: dict[str, int] = {}
    for home, guests in pairs:
        at = max(next_free.get(home, 0), next_free.get(guests, 0))
        rounds += [[]] if at == len(rounds) else []
        rounds[at].append((home, guests))
        next_free[home] = next_free[guests] = at + 1
    return rounds


def match_days(teams: Sequence[str], weeks: int, rounds: int) -> dict[int, list[Pairing]]:
    every = round_robin(teams, weeks * rounds)
    return {week: [*chain(*islice(every, rounds))] for week in range(1, weeks + 1)}


def lanes_at(index: int) -> list[int]:
    return [2 * index + 1, 2 * index + 2]
