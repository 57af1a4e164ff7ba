"""One player's week, from the texts of its cells: in a file, or in the grid of a page."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.cells import absentee_total, plain, stand_in_kind
from bowlgame.files.judge import number_in
from bowlgame.league.checks import read_points
from bowlgame.league.fixture import Blind, Entry
from bowlgame.league.format import Format
from bowlgame.league.recap import SAT_OUT, Mark, RecapRow, highest_score, named_row
from bowlgame.limits import MOST_HANDICAP
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.text import name_key, words_of
from bowlgame.values.numbers import shown

_FORFEITS = ("forfeit", "forfeited", "ff", "kampflos", "nicht angetreten")
_VACANCIES = ("vacant", "vacancy", "vakant", "unbesetzt")


class Cells(NamedTuple):
    name: str
    games: Sequence[str] = ()
    lanes: Sequence[str] = ()
    halves: Sequence[str] = ()
    total: str = ""
    sets: str = ""
    average: str = ""
    handicap: str = ""


def is_forfeit(cell: str) -> bool:
    return cell.strip().lower() in _FORFEITS


def read_entry(form: Format, team: str, cells: Cells) -> Entry | None:
    """None for a row without a score."""
    kind, people, label, *_ = read_name(bool(form.lanes), team, cells.name)
    most = highest_score(form, kind)
    marks = tuple([read_mark(cell, most) for cell in cells.games or cells.lanes])
    total = None if cells.games else _total(RecapRow(marks=marks), cells, most)
    if not (entry := RecapRow(kind, people, label, marks, total).entry(team, len(cells.games))):
        return None
    if not entry.name:
        raise BowlBadOption(Text("match.name-empty"))
    if not (cells.sets or cells.average or cells.handicap):
        return entry
    average, handicap = read_whole(cells.average), read_whole(cells.handicap)
    return entry._replace(sets=read_sets(cells.sets), average=average, handicap=handicap)


def _total(row: RecapRow, cells: Cells, most: int) -> Mark:
    halves = RecapRow(marks=tuple(read_mark(cell, most) for cell in cells.halves)).lanes()
    stated = read_mark(cells.total, most)
    sums = [sum(parts) for parts in (row.lanes(), halves) if parts]
    sums += [stated] if isinstance(stated, int) else []
    if len(set(sums)) > 1:
        raise BowlBadOption(Text("league.parts-differ", sums=sums))
    return read_mark(str(sums[0]), most) if sums else stated


def read_sets(cell: str) -> Fraction | None:
    return read_points(text) if cell and (text := plain(cell)) else None


@lru_cache(maxsize=4096)
def read_name(has_lanes: bool, team: str, name: str) -> RecapRow:
    """A row that has only its name. The team's own name marks its totals."""
    if not name_key(name):
        return RecapRow()
    name = clean_name(name)
    if name_key(name) == name_key(team):
        return named_row("team", name)
    if words_of(name).rstrip("0123456789 ") in _VACANCIES or stand_in_kind(name):
        return named_row("vacant", name)
    return named_row("shared" if has_lanes and " / " in name else "bowler", name)


@lru_cache(maxsize=4096)
def read_mark(cell: str, most: int) -> Mark:
    text = plain(cell)
    if text in ("", "-", "–"):
        return SAT_OUT if text else None
    given = absentee_total(text)
    pins = number_in(given or text)
    if given != "" and (pins is None or not 0 <= pins <= most):
        raise BowlBadOption(Text("league.bad-score", text=shown(text), most=most))
    return pins if given is None else Blind(pins)


def read_whole(cell: str) -> int | None:
    """An average may have a fraction, which is dropped."""
    if not cell or (text := plain(cell)) in ("", "-"):
        return None
    number = number_in(re.sub(r"(?<=[0-9])[.,][0-9]+$", "", text))
    if number is None or abs(number) > MOST_HANDICAP:
        raise BowlBadOption(Text("league.bad-number", text=shown(text)))
    return number
