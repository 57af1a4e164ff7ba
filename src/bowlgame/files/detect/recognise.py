"""Recognising how a sheet lays out its games, from its first rows."""

import re

from bowlgame.bowlexception import BowlFileError
from bowlgame.engine.notation import tokens_of
from bowlgame.files.cells import is_date, is_shots, plain
from bowlgame.files.detect.header import Header, guess_header, read_header
from bowlgame.files.detect.sampling import Layout
from bowlgame.files.detect.title_rows import counts_up, header_at, size_of, spread_frames
from bowlgame.files.detect.titled import TitledSample
from bowlgame.files.detect.told import Told, is_number, titles_in, told_header, told_on
from bowlgame.files.detect.untitled import untitled_layout
from bowlgame.files.findings import at_line
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.lines import GameLines, split_line
from bowlgame.limits import MOST_ROWS_ABOVE_TITLES
from bowlgame.locale import Text

SAMPLE_ROWS = 120
_WORD = re.compile(r"[^\W\d_]")
_MOST_NUMBERS_IN_A_TITLE = 8


def recognise(judge: Judge, sample: list[Row]) -> tuple[Layout, int] | None:
    """The layout, and how many rows of the sample stand before its data."""
    told = told_on(judge.sheet, judge.reading.columns)
    if told and (row := _told_row(judge, sample, told)):
        index, titles, height = row
        spread_frames(named := told_header(titles, told))
        return _below(judge, sample, index, named, height)
    rules = judge.reading.variant.rules
    has_titles = False
    for index, (line, cells) in enumerate(sample):
        following = [cells for _, cells in sample[index + 1 : index + 6]]
        if _numbers_columns(cells) and following and read_header(following[0]):
            continue
        header, height = header_at(cells, following[0] if following else [])
        rivals = (read_header(cells) for cells in following[height - 1 :])
        if header and (header.size > 2 or not any(size_of(h) > header.size for h in rivals)):
            if index > MOST_ROWS_ABOVE_TITLES:
                if header.size < 2:
                    continue
                cause = Text("files.late-titles", most=MOST_ROWS_ABOVE_TITLES)
                raise BowlFileError(at_line(judge.sheet, line, cause))
            if found := _below(judge, sample, index, header, height):
                return found
            has_titles = has_titles or "player" in header.roles
        values = " ".join(map(plain, split_line(rules, cells).values))[:2000]
        is_long = len(tokens_of(values)) > _MOST_NUMBERS_IN_A_TITLE
        if not header and is_long and is_shots(rules, values) and not counts_up(cells):
            has_titles = False
            break  # games have begun, and nothing below is their header
    layout = (
        None
        if has_titles or judge.reading.layout
        else untitled_layout(judge, [cells for _, cells in sample])
    )
    is_sure = isinstance(layout, GameLines) and layout.has_legal_games
    return (not is_sure and _under_foreign_titles(judge, sample)) or (
        (layout, 0) if layout else None
    )


def _under_foreign_titles(judge: Judge, sample: list[Row]) -> tuple[Layout, int] | None:
    """A row of words above rows with numbers is titles, in whichever language."""
    for index, (_, cells) in enumerate(sample[:MOST_ROWS_ABOVE_TITLES]):
        titles, rows = (
            [cell for cell in cells if cell.strip()],
            [row for _, row in sample[index + 1 :]],
        )
        if any(number_in(cell) is not None or is_date(cell) for cell in titles):
            return None
        are_words = all(
            _WORD.search(title) and not is_shots(judge.reading.variant.rules, title)
            for title in titles
        )
        if len(titles) > 1 and are_words and rows and any(map(number_in, rows[0])):
            header = guess_header(cells)
            if "summary" in header.roles:
                return None  # known titles have had their say
            header.is_foreign = True
            return _below(judge, sample, index, header, 1)
    return None


def _below(
    judge: Judge, sample: list[Row], index: int, header: Header, height: int
) -> tuple[Layout, int] | None:
    rows = [cells for _, cells in sample[index + height :]]
    if not (layout := TitledSample(judge, header, sample[index][0], rows).layout()):
        return None
    for title, _ in sample[:index]:
        judge.skip(title, "files.skipped-text")
    return layout, index + height


def _numbers_columns(cells: list[str]) -> bool:
    return len(cells) > 2 and [*map(number_in, cells)] in (
        [*range(n, n + len(cells))] for n in (0, 1)
    )


def told_titles_in(judge: Judge, sample: list[Row]) -> tuple[set[str], list[str]]:
    """Those of the titles named by the user that this sheet has, and all that it seems to have."""
    told = judge.reading.columns
    if row := _told_row(judge, sample, own := told_on(judge.sheet, told)):
        found = titles_in(row[1], own)
        return {
            t for ts in told.values() for t in ts if t in found or t.partition("@")[0] in found
        }, row[1]
    rows = (cells for _, cells in sample[: MOST_ROWS_ABOVE_TITLES + 1])
    return set(), max(
        (cells for cells in rows if not is_game_row(judge, cells)), key=len, default=[]
    )


def is_game_row(judge: Judge, cells: list[str]) -> bool:
    """Whether it is no titles, whatever the user has named."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    is_possible = any(not judge.is_too_high(number) for number in numbers)
    return is_possible and not (counts_up(cells) or read_header(cells) or guess_header(cells).roles)


def _told_row(judge: Judge, sample: list[Row], told: Told) -> tuple[int, list[str], int] | None:
    """Where the titles are that the user has named, all of them, and how many rows they take."""
    named = {role: tuple(t for t in titles if not is_number(t)) for role, titles in told.items()}
    widest = max(sum(bool(cell.strip()) for cell in cells) for _, cells in sample)
    rows = [cells for _, cells in sample[: MOST_ROWS_ABOVE_TITLES + 2]]
    by_title, by_number, most = None, None, 0
    for index, (cells, below) in enumerate(zip(rows, [*rows[1:], []], strict=True)):
        header, height = header_at(cells, below)
        titles = header.titles if header else cells
        if not header and is_game_row(judge, cells):
            titles, height = [""] * max(map(len, rows)), 0
        if (count := len(titles_in(titles, named))) > most:
            by_title, most = (index, titles, height), count
        if not by_number and (
            size_of(header) > 2 or 2 * sum(map(bool, map(str.strip, cells))) > widest
        ):
            by_number = index, titles, height
    has_numbers = any(is_number(title) for titles in told.values() for title in titles)
    return by_title or (by_number if has_numbers else None)
