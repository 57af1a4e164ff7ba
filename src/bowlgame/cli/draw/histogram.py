"""Bars over scores."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

_MOST_BARS = 31
_LONGEST_BAR = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


def histogram(counts: Mapping[int, int], text_of: Callable[[int], str]) -> Iterator[str]:
    low, high = min(counts), max(counts)
    sizes = (step * 10**power for power in range(10) for step in (1, 2, 5))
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
        yield f"{label:>{width}} {drawn:<{_LONGEST_BAR}} {text_of(bars[bar]):>25}"
