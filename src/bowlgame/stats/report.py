"""Statistics as figures, under the names of `stats --json`."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text
from bowlgame.rules.choose import find_game
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import OptionValue
from bowlgame.stats.counters import Counters, Tally
from bowlgame.stats.facts import Counts
from bowlgame.stats.handicap import handicap
from bowlgame.text import name_key
from bowlgame.values.numbers import shown, whole_number

_OF_BOWLING = ("head_pins", "first_shot_average", "strike_run", "leaves")
_OF_KEGELN = ("shots", "shot_average", "nines", "gutters", "kraenze")
_MOST_LEAVES = 10
_TREND_POINTS = 12
_TENPIN_BASIS = 220


class Settings(NamedTuple):
    basis: int | None = None
    percent: Fraction = Fraction(90)
    series: int = 3


def read_settings(basis: object, percent: object, series: object) -> Settings:
    """The percentage is taken as it is written, so that 0.1 is a tenth."""

    def refusal(name: str, value: object, low: int, high: int) -> BowlBadOption:
        kind = Text("stats.number" if name == "percent" else "stats.whole-number")
        return BowlBadOption(
            Text("stats.bad-setting", kind=kind, name=name, text=shown(value), low=low, high=high)
        )

    def whole(name: str, value: object, low: int, high: int) -> int:
        number = whole_number(value)
        if number is None or not low <= number <= high:
            raise refusal(name, value, low, high)
        return number

    share = shown(percent).rstrip("% ").replace(",", ".")
    if (
        not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,4}|/[1-9][0-9]{0,4})?", share)
        or Fraction(share) > 100
    ):
        raise refusal("percent", percent, 0, 100)
    return Settings(
        None if basis is None else whole("basis", basis, 0, 10**6),
        Fraction(share),
        whole("series", series, 1, 100),
    )


@dataclass(frozen=True)
class Rate:
    made: int
    attempts: int


@dataclass(frozen=True)
class Leave:
    pins: str
    made: int
    attempts: int


@dataclass(frozen=True)
class Figures:
    """Of one player, or of all. None stands where nothing is known."""

    player: str | None
    games: int
    pins: int
    average: int | None
    high: int | None
    low: int | None
    high_series: int | None
    handicap: int | None
    trend: list[float]
    strikes: Rate
    spares: Rate
    single_pin: Rate
    non_split: Rate
    splits: Rate
    head_pins: Rate
    open_frames: Rate
    clean_games: Rate
    first_shot_average: float | None
    strike_run: int | None
    leaves: list[Leave]
    shots: int
    shot_average: float | None
    nines: int | None
    gutters: int | None
    kraenze: int | None


@dataclass(frozen=True)
class Statistics:
    """Of one game with one set of options."""

    game: str
    options: dict[str, OptionValue]
    basis: int | None
    percent: float
    players: list[Figures]
    all: Figures


def report(counters: Counters, settings: Settings) -> Statistics:
    variant = counters.variant
    if settings.basis is None and variant.kind == TENPIN.kind:
        settings = settings._replace(basis=_TENPIN_BASIS)
    counters.settle()
    tallies = sorted(counters.players.values(), key=lambda tally: name_key(tally.name or ""))
    players = [_figures(counters, tally, settings) for tally in tallies]
    overall = _figures(counters, counters.overall(), settings._replace(basis=None))
    series = (each.high_series for each in players if each.high_series is not None)
    overall = replace(overall, high_series=max(series, default=None))
    return Statistics(
        variant.id, variant.options, settings.basis, float(settings.percent), players, overall
    )


def statistics_json(statistics: Statistics) -> dict[str, Any]:
    """Without the figures that the game does not have."""
    whole = asdict(statistics)
    foreign = _OF_KEGELN if find_game(statistics.game).rules.bowling_marks else _OF_BOWLING
    for figures in (*whole["players"], whole["all"]):
        for name in foreign:
            del figures[name]
    del whole["all"]["player"]
    return whole


def _figures(counters: Counters, tally: Tally, settings: Settings) -> Figures:
    counts, totals, basis = tally.counts, tally.totals(), settings.basis
    average = int(Fraction(sum(totals), len(totals))) if totals else None
    leaves = Counter({name: n for name, n in tally.leaves.items() if not name.endswith("made")})
    has_shots, lowest_wins = counts["shots"] > 0, counters.variant.rules.lowest_wins
    return Figures(
        player=tally.name,
        games=len(totals),
        pins=sum(totals),
        average=average,
        high=max(totals, default=None),
        low=min(totals, default=None),
        high_series=tally.high_series(settings.series),
        handicap=None
        if average is None or basis is None
        else handicap(average, basis, settings.percent, lowest_wins),
        trend=_trend(totals),
        strikes=_rate(counts, "strikes"),
        spares=_rate(counts, "spares"),
        single_pin=_rate(counts, "single_pin"),
        non_split=_rate(counts, "non_split"),
        splits=_rate(counts, "splits"),
        head_pins=_rate(counts, "head_pins"),
        open_frames=_rate(counts, "open_frames"),
        clean_games=_rate(counts, "clean_games"),
        first_shot_average=_mean(counts["first-shot pins"], counts["strikes"]),
        strike_run=tally.strike_run if counts["clean_games"] else None,
        leaves=[
            Leave(pins, tally.leaves[f"{pins} made"], attempts)
            for pins, attempts in leaves.most_common(_MOST_LEAVES)
        ],
        shots=counts["shots"],
        shot_average=_mean(counts["fallen"], counts["shots"]),
        nines=counts["nines"] if has_shots else None,
        gutters=counts["gutters"] if has_shots else None,
        kraenze=counts["kraenze"] if has_shots else None,
    )


def _trend(totals: list[int]) -> list[float]:
    """Averaged in equal stretches."""
    points = min(_TREND_POINTS, len(totals))
    cuts = [0, *(len(totals) * index // points for index in range(1, points + 1))]
    return [round(sum(totals[a:b]) / (b - a), 1) for a, b in pairwise(cuts)]


def _rate(counts: Counts, name: str) -> Rate:
    return Rate(counts[f"{name} made"], counts[name])


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 2) if count else None
