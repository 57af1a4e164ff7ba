"""Recognising how a sheet lays out its games, from its first rows."""

import re
from itertools import takewhile, zip_longest

from bowlgame.bowlexception import BowlFileError
from bowlgame.engine.notation import tokens_of
from bowlgame.files.cells import is_date, is_shots, plain
from bowlgame.files.detect.header import Header, guess_header, read_header
from bowlgame.files.detect.sampling import Layout
from bowlgame.files.detect.titled import TitledSample
from bowlgame.files.detect.told import missing_titles, told_header
from bowlgame.files.detect.untitled import untitled_layout
from bowlgame.files.findings import at_line
from bowlgame.files.formats.delimited import Row
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.layouts.lines import GameLines, split_line
from bowlgame.files.notes import Contradiction
from bowlgame.limits import MOST_ROWS_ABOVE_TITLES
from bowlgame.locale import Text
from bowlgame.text import shortened

SAMPLE_ROWS = 120
_WORD = re.compile(r"[^\W\d_]")
_MOST_TITLES_NAMED = 30
_MOST_NUMBERS_IN_A_TITLE = 8


def recognise(judge: Judge, sample: list[Row]) -> tuple[Layout, int] | None:
    """The layout, and how many rows of the sample stand before its data."""
    if judge.reading.columns:
        return _as_told(judge, sample)
    rules = judge.reading.variant.rules
    has_titles = False
    for index, (line, cells) in enumerate(sample):
        following = [cells for _, cells in sample[index + 1 : index + 6]]
        if _numbers_columns(cells) and following and read_header(following[0]):
            continue
        header, height = _header_at(cells, following[0] if following else [])
        rivals = (read_header(cells) for cells in following[height - 1 :])
        if header and (header.size > 2 or not any(_size(h) > header.size for h in rivals)):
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
        if not header and is_long and is_shots(rules, values) and not _counts_up(cells):
            has_titles = False
            break  # games have begun, and nothing below is their header
    layout = None if has_titles else untitled_layout(judge, [cells for _, cells in sample])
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


def _as_told(judge: Judge, sample: list[Row]) -> tuple[Layout, int] | None:
    told = judge.reading.columns
    is_by_number = all(title.startswith("#") for titles in told.values() for title in titles)
    widest = max(sum(bool(cell.strip()) for cell in cells) for _, cells in sample)
    for index, (_, cells) in enumerate(sample[: MOST_ROWS_ABOVE_TITLES + 1]):
        is_title = is_by_number and 2 * sum(bool(cell.strip()) for cell in cells) <= widest
        if not is_title and (header := told_header(cells, told)):
            if is_by_number and any(map(number_in, cells)) and not read_header(cells):
                return _below(
                    judge, sample, index, told_header([""] * len(cells), told) or header, 0
                )
            return _below(judge, sample, index, header, 1)
    nearest = min(
        (cells for _, cells in sample), key=lambda c: (len(missing_titles(c, told)), -len(c))
    )
    titles = [shortened(cell.strip()) for cell in nearest if cell.strip()][:_MOST_TITLES_NAMED]
    cause = Text("files.no-such-title", missing=missing_titles(nearest, told), titles=titles)
    raise Contradiction(
        Text("files.on-sheet", sheet=judge.sheet, text=cause) if judge.sheet else cause
    )


def _counts_up(cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))


def _header_at(cells: list[str], below: list[str]) -> tuple[Header | None, int]:
    """A title may be merged over several columns, which a second row may name."""
    header = read_header(cells)
    if not (header and header.numbered) and "" not in map(str.strip, cells):
        return header, 1
    joined, spanning = [], ""
    for upper, lower in zip_longest(map(str.strip, cells), map(str.strip, below), fillvalue=""):
        spanning = upper or spanning
        joined.append(f"{spanning} {lower}".strip() if lower and lower != upper else upper)
    double = read_header(joined)
    known_before = set(header.roles) - {"summary"} if header else set()
    if double and known_before <= set(double.roles) and not double.doubled:
        is_finer = double.size > max(_size(header), _size(read_header(below)))
        # Two rows of shots can spell titles too ("F" over "1"), but with nothing known above.
        if is_finer and (double.by_shot or double.numbered) and (header or double.roles):
            return double, 2
    if header and "shots" not in header.by_shot:
        _spread_frames(header)
    return header, 1


def _size(header: Header | None) -> int:
    return header.size if header else 0


def _spread_frames(header: Header) -> None:
    frames = header.numbered.get("frames") or header.numbered.get("numbers", {})
    if len(frames) < 2 or header.titles[min(frames.values()) + 1].strip():
        return
    places = header.by_shot["shots"] = {}
    for frame, column in frames.items():
        blanks = takewhile(
            lambda title: not title.strip(), [*header.titles[column + 1 :], "", ""][:2]
        )
        for shot in range(1 + len(list(blanks))):
            places[frame, shot + 1] = column + shot
