"""What lies ahead of each entrant: the next lane and opponent, and the pins that they need."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bowlgame.league.recap import highest_total
from bowlgame.tournament.outcome import Outcome
from bowlgame.tournament.record import Record, Series, Spot


class Need(NamedTuple):
    pins: int
    """Without handicap. Where the lowest total wins, it is the most that will do."""
    games: int


def lanes_in(record: Record, outcome: Outcome) -> dict[Spot, int]:
    """Qualifying has the drawn lanes. Later the seeds, or the matches, take them in turn."""
    event = record.event
    if not outcome.index and event.stages[0].kind == "total":
        return {s: lane for s in outcome.spots if (lane := record.entrants[s.entrant].lane)}
    if not event.lanes:
        return {}
    lanes = range(event.lanes[0], event.lanes[1] + 1)
    division, divisions = outcome.turn
    width = len(lanes) // divisions // 2 * 2  # in whole pairs
    if width and divisions > 1:
        lanes = lanes[division * width :][:width]
    if not outcome.matches:
        return {spot: lanes[at % len(lanes)] for at, spot in enumerate(outcome.spots)}
    played, usable = set(outcome.spots), max(1, len(lanes) - len(lanes) % 2)
    found: dict[Spot, int] = {}
    for round_, matches in groupby(outcome.matches, lambda match: match.round):
        sides = ([Spot(key, outcome.index, round_) for key in match.sides] for match in matches)
        for at, spots in enumerate(own for own in sides if not played.isdisjoint(own)):
            found |= {spot: lanes[(2 * at + side) % usable] for side, spot in enumerate(spots)}
    return found


def needs_in(record: Record, outcome: Outcome) -> dict[str, Need]:
    """To pass the cut, to lead the last stage, or to win a match; for those who still can."""
    stage, sign = record.event.stages[outcome.index], record.event.sign
    goals = _in_matches(outcome) if stage.is_tree else _at_the_cut(record, outcome)
    needs, highest = {}, highest_total(record.event.game) * record.event.size
    for key, own, beaten in goals if stage.kind != "round-robin" else ():
        handicap = sign * sum(record.handicaps(key))
        if len(own.pins) - own.missing == sum(pins is not None for pins in own.pins):
            pins = beaten + sign - own.total - handicap * own.missing
            if 0 < pins <= highest * own.missing:
                needs[key] = Need(pins, own.missing)
    return needs


def _in_matches(outcome: Outcome) -> Iterator[tuple[str, Series, int]]:
    for match in (each for each in outcome.matches if not each.is_decided):
        for key, own, other in zip(match.sides, match.series, match.series[::-1], strict=True):
            if key and own.missing and other.games and not other.missing:
                yield key, own, other.total


def _at_the_cut(record: Record, outcome: Outcome) -> Iterator[tuple[str, Series, int]]:
    """The others count with their totals, as if they kept up their averages."""
    stages, sign = record.event.stages, record.event.sign
    size = stages[outcome.index].advance or int(outcome.index == len(stages) - 1)
    expected = {
        key: own.total + ceil(own.missing * sum(own.games) / len(own.games))
        for key, own in outcome.series.items()
        if own.games and not record.entrants[key].has_withdrawn
    }
    leaders = sorted(expected, key=lambda key: -sign * expected[key])[: size + 1]
    inside = set(leaders[:size])
    for spot in {spot.entrant: spot for spot in reversed(outcome.due)}.values() if size else ():
        key, best = spot.entrant, outcome.series[spot.entrant]
        rival = size if key in inside else size - 1
        own = best if outcome.index else record.series(spot)
        is_safe = key in inside and not best.missing  # with an earlier entry
        if own.games and rival < len(leaders) and not is_safe:
            yield key, own, expected[leaders[rival]]
