"""A tournament as JSON and as tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import Text, day_text, language_of, say
from bowlgame.text import name_key
from bowlgame.tournament.event import Event
from bowlgame.tournament.outcome import Match, Outcome
from bowlgame.tournament.play import Contest, Play
from bowlgame.tournament.prospects import Need, needs_in
from bowlgame.tournament.purse import Purse
from bowlgame.tournament.record import Record
from bowlgame.values.money import Money
from bowlgame.views.tables import Table, titled


def tournament_json(play: Play, purse: Purse) -> dict[str, Any]:
    record, stages, places = play.record, [], list[dict[str, object]]()
    for contest in play.contests or [Contest("", [], False)]:
        division = {"division": contest.division} if record.event.separate else {}
        for index, stage in enumerate(record.event.stages):
            outcome = contest.stages[index] if contest.stages[index:] else Outcome(index)
            stages.append({"name": stage.name, **division, **_stage_json(record, outcome)})
        places += (
            {
                "place": place,
                "name": record.name(key),
                "prize": purse.prizes.get(key, 0),
                **division,
            }
            for key, place in contest.places().items()
        )
    ties = [
        {"stage": record.event.stages[tie.stage].name, "kind": tie.kind}
        | {"names": record.names(tie.entrants)}
        for tie in play.ties
        if tie.is_open
    ]
    return {"stages": stages, "places": places, "ties": ties, "over": play.is_over}


def _stage_json(record: Record, outcome: Outcome) -> dict[str, Any]:
    # Nobody advances out of a tie on the cut, until that is settled.
    advancing = set(outcome.advancing) - outcome.tied_on_the_cut
    standings = [
        {"place": place, "name": record.name(key), "total": outcome.series[key].total}
        | {"advances": key in advancing}
        for place, key in outcome.standings
    ]
    matches = [
        {
            "round": match.round + 1,
            "sides": [
                {"name": record.name(key), "total": own.total if own.games else None}
                for key, own in zip(match.sides, match.series, strict=True)
            ],
            "winner": match.winner and record.name(match.winner),
        }
        for match in _contested(outcome)
    ]
    return {"standings": standings, "matches": matches}


def _contested(outcome: Outcome) -> list[Match]:
    return [match for match in outcome.matches if not match.is_bye and all(match.sides)]


def title_of(event: Event, lang: str) -> str:
    return " · ".join(
        filter(None, [event.name, event.date and day_text(event.date, language_of(lang))])
    )


def words(what: Text | str, lang: str) -> str:
    return what if isinstance(what, str) else what.explain(lang)


def stage_title(record: Record, contest: Contest, outcome: Outcome) -> str:
    return " · ".join(filter(None, [record.event.stages[outcome.index].name, contest.division]))


def need_text(record: Record, need: Need | None, lang: str) -> str | None:
    key = "tournament.needs" if record.event.sign > 0 else "tournament.needs-at-most"
    games = need and need.games > 1 and say("tournament.in-games", lang, count=need.games)
    return need and " ".join(filter(None, [say(key, lang, pins=need.pins), games or ""]))


def standings_table(record: Record, contest: Contest, outcome: Outcome, lang: str) -> Table:
    """A row for each entrant, and one that marks the cut."""
    event, needs = record.event, needs_in(record, outcome)
    advancing = set(outcome.advancing) | outcome.tied_on_the_cut
    count = max((len(own.pins) for own in outcome.series.values()), default=0)
    rows: list[list[Cell]] = []
    for place, key in outcome.standings:
        own, entrant = outcome.series[key], record.entrants[key]
        bowled = [pins for pins in own.pins if pins is not None]
        handicap = abs(own.total - own.carried - event.sign * own.bonus - sum(bowled))
        remark = say("tournament.withdrawn", lang) if entrant.last_stage == outcome.index else None
        rows.append(
            [
                place if own.games else None,
                entrant.name,
                None if event.separate else entrant.division or None,
                own.carried or None,
                *own.pins,
                *[None] * (count - len(own.pins)),
                handicap or None,
                own.bonus or None,
                own.clearing if own.games and "abraeumen" in event.ties else None,
                own.misses if own.games and "misses" in event.ties else None,
                own.total if own.games else None,
                remark or need_text(record, needs.get(key), lang),
            ]
        )
    titles = say("tournament.standings-columns", lang).split("|")
    titles[4:4] = map(str, range(1, count + 1))
    table = Table(stage_title(record, contest, outcome), titles, rows).without_blank_columns()
    last = max(
        (at for at, (_, key) in enumerate(outcome.standings, 1) if key in advancing), default=0
    )
    if 0 < last < len(rows) and event.stages[outcome.index].advance and "#" in table.titles:
        cut = Heading([None, say("tournament.cut", lang), *[None] * len(table.titles[2:])])
        return table._replace(rows=[*table.rows[:last], cut, *table.rows[last:]])
    return table


def leaderboard(record: Record, contest: Contest, outcome: Outcome, lang: str) -> Table:
    """The standings for a small screen, with all games in one column."""
    table = standings_table(record, contest, outcome, lang)
    first, name, *_, total, note = say("tournament.standings-columns", lang).split("|")
    titles = [first, name, say("league.field-games", lang), total, note]
    rows: list[Sequence[Cell]] = []
    for row in table.rows:
        cells = dict(zip(table.titles, row, strict=True))
        games = (str(own) for title, own in cells.items() if title.isdigit() and own is not None)
        cells[titles[2]] = " ".join(games) or None
        rows.append((Heading if isinstance(row, Heading) else list)(map(cells.get, titles)))
    shown = Table(table.caption, titles, rows)
    return shown.without_blank_columns()


def matches_table(record: Record, contest: Contest, outcome: Outcome, lang: str) -> Table:
    rows = [
        [
            match.round + 1,
            *(
                cell
                for key, own in zip(match.sides, match.series, strict=True)
                for cell in (record.name(key), own.total if own.games else None)
            ),
            match.winner and record.name(match.winner),
        ]
        for match in _contested(outcome)
    ]
    table = titled("tournament.matches", lang, rows, stage=stage_title(record, contest, outcome))
    return table.without_blank_columns()


def places_in_divisions(record: Record, contest: Contest) -> dict[str, int]:
    """Of those who have one, in a contest of all divisions."""
    places, counts = dict[str, int](), defaultdict[str, int](int)
    for _, level in groupby(contest.places().items(), itemgetter(1)):
        divisions = {key: name_key(record.entrants[key].division) for key, _ in level}
        places |= {key: counts[own] + 1 for key, own in divisions.items() if own}
        for own in divisions.values():
            counts[own] += 1
    return {} if record.event.separate else places


def _has_begun(record: Record, contest: Contest) -> bool:
    return any(record.begun[key] for key in contest.stages[0].series)


def places_table(purse: Purse, contest: Contest, lang: str) -> Table:
    record, in_division = purse.record, places_in_divisions(purse.record, contest)
    has_begun = _has_begun(record, contest)
    rows = [
        [
            place,
            record.name(key),
            f"{in_division[key]}. {record.entrants[key].division}" if key in in_division else None,
            Money(purse.prizes.get(key, 0)) or None,
        ]
        for key, place in contest.places().items()
        if has_begun
    ]
    caption = say("tournament.places" if contest.is_over else "tournament.places-so-far", lang)
    table = titled("tournament.places", lang, rows).without_blank_columns()
    return table._replace(caption=" · ".join(filter(None, [caption, contest.division])))


def prize_table(purse: Purse, contest: Contest, lang: str) -> Table:
    table = places_table(purse, contest, lang)
    if not _has_begun(purse.record, contest):
        amounts = enumerate(purse.by_place(contest), 1)
        by_place = [
            [say("tournament.place-number", lang, place=at), Money(own)] for at, own in amounts
        ]
        return titled("tournament.fund", lang, by_place)._replace(caption=contest.division)
    rows = [row for row in table.rows if isinstance(row[-1], Money)]
    total = Money(sum(purse.prizes.get(key, 0) for key in contest.places()))
    last = Heading([None, say("tournament.in-all", lang), *[None] * len(table.titles[3:]), total])
    return table._replace(rows=[*rows, last] if rows else [])


def side_tables(purse: Purse, lang: str) -> Iterator[Table]:
    name = purse.record.name
    pots = [
        [pot.number, name(key), match.series[match.sides.index(key)].total, Money(cents)]
        for pot in purse.pots
        for match in pot.matches
        for key, cents in pot.winnings.items()
    ]
    yield titled("tournament.pots", lang, pots)
    won = [[name(key), Money(cents)] for key, cents in purse.side_winnings.most_common()]
    total = Heading([say("tournament.in-all", lang), Money(purse.side_winnings.total())])
    yield titled("tournament.side-winnings", lang, [*won, total] if won else [])


def fund_table(purse: Purse, lang: str) -> Table:
    event = purse.event
    amounts = {
        "fees": event.fee * purse.entries,
        "expenses": event.expenses * -purse.entries,
        "added": event.added,
        "prizes": Money(-sum(purse.prizes.values())),
    }
    rows = [[say(f"tournament.fund-{key}", lang), own] for key, own in amounts.items() if own]
    rest = "tournament.fund-left" if purse.left_over >= 0 else "tournament.fund-short"
    total = Heading([say(rest, lang), Money(abs(purse.left_over))])
    return titled("tournament.fund", lang, [*rows, total] if rows else [])


def notices(play: Play) -> list[Text]:
    """What needs the director's attention."""
    ties = (play.about(tie) for tie in play.ties if tie.is_open)
    return [*play.problems(), *(misfit.text for misfit in play.misfits), *ties]
