"""Whom a change affects, among the results that were decided before it."""

from collections.abc import Iterator

from bowlgame.locale import Text
from bowlgame.tournament.outcome import Outcome
from bowlgame.tournament.play import Contest, Play
from bowlgame.tournament.purse import Purse
from bowlgame.tournament.record import Record
from bowlgame.values.money import Money


def consequences(before: Play, after: Play) -> list[Text]:
    old, new = Purse(before), Purse(after)
    names = Record(after.record.event, before.record.entrants | after.record.entrants)
    contests, found = {each.division: each for each in after.contests}, list[Text]()
    for was in before.contests:
        now = contests.get(was.division, Contest(was.division, [], False))
        for stages in zip(was.stages, now.stages, strict=False):
            found += _in_stage(names, *stages)
            if stages[0].is_over and _has_scores(was) and not stages[1].is_bowled:
                found.append(
                    Text("tournament.open-again", where=names.event.where(stages[0].index))
                )
            if stages[0].is_over:
                found += (after.about(tie) for tie in stages[1].ties if tie.is_open)
        if was.is_over and now.is_over and _has_scores(was):
            found += _in_places(names, was, now, old, new)
    known = {misfit.spot for misfit in before.misfits}
    found += (misfit.text for misfit in after.misfits if misfit.spot not in known)
    for key, cents in old.side_winnings.items():
        if new.side_winnings[key] < cents:
            amounts = {"old": Money(cents), "new": Money(new.side_winnings[key])}
            found.append(Text("tournament.other-winnings", name=names.name(key), **amounts))
    return found


def _has_scores(contest: Contest) -> bool:
    return any(own.games for stage in contest.stages for own in stage.series.values())


def _in_stage(record: Record, was: Outcome, now: Outcome) -> Iterator[Text]:
    stage, *following = record.event.stages[was.index :]
    matches = {(match.round, key): match for match in now.matches for key in match.sides}
    for old in was.matches:
        names, where = (
            [*map(record.name, filter(None, old.sides))],
            record.event.where(was.index, old.round),
        )
        new = next(
            (matches[old.round, k] for k in old.sides if k and (old.round, k) in matches), None
        )
        if not new or old.is_bye:
            continue
        if set(new.sides) != set(old.sides) and all(old.sides):
            if stage.is_tree or any(own.games for own in old.series):
                met = [record.name(key) if key else "?" for key in new.sides]
                yield Text("tournament.other-match", where=where, old=names, new=met)
        elif old.is_decided and new.winner != old.winner:
            key = "tournament.other-winner" if new.winner else "tournament.no-winner"
            yield Text(key, where=where, names=names, name=new.winner and record.name(new.winner))
    if was.is_over and now.is_bowled and following:
        for keys, others, key in (
            (was.advancing, set(now.advancing), "tournament.is-out"),
            (now.advancing, set(was.advancing), "tournament.is-in"),
        ):
            if names := [record.name(each) for each in keys if each not in others]:
                yield Text(key, where=following[0].name, names=names)


def _in_places(
    record: Record, was: Contest, now: Contest, old: Purse, new: Purse
) -> Iterator[Text]:
    places = now.places()
    for key, place in was.places().items():
        prizes = {"old": Money(old.prizes.get(key, 0)), "new": Money(new.prizes.get(key, 0))}
        if places.get(key) != place:
            yield Text(
                "tournament.other-place", name=record.name(key), old=place, new=places.get(key, "–")
            )
        if prizes["old"] != prizes["new"]:
            yield Text("tournament.other-prize", name=record.name(key), **prizes)
