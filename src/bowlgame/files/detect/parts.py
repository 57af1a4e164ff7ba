"""Columns that are parts of one game, though they look like games: halves, lanes or sets."""

import re
from collections import defaultdict

from bowlgame.files.detect.sample import Sample
from bowlgame.files.detect.sampling import mostly
from bowlgame.files.judge import number_in
from bowlgame.files.refusals import Hint
from bowlgame.text import words_of

_HALVES = (
    re.compile(r"(?:.* )?(?:v|vo|voll|volle|vollen|full|plne)"),
    re.compile(r"(?:.* )?(?:r|a|ab|abr|raumen|abraumen|raeumen|abraeumen|clearing|dorazka)"),
)
_STRETCH = re.compile(r"(?:.* )?(?:set|satz|bahn|lane|b|durchgang|dg)")
_OF_KEGELN = re.compile(r"\b(?:holz|kegel|fehlwurfe?)\b")


def part_columns(sample: Sample) -> list[int]:
    """None unless titles or values say so. It refuses parts of Kegeln in a game of bowling."""
    header, rules = sample.header, sample.rules
    stems = defaultdict(list)
    for column, title in enumerate(header.titles):
        if sample.values(column) and sample.is_numeric(column):
            stems[" ".join(w for w in words_of(title).split() if not w.isdigit())].append(column)
    halves = [_fullest(stems, pattern) for pattern in _HALVES]
    # A weak Abräumen may be as small as a single shot, so the first half speaks for both.
    are_halves = len(halves[0]) == len(halves[1]) and sample.holds_totals(*halves[0])
    columns = sorted(halves[0] + halves[1]) if are_halves else []
    totals = {stem: own for stem, own in stems.items() if sample.holds_totals(*own)}
    stretches = _fullest(totals, _STRETCH)
    if not rules.bowling_marks:
        is_by_lane = rules.sheet_style == "halves"
        if (
            columns and not is_by_lane and sample.sum_column(columns) is None
        ):  # two games, as likely as two halves
            hints = [*(Hint({"score": half}) for half in halves), Hint({"part": columns})]
            raise sample.question("files.which-score", columns, *hints)
        if columns and _are_rows_lanes(sample, columns):
            hint = Hint({"part": columns}, "classic", {"lanes": 1})
            raise sample.question("files.like-lanes", columns, hint)
        fitting = (own for own in totals.values() if is_by_lane and _are_lanes(sample, own))
        return columns or next(fitting, stretches if is_by_lane and stretches[1:] else [])
    says_kegeln = any(_OF_KEGELN.search(header.word(at)) for at in range(len(header.titles)))
    if stretches[1:] and says_kegeln and not sample.judge.reading.is_game_named:
        columns = columns or stretches
    if columns:
        raise sample.question("files.like-parts", columns, Hint({"part": columns}, "classic"))
    return []


def _fullest(stems: dict[str, list[int]], pattern: re.Pattern[str]) -> list[int]:
    return max((own for stem, own in stems.items() if pattern.fullmatch(stem)), key=len, default=[])


def _are_rows_lanes(sample: Sample, columns: list[int]) -> bool:
    """A column numbers the lanes, and most rows are no more than one lane's worth."""
    header, most = sample.header, sample.judge.highest_total
    has_lanes = any(_STRETCH.fullmatch(header.word(at)) for at in range(len(header.titles)))
    sums = (sum(number_in(row[at]) or 0 for at in columns) for row in sample.rows)
    return has_lanes and sample.frames > 1 and mostly(0 < n * sample.frames <= most for n in sums)


def _are_lanes(sample: Sample, columns: list[int]) -> bool:
    """A column for each lane, whose numbers are so small that all of them make just one game."""
    numbers = sample.numbers(*columns)
    is_one_game = max(numbers, default=0) * len(columns) <= sample.judge.highest_total
    return len(columns) == sample.frames > 1 and is_one_game
