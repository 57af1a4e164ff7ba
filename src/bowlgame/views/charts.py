"""Line charts, as the coordinates that a page draws."""

from collections.abc import Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from bowlgame.club.year import Year
from bowlgame.locale import day_text, say

LEFT, RIGHT, TOP, BOTTOM = 48, 296, 10, 140
_NAMED_LINES, _DAYS_AVERAGED = 4, 5

Points = Sequence[tuple[float, float]]
"""Each from 0 to 1, rightwards and upwards."""


class Chart(NamedTuple):
    title: str
    lines: list[str]
    """The points of each, as SVG takes them. The first few get a colour."""
    legend: list[str]
    scale: tuple[object, object]
    """The labels of the lowest and the highest value."""
    span: tuple[str, str]
    dots: Sequence[tuple[float, float]] = ()


def race_chart(year: Year, lang: str) -> Chart | None:
    if not (year.kings and year.race[1:]):
        return None
    top = year.table[0].points
    lines = [_evenly([points[row.name] / top for _, points in year.race]) for row in year.table]
    names = [row.name for row in year.table[:_NAMED_LINES]]
    span = day_text(year.race[0][0], lang), day_text(year.race[-1][0], lang)
    return Chart(say("club.race", lang), lines, names, (0, top), span)


def swing_chart(swings: Sequence[tuple[str, Sequence[float]]], lang: str) -> Chart:
    """The winner first, and then whoever came closest."""
    in_order = [swings[0], *sorted(swings[1:], key=lambda side: -max(side[1]))]
    lines, names = [_evenly(swing) for _, swing in in_order], [name for name, _ in in_order]
    span = say("web.start", lang), say("odds.last-shot", lang)
    return Chart(say("odds.how-it-swung", lang), lines, names[:_NAMED_LINES], ("0%", "100%"), span)


def trend_chart(averages: Sequence[tuple[date, float]], lang: str) -> Chart | None:
    if not averages[1:]:
        return None
    first, last = averages[0][0], averages[-1][0]
    low, high = (end(average for _, average in averages) for end in (min, max))
    days = [
        ((day - first) / (last - first), (own - low) / (high - low or 1)) for day, own in averages
    ]
    recent = [
        (x, fmean(y for _, y in days[max(0, at + 1 - _DAYS_AVERAGED) : at + 1]))
        for at, (x, _) in enumerate(days)
    ]
    span = day_text(str(first), lang), day_text(str(last), lang)
    title = say("odds.trend", lang)
    return Chart(title, [_line(recent)], [], (int(low), int(high)), span, _placed(days))


def _evenly(values: Sequence[float]) -> str:
    return _line([(at / max(len(values) - 1, 1), value) for at, value in enumerate(values)])


def _line(points: Points) -> str:
    return " ".join(f"{x},{y}" for x, y in _placed(points))


def _placed(points: Points) -> Points:
    return [
        (round(LEFT + (RIGHT - LEFT) * x, 1), round(BOTTOM - (BOTTOM - TOP) * y, 1))
        for x, y in points
    ]
