"""Who meets whom, on which lanes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text

Pairing = tuple[str, str]
"""The home side first. The first of a week has lanes 1 and 2, the next 3 and 4, and so on."""


def round_robin(teams: Sequence[str], weeks: int) -> Iterator[list[Pairing]]:
    """Everybody meets once before anybody meets again, and then with home and guests swapped."""
    if len(teams) < 2:
        raise BowlBadOption(Text("league.few-teams"))
    *circle, fixed = [*teams, *[""] * (len(teams) % 2)]
    size, uses = len(circle), Counter[tuple[str, int]]()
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
            lanes = min(
                free, key=lambda at: sum(uses[t, at] + 2 * (latest.get(t) == at) for t in pair)
            )
            free.remove(lanes)
            placed[lanes] = pair
            uses.update((team, lanes) for team in pair)
            latest.update(dict.fromkeys(pair, lanes))
        yield [placed[lanes] for lanes in sorted(placed)]


def position_round(ranked: Sequence[str]) -> list[Pairing]:
    return list(zip(ranked[::2], ranked[1::2], strict=False))


def lanes_at(index: int) -> list[int]:
    return [2 * index + 1, 2 * index + 2]
