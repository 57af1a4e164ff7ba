"""Titles as a sheet of paper has them: over two rows, merged, or with none above the names."""

import re
from itertools import takewhile, zip_longest

from bowlgame.files.cells import is_date
from bowlgame.files.detect.header import Header, guess_header, read_header
from bowlgame.files.judge import number_in

_LETTER = re.compile(r"[^\W\d_xX]")
_NAME = re.compile(r"[^\W\d_xX]{2}")
_FEWEST_NUMBERS = 3


def counts_up(cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    return len(numbers) >= _FEWEST_NUMBERS and numbers == list(range(1, len(numbers) + 1))


def size_of(header: Header | None) -> int:
    return header.size if header else 0


def header_at(cells: list[str], below: list[str]) -> tuple[Header | None, int]:
    """And how many rows it takes."""
    header = _numbers_beside_names(cells, below) or read_header(cells)
    has_gaps = "" in map(str.strip, cells)
    if ((header and header.numbered) or has_gaps) and (
        double := _of_two_rows(header, cells, below)
    ):
        return double, 2
    if header:
        spread_frames(header)
    return header, 1


def _numbers_beside_names(cells: list[str], below: list[str]) -> Header | None:
    """Only the numbers of frames or games. The cell above the names is blank, or is missing."""
    if not (below and _NAME.search(below[0]) and cells[0].strip() in ("", "1")):
        return None
    titles = ["", *cells] if cells[0].strip() else cells
    # A frame's number may stand above each of its shots.
    once = [
        "" if title == before else title
        for before, title in zip(["", *titles], titles, strict=False)
    ]
    if not counts_up(once):
        return None
    return guess_header(once)


def _of_two_rows(upper: Header | None, cells: list[str], below: list[str]) -> Header | None:
    """A title may be merged over several columns, which a second row names."""
    pairs = list(zip_longest(map(str.strip, cells), map(str.strip, below), fillvalue=""))
    joined, spanning = [], ""
    for over, under in pairs:
        spanning = over or spanning
        joined.append(f"{spanning} {under}".strip() if under and under != over else over)
    lower = [under for _, under in pairs if under]
    are_words = all(_LETTER.search(title) and not is_date(title) for title in lower)
    is_below_gap = any(under and not over for over, under in pairs)
    if (
        upper and are_words and is_below_gap and len(set(lower)) < len(lower)
    ):  # Pins, Pts, Pins, Pts
        both = guess_header(joined)
        for role in upper.roles.keys() - both.roles.keys() - {"total"}:
            both.assign(role, upper.roles[role])
        both.is_foreign = not both.columns("games")
        return both
    known_before = set(upper.roles) - {"summary"} if upper else set()
    if not (double := read_header(joined)) or double.doubled or known_before - set(double.roles):
        return None
    is_finer = double.size > max(size_of(upper), size_of(read_header(below)))
    # Two rows of shots can spell titles too ("F" over "1"), but with nothing known above.
    is_titles = (double.by_shot or double.numbered) and (upper or double.roles)
    return double if is_finer and is_titles else None


def spread_frames(header: Header) -> None:
    frames = header.numbered.get("frames") or header.numbered.get("numbers", {})
    if (
        "shots" in header.by_shot
        or len(frames) < 2
        or header.titles[min(frames.values()) + 1].strip()
    ):
        return
    places = header.by_shot["shots"] = {}
    for frame, column in frames.items():
        blanks = takewhile(
            lambda title: not title.strip(), [*header.titles[column + 1 :], "", ""][:2]
        )
        for shot in range(1 + len(list(blanks))):
            places[frame, shot + 1] = column + shot
