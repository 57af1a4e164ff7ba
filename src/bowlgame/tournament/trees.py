"""The stages in which the loser is out: a knockout, and a stepladder."""

from collections.abc import Mapping

from bowlgame.locale import Text
from bowlgame.tournament.outcome import Match, Misfit, Outcome, Tie, by_result, by_roll_offs, placed
from bowlgame.tournament.record import Record, Series, Spot

UNKNOWN = ""
"""The winner of a match that is not decided."""


def tree_order(size: int) -> list[int]:
    """The seeds of a full tree from top to bottom, counted from 0: 1-8, 4-5, 2-7, 3-6."""
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def play_knockout(record: Record, index: int, seeds: Mapping[str, Series]) -> Outcome:
    keys, outcome = list(seeds), Outcome(index, dict(seeds))
    line = [keys[seed] if seed < len(keys) else None for seed in tree_order(len(keys))]
    round_ = 0
    while min(len(line), len(keys)) > (record.event.stages[index].advance or 1):
        _swap_to_stated(record, outcome, round_, line)
        pairs = zip(line[::2], line[1::2], strict=True)
        sides = (tuple(key for key in pair if key is not None) for pair in pairs)
        line = [_meet(record, outcome, round_, own) if own else None for own in sides]
        round_ += 1
    return _with_survivors(outcome, round_)


def _swap_to_stated(record: Record, outcome: Outcome, round_: int, line: list[str | None]) -> None:
    """Of two who are stated to meet, the better seed keeps their line."""
    at = {key: place for place, key in enumerate(line) if key}
    for key in (key for key in outcome.series if key in at):
        other, beside = record.stated_opponent(Spot(key, outcome.index, round_)), at[key] ^ 1
        if other and other in at and at[other] != beside:
            displaced, free = line[beside], at[other]
            line[beside], line[free], at[other] = other, displaced, beside
            at |= {displaced: free} if displaced else {}
            outcome.moved += 1


def play_stepladder(record: Record, index: int, seeds: Mapping[str, Series]) -> Outcome:
    waiting, outcome = list(seeds), Outcome(index, dict(seeds))
    rounds = max(0, len(waiting) - (record.event.stages[index].advance or 1))
    stated = {
        spot.round: (spot.entrant, other)
        for key in seeds
        for spot in record.begun[key]
        if spot.stage == index and (other := record.stated_opponent(spot))
    }
    for round_ in range(rounds):
        pair = stated.get(round_, ())
        if pair and set(waiting).issuperset(pair) and (not round_ or waiting[-1] in pair):
            outcome.moved += set(waiting[-2:]) != set(pair)
            waiting.sort(key=lambda key: key in pair)
        waiting[-2:] = [_meet(record, outcome, round_, (*waiting[-2:],))]
    return _with_survivors(outcome, rounds)


def _with_survivors(outcome: Outcome, rounds: int) -> Outcome:
    """Those who are still in rank above all who are out, and among themselves by their seeds."""
    for seed, key in enumerate(outcome.series):
        outcome.progress.setdefault(key, rounds + len(outcome.series) - seed)
    return outcome


def _meet(record: Record, outcome: Outcome, round_: int, sides: tuple[str, ...]) -> str:
    """Adds the match, and returns who goes on."""
    if not sides[1:]:
        outcome.matches.append(Match(round_, sides, (Series(),), sides[0], True))
        return sides[0]
    spots = {key: Spot(key, outcome.index, round_) for key in sides if key}
    is_on = len(spots) == 2
    series = {key: outcome.add_spot(record, spot, is_due=False) for key, spot in spots.items()}
    best = _best(record, outcome, round_, series) if is_on else []
    winner = best[0] if len(best) == 1 else UNKNOWN
    later = {key: own for key, spot in spots.items() if (own := record.next_begun(spot))}
    if len(later) == 1 and winner not in later:
        # What was played stays played, so whoever has gone on stays in.
        (winner, spot), rivals = later.popitem(), [key for key in spots if series[key].games]
        best = best or [k for at, k in placed(rivals, by_result(record, series)) if at == 1]
        if best and winner not in best:
            names = {"name": record.name(winner), "others": [record.name(best[0])]}
            text = Text("tournament.overtaken", where=record.where(spot), **names)
            outcome.misfits.append(Misfit(spot, text))
        elif is_on and not best:
            about = {"name": record.name(winner), "names": record.names(sides)}
            text = Text("tournament.not-bowled", where=record.where(spots[winner]), **about)
            outcome.misfits.append(Misfit(spot, text))
        outcome.ties = [
            tie._replace(is_open=False) if tie.entrants == sides else tie for tie in outcome.ties
        ]
    if is_on and not winner:
        outcome.due += [spot for key, spot in spots.items() if series[key].missing]
    outcome.series |= {key: own for key, own in series.items() if own.games or winner != key}
    outcome.progress |= {key: round_ for key in spots if winner not in (key, UNKNOWN)}
    shown = tuple(series.get(key, Series()) for key in sides)
    outcome.matches.append(Match(round_, sides, shown, winner or None, bool(winner)))
    return winner


def _best(record: Record, outcome: Outcome, round_: int, series: dict[str, Series]) -> list[str]:
    """The winner, both in a tie, or nobody while it is being bowled."""
    keys = list(series)
    gone = [key for key in keys if series[key].missing and record.entrants[key].has_withdrawn]
    if gone:
        return [key for key in keys if key not in gone] or keys[:1]
    if any(own.missing for own in series.values()):
        return []
    figures = by_result(record, series)
    order = placed(keys, figures + by_roll_offs(record, keys, outcome.index, round_))
    best = [key for place, key in order if place == 1]
    if placed(keys, figures)[1][0] == 1:
        outcome.ties.append(Tie("match", outcome.index, round_, (*keys,), len(best) > 1))
    return best
