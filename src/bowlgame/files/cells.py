"""What single cells mean: blanks, totals, labels of sum rows, and pins left standing."""

import re
from functools import lru_cache
from typing import Any

from bowlgame.engine.notation import looks_like_shots, tokens_of
from bowlgame.rules.base import Rules
from bowlgame.text import words_of
from bowlgame.values.dates import MONTH_NUMBERS, readings

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
UNCALCULATED = "#FORMULA!"
"""What stands for a workbook's formula that has no stored value."""

_NOTHING = frozenset({"", "na", "n/a", "#n/a", "#nv", "nan", "null", "none", "k.a."})
_YES = frozenset(
    ("1", "x", "y", "j", "yes", "ja", "oui", "si", "sí", "t", "true", "wahr", "✓", "✔", "✅", "*")
)
_COMPUTED = re.compile(r"[0-9]+[.,](?:0{9}|9{9})[0-9]*")
_WHOLE = re.compile(r"([-+]?[0-9]+)[.,]0{1,2}")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,9})?[eE]\+?0?[0-9]")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_ABSENT = "a|ab|abs|absent|abw|abwesend|b|blind|v|vac|vacant|dnp|dns|fehlt|entschuldigt|krank"
_ABSENT_TOTAL = re.compile(rf"(?:(?:{_ABSENT}) ?(\d{{1,4}})?|(\d{{1,4}}) (?:{_ABSENT}))")
_DATE_SHAPE = re.compile(
    r"\d+([-./])\d+\1\d\d(\d\d)?\b|\d{4}-\d\d-\d\d|[a-z]{3}.*\d{4}", re.IGNORECASE
)
_VACANT = re.compile(r"\b(?:v|vac|vacant|vacancy)\b")
_STAND_IN = re.compile(
    r"(?:absent|absentee|abwesend|vacant|vacancy|blind|blind score)(?: \d+)?|.* (?:abs|absent|abw)"
)


@lru_cache(maxsize=2048)
def plain(cell: str) -> str:
    """Without padding, a spreadsheet's `.0` or text guard, and empty if it says "no value"."""
    text = cell.strip().removeprefix("'")
    if not text.isascii():
        text = text.translate(_WIDE_DIGITS)
    if found := _WHOLE.fullmatch(text):
        return found[1]
    if _COMPUTED.fullmatch(text) and len(text) < 30:  # a formula's 165.00000000000003
        return str(round(float(text.replace(",", "."))))
    if _SCIENTIFIC.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return "" if text.lower() in _NOTHING else text


def is_filler(cell: str) -> bool:
    """Whether a plain cell may stand where no shot was thrown."""
    return cell in ("", "0", "-", "–", "—", "-1")


@lru_cache(maxsize=4096)
def is_shots(rules: Rules[Any], cell: str) -> bool:
    """Whether a cell is mostly shots, so that one typo does not make a game a name."""
    words = tokens_of(plain(cell)[:2000])
    return 2 * sum(looks_like_shots(rules, word) for word in words) > len(words) and (
        len(words) > 3 or all(looks_like_shots(rules, word) for word in words)
    )


def is_date(cell: str) -> bool:
    return bool(len(cell) < 40 and _DATE_SHAPE.search(cell) and readings(cell))


def name_in(cell: str) -> str | None:
    name = cell.strip()
    is_guarded = name.startswith("'") and name[1:].lstrip("'").startswith(FORMULA_STARTS)
    return name[is_guarded:] or None


def is_yes(cell: str) -> bool:
    return plain(cell).lower() in _YES


def stand_in_kind(name: str, total: str = "") -> str | None:
    """`vacancy` or `absentee`, if the name or the mark beside the total says so."""
    is_stand_in = bool(_STAND_IN.fullmatch(words_of(name)))
    if _VACANT.search(words_of(name if is_stand_in else total)):
        return "vacancy"
    return "absentee" if is_stand_in else None


def absentee_total(cell: str) -> str | None:
    """The number that a league gave an absent bowler (`a150`), empty if it gave none, or None."""
    found = _ABSENT_TOTAL.fullmatch(words_of(cell))
    return found and (found[1] or found[2] or "")


def leave_in(cell: str, standing: int) -> frozenset[int] | None:
    """The pins named, if they are as many as stand. A spreadsheet may have made them a date."""
    words = words_of(cell).split()
    numbers = [int(word) if word.isdigit() else MONTH_NUMBERS.get(word, 0) for word in words]
    candidates = [numbers]
    for day in readings(cell).values():
        candidates.append([day.day, day.month, day.year - 2000])
        if not 2001 <= day.year <= 2010:  # the year that the spreadsheet added to two pins
            candidates.append([day.day, day.month])
    fitting = {
        frozenset(pins)
        for pins in candidates
        if len(set(pins)) == len(pins) == standing and all(1 <= pin <= 10 for pin in pins)
    }
    return fitting.pop() if len(fitting) == 1 else None
