"""Telling the rows that add others up from the games of players with names such as Kim Sum."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from bowlgame.text import words_of

_SIGNS = ("Σ", "∑", "Ø", "⌀", "Max.", "Min.")  # without its dot, Max is a name
_OF_WHAT = "grand|sub|team|mannschafts?|gesamt|tages|zwischen"
_SUM_WORD = r"totals?|sum|summen?|gesamt|ergebnis"
_MEAN_WORD = r"averages?|avg|schnitt|durchschnitt|mittelwert"
_OCCASION = r"season|saison|series|serie|week|woche|day|tag|game|spiel|scratch|league|liga|\d+"
_AFTERWORDS = r"(?: (?:\d+|pins|score|game|team|scratch|holz|week|woche|of|for|[a-z]))*"
_SURE = re.compile(
    rf"(?:(?:(?:{_OF_WHAT}|{_OCCASION}|[a-z]) )*(?:{_SUM_WORD})"
    rf"|(?:.* )?(?:(?:{_OF_WHAT})(?:{_SUM_WORD}|{_MEAN_WORD})|{_MEAN_WORD})"
    r"|insgesamt|scratch|mean|all events|overall|(?:team )?(?:handicap|hdcp|hcp)"
    r"|(?:points|punkte)(?: won| lost)?|games won|opponents?|gegner"
    rf"|maximum|minimum|(?:high|best|bestes) (?:game|spiel)|lanes|bahn){_AFTERWORDS}"
)
_PERHAPS = re.compile(rf"(.*) (?:{_SUM_WORD}){_AFTERWORDS}|team|mannschaft")
_MOST_NAMES_KEPT = 10_000


@lru_cache(maxsize=4096)
def is_sum_label(cell: str) -> bool:
    """Whether it may be one. `Sums` knows better, from the rows above."""
    return is_sure_sum(cell) or bool(_PERHAPS.fullmatch(words_of(cell)))


def is_perhaps_name(label: str) -> bool:
    return bool(label) and not is_sure_sum(label)


@lru_cache(maxsize=4096)
def is_sure_sum(label: str) -> bool:
    return label.strip() in _SIGNS or bool(_SURE.fullmatch(words_of(label)))


class Sums:
    """The totals of the rows so far, by column."""

    def __init__(self, is_too_high: Callable[[int], bool]) -> None:
        self._is_too_high = is_too_high
        self._since_last: Counter[int] = Counter()
        self._overall: Counter[int] = Counter()
        self._rows_since_last = self._rows = 0
        self._names: set[str] = set()

    def add(self, names: Iterable[str], totals: Mapping[int, int | None]) -> None:
        if len(self._names) < _MOST_NAMES_KEPT:
            self._names.update(map(words_of, names))
        for column, total in totals.items():
            self._since_last[column] += total or 0
            self._overall[column] += total or 0
        self._rows_since_last += 1
        self._rows += 1

    def start_anew(self) -> None:
        self._since_last, self._rows_since_last = Counter(), 0

    def add_up_to(self, totals: Mapping[int, int | None]) -> bool:
        """None stands for a number with decimals, which only an average has."""
        return all(
            total is None
            or self._is_too_high(total)
            or (self._rows_since_last > 1 and total == self._since_last[column])
            or (self._rows > 1 and total == self._overall[column])
            for column, total in totals.items()
        )

    def is_sum(self, label: str, totals: Mapping[int, int | None]) -> bool:
        """`Reds Total` is one if the Reds stand above it, or if its numbers fit no player."""
        if is_sure_sum(label):
            return True
        found = _PERHAPS.fullmatch(words_of(label))
        if not found or found[0] in self._names:
            return False
        return found[1] in self._names or self.add_up_to(totals)
