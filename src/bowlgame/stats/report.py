"""Statistics as plain figures: the shape of `stats --json`, which the tables and pages show too."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.rules.catalogue import TENPIN
from bowlgame.rules.variant import Variant
from bowlgame.stats.counters import Counters, Counts, PlayedGame, Tally
from bowlgame.stats.handicap import handicap
from bowlgame.text import name_key

Figures = dict[str, Any]

RATES = ("strikes", "spares", "single_pin", "non_split", "splits", "open_frames", "clean_games")
_MOST_LEAVES = 10
_TREND_POINTS = 12
_TENPIN_BASIS = 220


class Settings(NamedTuple):
    basis: int | None = None
    percent: Fraction = Fraction(90)
    series: int = 3


def gather(
    games: Iterable[PlayedGame], wanted: Variant, exactly: bool, any_game: bool
) -> tuple[Counters, list[Counters]]:
    """The statistics of the wanted game, and those of the others.

    If it was never played, the most played takes its place: one with other options unless
    `exactly`, and another game if `any_game`.
    """
    found: dict[object, Counters] = {}
    for game in games:
        key = game.variant.kind
        if key not in found:
            found[key] = Counters(game.variant)
        found[key].add(game)
    ranked = sorted(found.values(), key=lambda counters: -counters.games)
    fitting = (s for s in ranked if not exactly and (any_game or s.variant.id == wanted.id))
    chosen = found.get(wanted.kind) or next(fitting, Counters(wanted))
    return chosen, [counters for counters in ranked if counters is not chosen]


def report(counters: Counters, settings: Settings) -> Figures:
    variant = counters.variant
    if settings.basis is None and variant.kind == TENPIN.kind:
        settings = settings._replace(basis=_TENPIN_BASIS)
    tallies = sorted(counters.players.values(), key=lambda tally: name_key(tally.name or ""))
    return {
        "game": variant.id,
        "options": variant.options,
        "basis": settings.basis,
        "percent": float(settings.percent),
        "players": [{"player": t.name, **_figures(counters, t, settings)} for t in tallies],
        "all": _figures(counters, counters.overall(), settings._replace(basis=None)),
    }


def _figures(counters: Counters, tally: Tally, settings: Settings) -> Figures:
    counts, average, basis = counters.counts_of(tally), tally.average, settings.basis
    totals = [total for *_, total in tally.totals]
    leaves = Counter({name: n for name, n in tally.leaves.items() if not name.endswith("made")})
    figures = {
        "games": len(totals),
        "pins": tally.pins,
        "average": average,
        "high": max(totals, default=None),
        "low": min(totals, default=None),
        "high_series": max(tally.series(settings.series), default=None),
        "handicap": None
        if average is None or basis is None
        else handicap(average, basis, settings.percent, counters.variant.rules.lowest_wins),
        "trend": [round(point, 1) for point in tally.trend(_TREND_POINTS)],
        **{name: _rate(counts, name) for name in RATES},
    }
    if counters.variant.rules.bowling_marks:
        return figures | {
            "first_shot_average": _mean(counts["first-shot pins"], counts["strikes"]),
            "strike_run": tally.strike_run if counts["clean_games"] else None,
            "leaves": [
                {"pins": name, **_rate(tally.leaves, name)}
                for name, _ in leaves.most_common(_MOST_LEAVES)
            ],
        }
    return figures | {
        "shots": counts["shots"],
        "shot_average": _mean(counts["fallen"], counts["shots"]),
        **{
            name: counts[name] if counts["shots"] else None
            for name in ("nines", "gutters", "kraenze")
        },
    }


def _rate(counts: Counts, name: str) -> dict[str, int]:
    return {"made": counts[f"{name} made"], "attempts": counts[name]}


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 2) if count else None
