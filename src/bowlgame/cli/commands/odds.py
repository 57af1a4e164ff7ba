"""`bowlgame odds`: what can still happen."""

from collections import Counter
from collections.abc import Iterator
from textwrap import fill

import click

from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.options import Invocation, game_options, json_option, lang_option
from bowlgame.cli.output import print_json
from bowlgame.cli.parsing import ShotsCommand
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.locale import decimal, grouped
from bowlgame.odds.bounds import final_bounds
from bowlgame.odds.distribution import count_ways, mean, median, modes
from bowlgame.rules.choose import require_solo

_MOST_BARS = 31
_LONGEST_BAR = 40
_MOST_EXACT_DIGITS = 19
_EIGHTHS = " ▏▎▍▌▋▊▉"


@click.command("odds", cls=ShotsCommand)
@click.argument("shots", nargs=-1)
@game_options
@json_option
@lang_option
@click.pass_obj
def command(call: Invocation, shots: tuple[str, ...]) -> None:
    """Count the ways to each final score, from the start or after SHOTS."""
    variant = require_solo(call.variant())
    record = Record(variant.rules)
    read_game(record, " ".join(shots))
    low, high = final_bounds(record)
    counts = count_ways(record)
    if call.json:
        games = str(sum(counts.values())) if counts else None
        by_score = {str(score): str(n) for score, n in counts.items()} if counts else None
        print_json({"min": low, "max": high, "games": games, "counts": by_score})
        return
    print(call.say("cli.odds-bounds", game=variant.name(), low=low, high=high))
    if counts is None:
        print(fill(call.say("cli.odds-endless"), WIDTH))
        return
    games = grouped(sum(counts.values()), call.lang)
    print(fill(f"{call.say('cli.odds-games')} {games}", WIDTH), end="\n\n")
    print(*_histogram(counts, call.lang), sep="\n", end="\n\n")
    most_common = modes(counts)
    print(
        call.say(
            "cli.odds-figures",
            mean=decimal(float(mean(counts)), call.lang, 2),
            median=median(counts),
            mode=[*most_common[:4], "…"] if len(most_common) > 5 else most_common,
        )
    )
    print(fill(call.say("cli.odds-no-forecast"), WIDTH))


def _histogram(counts: dict[int, int], lang: str) -> Iterator[str]:
    low, high = min(counts), max(counts)
    sizes = (step * 10**power for power in range(9) for step in (1, 2, 5))
    size = next(size for size in sizes if high // size - low // size < _MOST_BARS)
    bars: Counter[int] = Counter()
    for score, count in counts.items():
        bars[score // size] += count
    labels = {}
    for bar in range(low // size, high // size + 1):
        first, last = max(low, bar * size), min(high, (bar + 1) * size - 1)
        labels[bar] = f"{first}…{last}" if first < last else str(first)
    width, most = max(map(len, labels.values())), max(bars.values())
    for bar, label in labels.items():
        eighths = -(-bars[bar] * _LONGEST_BAR * 8 // most)  # rounded up: a rare score still shows
        drawn = "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()
        digits = str(bars[bar])
        exact = len(str(most)) <= _MOST_EXACT_DIGITS or len(digits) <= _MOST_EXACT_DIGITS - 4
        count_text = grouped(bars[bar], lang) if exact else _rounded(digits, lang)
        yield f"{label:>{width}} {drawn:<{_LONGEST_BAR}} {count_text:>25}"


def _rounded(digits: str, lang: str) -> str:
    return f"≈ {decimal(int(digits[:6]) / 100_000, lang, 2)}·10^{len(digits) - 1}"
