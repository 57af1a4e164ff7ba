"""A bowler's costs, splits and records, as tables and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from statistics import fmean
from typing import Any

from bowlgame.app.diagnosis import Costs
from bowlgame.locale import decimal, say
from bowlgame.odds.costs import Leave
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import PlayedGame
from bowlgame.stats.report import Figures, Rate, Statistics
from bowlgame.views.tables import Table, titled

_LEAVES_SHOWN, _BESTS_SHOWN, _OPPONENTS_SHOWN = 10, 3, 20


def costs_json(costs: Costs | None) -> dict[str, Any] | None:
    if costs is None:
        return None
    leaves = [
        {"standing": leave[0], "pins": leave[1] or None, "split": leave[2]}
        | {"attempts": attempts, "missed": missed, "lost": round(lost, 2)}
        for leave, attempts, missed, lost in costs.leaves
    ]
    gains = {"one_more_strike": costs.one_more_strike, "single_pins": costs.single_pins}
    return {"games": costs.games, "leaves": leaves} | {
        key: gain and round(gain, 2) for key, gain in gains.items()
    }


def costs_table(name: str | None, costs: Costs, lang: str) -> Table:
    rows = [
        [_leave_text(leave, lang), attempts, missed, Fraction(round(lost * 10), 10)]
        for leave, attempts, missed, lost in costs.leaves[:_LEAVES_SHOWN]
    ]
    return titled("odds.costs", lang, rows, name=name or say("odds.you", lang), games=costs.games)


def _leave_text(leave: Leave, lang: str) -> str:
    standing, pins, is_split = leave
    text = pins or say("odds.standing", lang, count=standing)
    return f"{text} ({say('web.split', lang)})" if is_split else text


def gains(costs: Costs, lang: str) -> Iterator[str]:
    if costs.one_more_strike is not None:
        yield say("odds.one-more-strike", lang, pins=decimal(costs.one_more_strike, lang))
    if costs.single_pins is not None:
        key = "odds.single-pins" if costs.single_pins >= 0.05 else "odds.single-pins-fine"
        yield say(key, lang, pins=decimal(costs.single_pins, lang))


def split_table(title: str, groups: dict[str, Statistics], lang: str) -> Table:
    def share(rate: Rate) -> int | None:
        return round(100 * rate.made / rate.attempts) if rate.attempts else None

    rows = [
        [
            value or "–",
            each.player,
            each.games,
            each.average,
            each.high,
            share(each.strikes),
            share(each.spares),
        ]
        for value, statistics in groups.items()
        for each in statistics.players
    ]
    table = titled("odds.by", lang, rows, title=title)
    return table._replace(titles=[title, *table.titles[1:]])


def daily_averages(own: Sequence[PlayedGame]) -> list[tuple[date, float]]:
    days = defaultdict(list)
    for game in own:
        if game.date:
            days[date.fromisoformat(game.date)].append(game.total)
    return [(day, fmean(totals)) for day, totals in sorted(days.items())]


def bests_table(variant: Variant, own: Sequence[PlayedGame], figures: Figures, lang: str) -> Table:
    sign = 1 if variant.rules.lowest_wins else -1
    games = sorted(own, key=lambda game: sign * game.total)[:_BESTS_SHOWN]
    rows: list[list[Any]] = [
        [say("odds.best-game", lang), g.total, g.date and date.fromisoformat(g.date)] for g in games
    ]
    for day, average in sorted(daily_averages(own), key=lambda each: sign * each[1])[:1]:
        rows.append([say("odds.best-day", lang), int(average), day])
    for key, value in (
        ("stats.high_series", figures.high_series if sign < 0 else None),
        ("stats.strike_run", figures.strike_run),
    ):
        rows += [[say(key, lang), value, None]] if value else []
    return titled("odds.bests", lang, rows)


def opponents_table(records: dict[str, Counter[int]], lang: str) -> Table:
    rows = [[name, own[1], own[0], own[-1]] for name, own in records.items()]
    return titled("odds.head-to-head", lang, rows[:_OPPONENTS_SHOWN])
