"""The columns that say whether a row's player was there."""

import re
from functools import lru_cache

from bowlgame.files.cells import absentee_total, is_yes, plain, stand_in_kind
from bowlgame.files.detect.header import Header
from bowlgame.files.judge import Judge
from bowlgame.text import words_of
from bowlgame.values.numbers import shown

_NO = frozenset(
    ("", "0", "-", "–", "n", "no", "nein", "non", "f", "false", "falsch", "✗", "✘", "❌")
)
_ABSENCE = re.compile(r"\b(?:absent|absentee|abwesend|blind|blindwert|krank|entschuldigt)\b")
_THERE = frozenset(("p", "present", "anwesend", "da", "bowled", "played", "gespielt", "ok"))


@lru_cache(maxsize=1024)
def truth_in(cell: str) -> bool | None:
    """None unless it is a flag. A blank is no."""
    return False if plain(cell).lower() in _NO else is_yes(cell) or None


@lru_cache(maxsize=1024)
def is_absence(cell: str) -> bool:
    """A word such as `blind`. A single letter may as well be a team or a class."""
    is_word = absentee_total(cell) == "" or stand_in_kind(cell) or _ABSENCE.search(words_of(cell))
    return len(cell.strip()) > 2 and bool(is_word)


class Attendance:
    def __init__(self, judge: Judge, header: Header, rows: list[list[str]]) -> None:
        self._judge, self._header = judge, header
        self.columns = {role: header.fitting(role) for role in ("absent", "present")}
        self._doubted: set[int] = set()
        # Where presence is only ever ticked, a blank means absent.
        self._ticked = {
            at
            for at in self.columns["present"]
            if {truth_in(row[at]) for row in rows if plain(row[at])} == {True}
        }

    def absence(self, line: int, cells: list[str]) -> str:
        """`absentee`, `vacancy`, or nothing."""
        for role, columns in self.columns.items():
            for at in columns:
                if self._says_absent(line, at, plain(cells[at]), yes=role == "absent"):
                    kind = stand_in_kind(cells[at]) or stand_in_kind(self._header.titles[at])
                    return kind or "absentee"
        return ""

    def _says_absent(self, line: int, column: int, text: str, yes: bool) -> bool:
        if not text:
            return column in self._ticked
        if (truth := truth_in(text)) is not None:
            return truth == yes
        if is_absence(text) or absentee_total(text) == "":
            return True
        if text.lower() not in _THERE and column not in self._doubted:
            self._doubted.add(column)
            title = self._header.titles[column].strip()
            self._judge.doubt(line, "files.no-flag", title=title, text=shown(text))
        return False
