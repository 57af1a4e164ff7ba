"""A whole tournament: its stages one after another, and everybody's place."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bowlgame.limits import MOST_IN_A_ROUND_ROBIN
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.tournament.cut import Cut
from bowlgame.tournament.outcome import Misfit, Outcome, Tie
from bowlgame.tournament.record import Record, Series, Spot
from bowlgame.tournament.totals import play_round_robin, play_total
from bowlgame.tournament.trees import play_knockout, play_stepladder

_FOLDS = {
    "total": play_total,
    "round-robin": play_round_robin,
    "knockout": play_knockout,
    "stepladder": play_stepladder,
}


class Contest(NamedTuple):
    """All entrants, or one division if each plays on its own."""

    division: str
    stages: list[Outcome]
    """Those that have been reached."""
    is_over: bool

    def places(self) -> dict[str, int]:
        """The best first. Whoever has reached a later stage is above all who have not."""
        places: dict[str, int] = {}
        for outcome in reversed(self.stages):
            for _, level in groupby(outcome.standings, itemgetter(0)):
                places |= dict.fromkeys([k for _, k in level if k not in places], len(places) + 1)
        return places


@dataclass(frozen=True)
class Play:
    record: Record

    @cached_property
    def contests(self) -> list[Contest]:
        record, divisions = self.record, defaultdict(list)
        for entrant in record.entrants.values():
            divisions[name_key(entrant.division) if record.event.separate else ""].append(
                entrant.key
            )
        contests = [
            _contest(record, record.entrants[keys[0]].division if division else "", keys)
            for division, keys in divisions.items()
        ]
        for at, contest in enumerate(contests):
            for outcome in contest.stages:
                outcome.turn = at, len(contests)
        return contests

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for contest in self.contests for outcome in contest.stages]

    @property
    def is_over(self) -> bool:
        return bool(self.contests) and all(contest.is_over for contest in self.contests)

    @property
    def current(self) -> int:
        """The stage that is being bowled, or else the last."""
        running = (each.stages[-1].index for each in self.contests if not each.is_over)
        return min(running, default=len(self.record.event.stages) - 1 if self.contests else 0)

    @property
    def ties(self) -> list[Tie]:
        return [tie for outcome in self.outcomes for tie in outcome.ties]

    @cached_property
    def opponents(self) -> dict[Spot, str]:
        return {
            Spot(key, outcome.index, match.round): other
            for outcome in self.outcomes
            for match in outcome.matches
            for key in match.sides
            if key and (other := match.opponent_of(key))
        }

    @cached_property
    def walkovers(self) -> list[Spot]:
        """The winners' spots."""
        return [
            Spot(match.winner, outcome.index, match.round)
            for outcome in self.outcomes
            for match in outcome.matches
            if match.winner and not match.is_bye and all(match.sides)
            if not any(own.games for own in match.series)
        ]

    @cached_property
    def misfits(self) -> list[Misfit]:
        """One for each entrant: that of their earliest scores that do not fit."""
        found = list(_strays(self.record, list(self.record.entrants), self.outcomes))
        found += (misfit for outcome in self.outcomes for misfit in outcome.misfits)
        for spot, other in self.record.opponents.items():
            if self.opponents.get(spot) != other:
                about = {"name": self.record.name(spot.entrant), "other": self.record.name(other)}
                text = Text("tournament.no-such-match", where=self.record.where(spot), **about)
                found.append(Misfit(spot, text))
        earliest = sorted(found, key=itemgetter(0))
        return [next(own) for _, own in groupby(earliest, lambda each: each.spot.entrant)]

    def carried(self, stage: int) -> dict[str, int]:
        """By entrant, into a stage of total pins."""
        outcomes = (own for own in self.outcomes if own.index == stage and not own.matches)
        return {key: own.carried for outcome in outcomes for key, own in outcome.series.items()}

    def about(self, tie: Tie) -> Text:
        names = self.record.names(tie.entrants)
        where = self.record.event.where(tie.stage, tie.round)
        return Text(f"tournament.tie-{tie.kind}", where=where, names=names)

    def problems(self) -> list[Text]:
        """Beside the misfits. Only merging two books brings the first about."""
        record = self.record
        people = sorted(m.person.name for each in record.entrants.values() for m in each.members)
        twice = [name for name, own in groupby(people) if len(list(own)) > 1]
        return [Text("tournament.entered-twice", name=name) for name in twice] + [
            Text("tournament.large-round-robin", most=MOST_IN_A_ROUND_ROBIN)
            for outcome in self.outcomes
            if _is_too_large(record, outcome.index, len(outcome.series))
        ]


def _contest(record: Record, division: str, keys: list[str]) -> Contest:
    def average(key: str) -> tuple[bool, Fraction | int]:
        own = sum(member.average or 0 for member in record.entrants[key].members)
        return not own, -record.event.sign * own

    if record.event.stages[0].is_tree:
        keys = sorted(keys, key=average)
    stages: list[Outcome] = []
    for index in range(len(record.event.stages)):
        earlier = stages[-1].series if stages else {}
        stages.append(outcome := _stage(record, index, earlier, keys))
        Cut(record, outcome).apply(partial(_tried, record, index + 1))
        keys = outcome.advancing
        if not (outcome.is_over or any(record.in_later_stage(key, index) for key in keys)):
            return Contest(division, stages, False)
        if not keys:
            break
    return Contest(division, stages, True)


def _stage(record: Record, index: int, earlier: Mapping[str, Series], keys: list[str]) -> Outcome:
    stage = record.event.stages[index]
    carries = stage.carry and earlier
    seeds = {key: earlier[key].as_carried() if carries else Series() for key in keys}
    if _is_too_large(record, index, len(keys)):
        return Outcome(index, seeds, due=[Spot(key, index) for key in keys])
    return _FOLDS[stage.kind](record, index, seeds)


def _is_too_large(record: Record, index: int, size: int) -> bool:
    return record.event.stages[index].kind == "round-robin" and size > MOST_IN_A_ROUND_ROBIN


def _tried(record: Record, index: int, keys: list[str]) -> Outcome:
    outcome = _stage(record, index, {}, keys)
    strays = _strays(record, keys, [outcome])
    outcome.misfits += (misfit for misfit in strays if misfit.spot.stage == index)
    return outcome


def _strays(record: Record, keys: list[str], outcomes: list[Outcome]) -> Iterator[Misfit]:
    """Scores of a stage, a round or a game that their entrant does not have."""
    known = {spot for outcome in outcomes for spot in outcome.spots}
    for spot in (spot for key in keys for spot in record.begun[key] if spot in record.sheets):
        about = {"name": record.name(spot.entrant), "where": record.where(spot)}
        if spot not in known:
            yield Misfit(spot, Text("tournament.not-reached", **about))
        elif max(record.sheets[spot])[0] >= (
            most := record.event.stages[spot.stage].games_in(spot.round)
        ):
            yield Misfit(spot, Text("tournament.many-games", most=most, **about))
