"""From a stage's results to its standings, and to the seeds of the next."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice, permutations
from operator import itemgetter

from bowlgame.limits import MOST_POINTS
from bowlgame.locale import Text
from bowlgame.tournament.outcome import (
    Figures,
    Misfit,
    Outcome,
    Tie,
    by_result,
    by_roll_offs,
    placed,
)
from bowlgame.tournament.record import STANDINGS, Record, Spot

_MOST_ORDERS_TRIED = 200


class Cut:
    """Whoever has begun a later stage stays in it, whatever a correction says afterwards."""

    def __init__(self, record: Record, outcome: Outcome) -> None:
        self.record, self.outcome, index = record, outcome, outcome.index
        stage, *following = record.event.stages[index:]
        self.keys, self.is_last = list(outcome.series), not following
        self.has_seeds = bool(following) and following[0].is_tree
        self.gone_on = {k: spot for k in self.keys if (spot := record.in_later_stage(k, index))}
        self.figures: list[Figures] = [outcome.progress, *by_result(record, outcome.series)]
        self.eligible = {key for key in self.keys if key in self.gone_on or self._stays(key)}
        self.size = stage.advance or (len(self.eligible) if following else 0)

    def apply(self, next_stage: Callable[[list[str]], Outcome]) -> None:
        """`next_stage` plays the following stage with these seeds."""
        outcome = self.outcome
        if self.gone_on:
            outcome.due.clear()
        are_decided = all(match.is_decided or match.is_bye for match in outcome.matches)
        outcome.is_bowled = bool(self.gone_on) or (not outcome.due and are_decided)
        level = list(self._ties()) if outcome.is_bowled else []
        for counts in by_roll_offs(self.record, self.keys, outcome.index, STANDINGS):
            self._settle_by(counts)
        if self.gone_on:
            on_the_cut = (k for tie in self._ties() if tie.kind == "cut" for k in tie.entrants)
            self._settle_by({key: key in self.gone_on for key in on_the_cut})
            self._follow_seeds(next_stage)
        still_tied = {key for tie in self._ties() if tie.is_open for key in tie.entrants}
        outcome.ties += [
            tie._replace(is_open=not still_tied.isdisjoint(tie.entrants)) for tie in level
        ]
        outcome.standings = placed(self.keys, self.figures)
        outcome.advancing = self._advancing()
        outcome.misfits += self._overtaken(outcome.advancing)

    def _settle_by(self, figures: Figures) -> None:
        """Somebody who has withdrawn has no part in that, and must not hold it up."""
        withdrawn = (key for key in self.keys if key not in self.eligible)
        self.figures.append({**figures, **dict.fromkeys(withdrawn, -MOST_POINTS)})

    def _stays(self, key: str) -> bool:
        last = self.record.entrants[key].last_stage
        return last is None or last > self.outcome.index

    def _order(self) -> list[tuple[int, str]]:
        return [each for each in placed(self.keys, self.figures) if each[1] in self.eligible]

    def _ties(self) -> Iterator[Tie]:
        """Those that matter."""
        ahead, index = 0, self.outcome.index
        for place, level in groupby(self._order(), itemgetter(0)):
            keys = tuple(key for _, key in level)
            if keys[1:] and ahead < self.size < ahead + len(keys):
                yield Tie("cut", index, STANDINGS, keys, True)
            elif keys[1:] and ahead < self.size and self.has_seeds:
                yield Tie("seed", index, STANDINGS, keys, True)
            elif keys[1:] and place == 1 and self.is_last:
                yield Tie("first", index, STANDINGS, keys, False)
            ahead += len(keys)

    def _advancing(self) -> list[str]:
        order = [key for _, key in self._order()]
        due = [key for key in order[: self.size] if key not in self.gone_on]
        due.sort(key=lambda key: self.record.entrants[key].has_withdrawn)
        chosen = {*self.gone_on, *due[: max(0, self.size - len(self.gone_on))]}
        return [key for key in order if key in chosen]

    def _overtaken(self, advancing: list[str]) -> Iterator[Misfit]:
        """One may take the place of somebody who has withdrawn."""
        record, chosen = self.record, set(advancing)
        order = [
            key
            for _, key in self._order()
            if key in chosen or not record.entrants[key].has_withdrawn
        ]
        others = [record.name(key) for key in order[: self.size] if key not in chosen]
        for key in (key for key in order[self.size :] if key in self.gone_on):
            spot, which = self.gone_on[key], "overtaken" if others else "not-reached"
            about = {"name": record.name(key), "where": record.where(spot), "others": others}
            yield Misfit(spot, Text(f"tournament.{which}", **about))

    def _follow_seeds(self, next_stage: Callable[[list[str]], Outcome]) -> None:
        """Tied seeds take the order that the next stage's results fit best, once they are in it."""
        seeds = (tie.entrants for tie in self._ties() if tie.kind == "seed")
        tied = [keys for keys in seeds if not self.gone_on.keys().isdisjoint(keys)]
        # Whoever begins in a later round has had a bye, or has waited higher up the ladder.
        unplayed = Spot("", 0, len(self.keys))
        order = {key: self.gone_on.get(key, unplayed).round for keys in tied for key in keys}
        for keys in tied:
            by_round = sorted(keys, key=lambda key: -order[key])
            order |= {key: -at for at, key in enumerate(by_round)}
        self._settle_by(order)

        def misfit() -> tuple[int, int]:
            self.figures[-1] = {**self.figures[-1], **order}
            played = next_stage(self._advancing())
            return len(played.misfits), played.moved

        least = misfit() if tied else (0, 0)
        orders = (each for keys in tied for each in permutations(keys))
        for keys in islice(orders, _MOST_ORDERS_TRIED if any(least) else 0):
            before = {key: order[key] for key in keys}
            order |= {key: -at for at, key in enumerate(keys)}
            if (now := misfit()) >= least:
                order |= before
            elif not any(least := now):
                break
        self.figures[-1] = {**self.figures[-1], **order}
