"""Side brackets and high-game pots, over the games of the first entry, with handicap."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from bowlgame.money.shares import by_place, split
from bowlgame.tournament.event import BRACKET_GAMES, BRACKET_SIZE
from bowlgame.tournament.outcome import Match, placed
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import Record, Series, Spot


class SideGame(NamedTuple):
    number: int
    """From 1. A pot has its game's."""
    matches: list[Match]
    winnings: dict[str, int]
    """In cents, once it is decided."""


class SideGames:
    def __init__(self, play: Play) -> None:
        self.record, self.event = play.record, play.record.event
        self._due = {spot for outcome in play.outcomes for spot in outcome.due}

    def brackets(self) -> list[SideGame]:
        """Those who tie both go on. In the final, they share the prizes of their places."""
        seats = defaultdict[int, list[str]](list)
        for entrant in self.record.entrants.values() if self.event.bracket_fee else ():
            for seat in entrant.seats:
                seats[seat].append(entrant.key)
        numbers = sorted({seat // BRACKET_SIZE for seat in seats})
        return [
            self._bracket(n + 1, [seats[n * BRACKET_SIZE + at] for at in range(BRACKET_SIZE)])
            for n in numbers
        ]

    def pots(self) -> list[SideGame]:
        """The fees are divided among the games. Those who tie for the high game share."""
        keys = [each.key for each in self.record.entrants.values() if each.in_pot]
        if not (keys and self.event.pot_fee):
            return []
        parts = split(self.event.pot_fee.cents * len(keys), [1] * self.event.stages[0].games[0])
        pots = []
        for game, cents in enumerate(parts):
            match, order = self._meet(game, keys)
            pots.append(SideGame(game + 1, [match], _paid(order, [cents])))
        return pots

    def _bracket(self, number: int, line: list[list[str]]) -> SideGame:
        fee, matches = self.event.bracket_fee.cents, []
        prizes = [each.cents for each in self.event.bracket_prizes] or [6 * fee, 2 * fee]
        for game in range(BRACKET_GAMES):
            met = [self._meet(game, a + b) for a, b in zip(line[::2], line[1::2], strict=True)]
            matches += [match for match, _ in met]
            line = [[key for place, key in order if place == 1] or [""] for _, order in met]
        return SideGame(number, matches, _paid(met[0][1], prizes))

    def _meet(self, game: int, keys: list[str]) -> tuple[Match, list[tuple[int, str]]]:
        """The order is empty until all of them have bowled that game, or never will."""
        series = {key: self._game(key, game) for key in keys if key}
        is_open = "" in keys or any(
            s.missing and Spot(k, 0) in self._due for k, s in series.items()
        )
        bowled = {key: not own.missing for key, own in series.items()}
        totals = {key: self.event.sign * own.total for key, own in series.items()}
        order = [] if is_open else placed(keys, [bowled, totals])
        best = [key for place, key in order if place == 1]
        shown = tuple(series.get(key, Series()) for key in keys)
        return Match(game, (*keys,), shown, best[0] if len(best) == 1 else None, not is_open), order

    def _game(self, key: str, game: int) -> Series:
        sheet, handicaps = self.record.sheets.get(Spot(key, 0), {}), self.record.handicaps(key)
        scores = [sheet.get((game, member)) for member in range(len(handicaps))]
        if None in scores:
            return Series(missing=1)
        total = sum(score.pins for score in scores if score) + self.event.sign * sum(handicaps)
        return Series(games=(total,), total=total)


def _paid(order: list[tuple[int, str]], prizes: Sequence[int]) -> dict[str, int]:
    exact = by_place([place for place, _ in order], prizes)
    shares = zip(order, split(int(sum(exact)), exact), strict=True)
    return {key: cents for (_, key), cents in shares if cents}


def drawn_seats(record: Record, rng: Random) -> Iterator[tuple[str, int]]:
    """As many further full brackets as the wishes fill, with nobody twice in one."""
    entrants = [each for each in record.entrants.values() if not each.has_withdrawn]
    waiting = [(len(e.seats) - e.brackets, rng.random(), e.key) for e in entrants]
    heapq.heapify(waiting := [each for each in waiting if each[0] < 0])
    last = max((seat for each in record.entrants.values() for seat in each.seats), default=-1)
    seats = count((last // BRACKET_SIZE + 1) * BRACKET_SIZE)
    while len(waiting) >= BRACKET_SIZE:
        chosen = [heapq.heappop(waiting) for _ in range(BRACKET_SIZE)]
        for wishes, _, key in rng.sample(chosen, BRACKET_SIZE):
            yield key, next(seats)
            if wishes < -1:
                heapq.heappush(waiting, (wishes + 1, rng.random(), key))
