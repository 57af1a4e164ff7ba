"""The stages that rank by pins: a plain total, and a round robin with bonus pins."""

from collections.abc import Iterator, Mapping

from bowlgame.league.schedule import position_round, round_robin
from bowlgame.tournament.outcome import Match, Outcome, by_result, placed
from bowlgame.tournament.record import Record, Series, Spot


def play_total(record: Record, index: int, seeds: Mapping[str, Series]) -> Outcome:
    """Each seed comes with what it carries. Of re-entries, the best counts."""
    outcome = Outcome(index)
    for key, carried in seeds.items():
        entries = range(1 + (0 if index else record.entrants[key].reentries))
        own = {str(at): outcome.add_spot(record, Spot(key, index, at)) for at in entries}
        best = placed(list(own), by_result(record, own))[0][1] if len(own) > 1 else "0"
        outcome.series[key] = carried.then(own[best])
    return outcome


def play_round_robin(record: Record, index: int, seeds: Mapping[str, Series]) -> Outcome:
    stage, outcome = record.event.stages[index], Outcome(index, dict(seeds))
    if len(seeds) < 2:
        return outcome
    # By the order of entry, so that a corrected seed moves no match.
    keys = [key for key in record.entrants if key in seeds]
    cycle = len(keys) - 1 + len(keys) % 2
    rounds = stage.games[0] if stage.games[0] > 1 else cycle
    for round_, pairs in enumerate(round_robin(keys, rounds)):
        _play_round(record, outcome, round_, [*pairs], all_bowl=bool(rounds % cycle))
    has_begun = any(Spot(key, index, rounds) in record.begun[key] for key in keys)
    if stage.position_round and (has_begun or not outcome.due):
        order = [key for _, key in placed(list(seeds), by_result(record, outcome.series))]
        staying = sorted(order, key=lambda key: record.entrants[key].has_withdrawn)
        _play_round(record, outcome, rounds, [*position_round(staying)], all_bowl=True)
    return outcome


def _play_round(
    record: Record, outcome: Outcome, round_: int, pairs: list[tuple[str, ...]], all_bowl: bool
) -> None:
    """Where not everybody gets a bye, the odd one out bowls alone, to have as many games."""
    win, draw = record.event.stages[outcome.index].bonus
    for sides in _with_stated(record, outcome, round_, pairs):
        spots = [Spot(key, outcome.index, round_) for key in sides]
        if not (sides[1:] or all_bowl or spots[0] in record.sheets):
            continue
        match = Match(round_, sides, tuple(outcome.add_spot(record, spot) for spot in spots))
        outcome.matches.append(match := match if match.is_bye else _decided(record, match))
        is_draw = match.is_decided and not any(own.missing for own in match.series)
        for key, own in zip(sides, match.series, strict=True):
            bonus = win if key == match.winner else draw if is_draw and not match.winner else 0
            own = own._replace(bonus=bonus, total=own.total + record.event.sign * bonus)
            outcome.series[key] = outcome.series[key].then(own)


def _decided(record: Record, match: Match) -> Match:
    """Whoever bowls against somebody who has withdrawn wins."""
    sides = dict(zip(match.sides, match.series, strict=True))
    if any(own.missing and not record.entrants[key].has_withdrawn for key, own in sides.items()):
        return match
    totals = {key: record.event.sign * own.total for key, own in sides.items() if not own.missing}
    best = [key for key, total in totals.items() if total == max(totals.values())]
    return match._replace(winner=best[0] if len(best) == 1 else None, is_decided=True)


def _with_stated(
    record: Record, outcome: Outcome, round_: int, pairs: list[tuple[str, ...]]
) -> Iterator[tuple[str, ...]]:
    """Stated pairings win. Those whom that leaves without an opponent meet each other."""
    stated = {
        key: other
        for key in outcome.series
        if (other := record.stated_opponent(Spot(key, outcome.index, round_)))
        and other in outcome.series
    }
    kept = [(a, b) for a, b in pairs if stated.get(a) == b or stated.keys().isdisjoint((a, b))]
    yield from kept
    paired = {key for pair in kept for key in pair}
    waiting = [key for key in outcome.series if key not in paired]
    waiting.sort(key=lambda key: key not in stated)
    while waiting:
        key = waiting.pop(0)
        met = [stated[key]] if key in stated else waiting[:1]
        waiting = [each for each in waiting if each not in met]
        yield key, *met
