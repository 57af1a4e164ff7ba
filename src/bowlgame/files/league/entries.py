"""One player's week, from the texts of its cells: in a file, or in the grid of a page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.cells import absentee_total, plain, stand_in_kind
from bowlgame.files.judge import number_in
from bowlgame.league.fixture import Blind, Entry, Kind, Score
from bowlgame.league.format import Format
from bowlgame.league.season import read_points
from bowlgame.limits import MOST_HANDICAP
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.odds.bounds import possible_totals
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key, words_of
from bowlgame.values.numbers import shown

_FORFEITS = ("forfeit", "forfeited", "ff", "kampflos", "nicht angetreten")
_VACANCIES = ("vacant", "vacancy", "vakant", "unbesetzt")
_MOST_OF_A_TEAM = 99_999


class Cells(NamedTuple):
    name: str
    games: Sequence[str] = ()
    lanes: Sequence[str] = ()
    halves: Sequence[str] = ()
    total: str = ""
    sets: str = ""
    average: str = ""
    handicap: str = ""


def is_forfeit(cells: Cells) -> bool:
    texts = (cells.name, cells.total, *cells.games, *cells.lanes)
    return any(text.strip().lower() in _FORFEITS for text in texts)


def read_entry(form: Format, team: str, cells: Cells) -> Entry | None:
    """None for a row without a score."""
    kind, name = _kind_and_name(team, cells.name)
    most = _MOST_OF_A_TEAM if kind == "team" else _highest(form.game)
    scores = tuple([_score(cell, most) for cell in cells.games])
    lanes: tuple[int, ...] = ()
    if not scores:
        lanes, halves = _parts(cells.lanes, most), _parts(cells.halves, most)
        stated = _score(cells.total, most)
        sums = [sum(parts) for parts in (lanes, halves) if parts] + [stated] * (type(stated) is int)
        if len(set(sums)) > 1:
            raise BowlBadOption(Text("league.parts-differ", sums=sums))
        is_absent = any(isinstance(_score(cell, most), Blind) for cell in cells.lanes)
        scores = (_score(str(sums[0]), most) if sums else Blind() if is_absent else stated,)
    if not any(score is not None for score in scores):
        if kind != "vacant":
            return None
        scores = (Blind(),) * len(scores)
    if not name and kind == "bowler":
        raise BowlBadOption(Text("match.name-empty"))
    if kind == "bowler" and form.lanes and " / " in name:
        kind = "shared"
    elif kind == "vacant":
        scores = tuple(Blind(score) if isinstance(score, int) else score for score in scores)
    sets = read_points(text) if (text := plain(cells.sets)) else None
    return Entry(name, kind, scores, lanes, sets, _whole(cells.average), _whole(cells.handicap))


@lru_cache(maxsize=4096)
def _kind_and_name(team: str, name: str) -> tuple[Kind, str]:
    if not name_key(name):
        return "bowler", ""
    if name_key(name) == name_key(team):
        return "team", clean_name(name)
    is_vacant = words_of(name).rstrip("0123456789 ") in _VACANCIES or stand_in_kind(name)
    return "vacant" if is_vacant else "bowler", clean_name(name)


@lru_cache(maxsize=32)
def _highest(game: Variant | None) -> int:
    bounds = possible_totals(game.rules) if game else None
    return bounds[1] if bounds else MOST_HANDICAP


@lru_cache(maxsize=4096)
def _score(cell: str, most: int) -> Score:
    text = plain(cell)
    if text in ("", "-", "–"):
        return None
    given = absentee_total(text)
    pins = number_in(given or text)
    if given != "" and (pins is None or not 0 <= pins <= most):
        raise BowlBadOption(Text("league.bad-score", text=shown(text), most=most))
    return pins if given is None else Blind(pins)


def _parts(cells: Sequence[str], most: int) -> tuple[int, ...]:
    """Up to the last that has a score. One before it that was not played counts 0."""
    scores = [_score(cell, most) for cell in cells]
    while scores and not isinstance(scores[-1], int):
        scores.pop()
    return tuple(score if isinstance(score, int) else 0 for score in scores)


def _whole(cell: str) -> int | None:
    """An average may have a fraction, which is dropped."""
    if not cell or (text := plain(cell)) in ("", "-"):
        return None
    number = number_in(re.sub(r"(?<=[0-9])[.,][0-9]+$", "", text))
    if number is None or abs(number) > MOST_HANDICAP:
        raise BowlBadOption(Text("league.bad-number", text=shown(text)))
    return number
