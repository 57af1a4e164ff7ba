"""Statistics as titled tables of text. The terminal and the web pages both show these."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.app.statistics import Answer
from bowlgame.engine.spelling import has_splits
from bowlgame.locale import decimal, say
from bowlgame.rules.variant import Variant
from bowlgame.stats.report import Figures, Leave, Rate, Statistics
from bowlgame.views.describe import name_with_options
from bowlgame.views.tables import Table

_BOWLING_TABLES = (
    ("strikes", "spares", "single_pin", "first_shot_average"),
    ("non_split", "splits"),
    ("head_pins",),
    ("open_frames", "clean_games", "strike_run"),
)
_NINEPIN_TABLE = ("shots", "shot_average", "nines", "kraenze", "gutters")
_TOTALS = ("games", "pins", "average", "high", "low", "high_series", "handicap")
_LEAVE_TITLES = ("player", "leave", "converted")
COLUMNS = {*_TOTALS, *_NINEPIN_TABLE, *_LEAVE_TITLES}.union(*_BOWLING_TABLES)
"""Each has its title among the messages."""
_LEAVES_SHOWN = 3


class FigureTable(NamedTuple):
    titles: list[str]
    rows: list[list[str | None]]


def named_figures(statistics: Statistics, lang: str) -> list[tuple[str, Figures]]:
    """Each player's, and last everybody's if there are several."""
    players = [(each.player or say("stats.nameless", lang), each) for each in statistics.players]
    return players + ([(say("stats.all", lang), statistics.all)] if len(players) > 1 else [])


def figure_tables(variant: Variant, statistics: Statistics, lang: str) -> Iterator[FigureTable]:
    """The totals first. A table is left out if nothing in it is known."""
    unfit = {"high", "high_series"} if variant.rules.lowest_wins else {"low"}
    unfit |= {"handicap"} if statistics.basis is None else set()
    totals = tuple(key for key in _TOTALS if key not in unfit)
    named = named_figures(statistics, lang)
    for keys in (totals, *(_BOWLING_TABLES if variant.rules.bowling_marks else [_NINEPIN_TABLE])):
        rows = [[name, *(_shown(getattr(each, key), lang) for key in keys)] for name, each in named]
        if any(cell not in (None, "0") for row in rows for cell in row[1:]):
            titles = (_title(variant, key, lang) for key in ("player", *keys))
            yield FigureTable(list(titles), rows)
    leaves: list[list[str | None]] = [
        [name if not rank else "", leave.pins, _shown(leave, lang)]
        for name, each in named
        for rank, leave in enumerate(each.leaves[: None if each is named[-1][1] else _LEAVES_SHOWN])
    ]
    if leaves:
        yield FigureTable([say(f"stats.{key}", lang) for key in _LEAVE_TITLES], leaves)


def ranking_table(variant: Variant, statistics: Statistics, lang: str) -> Table:
    """By average."""
    sign, best = (1, "low") if variant.rules.lowest_wins else (-1, "high")
    named = [
        each for each in named_figures(statistics, lang)[: len(statistics.players)] if each[1].games
    ]
    means = sorted(sign * Fraction(each.pins, each.games) for _, each in named)
    rows: list[list[Any]] = [
        [
            bisect_left(means, sign * Fraction(each.pins, each.games)) + 1,
            *(name, each.average, getattr(each, best), each.games),
        ]
        for name, each in named
    ]
    titles = (say(f"stats.{key}", lang) for key in ("player", "average", best, "games"))
    return Table("", ["#", *titles], sorted(rows, key=lambda row: row[0]))


def key_figures(variant: Variant, own: Figures, lang: str) -> list[tuple[str, str]]:
    """The few that head a player's page, as far as they are known."""
    rates = ("strikes", "spares", "single_pin")
    keys = ("average", "low" if variant.rules.lowest_wins else "high", "games")
    values = {
        key: getattr(own, key)
        for key in (*keys, *(rates if variant.rules.bowling_marks else _NINEPIN_TABLE[1:4]))
    }
    texts = {
        key: (f"{100 * value.made / value.attempts:.0f}%" if value.attempts else None)
        if isinstance(value, Rate)
        else _shown(value, lang)
        for key, value in values.items()
    }
    return [(say(f"stats.{key}", lang), text) for key, text in texts.items() if text]


def _title(variant: Variant, key: str, lang: str) -> str:
    is_points = key == "pins" and not (variant.rules.bowling_marks or variant.rules.volle_shots)
    return say("stats.points" if is_points else f"stats.{key}", lang)


def remarks(variant: Variant, statistics: Statistics, lang: str) -> Iterator[str]:
    """What the figures rest on, and what cannot be known."""
    overall = statistics.all
    if statistics.basis is not None:
        percent = decimal(statistics.percent, lang, 0 if statistics.percent.is_integer() else 1)
        key = "stats.handicap-rule-low" if variant.rules.lowest_wins else "stats.handicap-rule"
        yield say(key, lang, percent=percent, basis=statistics.basis)
    if not (overall.strikes.attempts or overall.shots):
        yield say("stats.no-shots", lang)
    elif has_splits(variant.rules):
        classified = overall.splits.attempts + overall.non_split.attempts
        if unknown := overall.spares.attempts - classified:
            yield say("stats.no-splits", lang, count=unknown)
        if not overall.leaves:
            yield say("stats.no-leaves", lang)


def left_out_text(answer: Answer, lang: str) -> str:
    counts = [(say(key, lang), count) for key, count in answer.left_out.items()]
    counts += [(name_with_options(variant, lang), count) for variant, count in answer.others]
    parts = [f"{count} × {what}" for what, count in counts]
    return say("stats.left-out", lang, parts=parts) if parts else ""


def _shown(value: object, lang: str) -> str | None:
    if isinstance(value, Rate | Leave):
        made, attempts = value.made, value.attempts
        return f"{made}/{attempts} {100 * made / attempts:3.0f}%" if attempts else None
    if isinstance(value, float):
        return decimal(value, lang, 2)
    return None if value is None else str(value)
