"""Recognising how a sheet lays out its games, from its first rows."""

from bowlgame.files.cells import is_shots, plain
from bowlgame.files.delimited import Row
from bowlgame.files.header import Header, read_header, words_of
from bowlgame.files.judge import Judge, number_in
from bowlgame.files.lines import split_line
from bowlgame.files.sampling import Layout
from bowlgame.files.titled import titled_layout
from bowlgame.files.untitled import untitled_layout
from bowlgame.notation import tokens_of

SAMPLE_ROWS = 120
_MOST_TITLE_ROWS = 50
_MOST_NUMBERS_IN_A_TITLE = 8


def recognise(judge: Judge, sample: list[Row]) -> tuple[Layout, int] | None:
    """The layout, and how many rows of the sample stand before its data."""
    rules = judge.reading.variant.rules
    for index, (line, cells) in enumerate(sample[:_MOST_TITLE_ROWS]):
        header = read_header(cells)
        below = (read_header(cells) for _, cells in sample[index + 1 : index + 6])
        if header and (header.size > 2 or not any(h and h.size > header.size for h in below)):
            start = index + 1 + _spread_merged_frames(header, sample[index + 1 : index + 2])
            rows = [cells for _, cells in sample[start:]]
            if layout := titled_layout(judge, header, line, rows):
                for title, _ in sample[:index]:
                    judge.skip(title, "files.skipped-text")
                return layout, start
        values = " ".join(map(plain, split_line(rules, cells).values))[:2000]
        is_long = len(tokens_of(values)) > _MOST_NUMBERS_IN_A_TITLE
        if not header and is_long and is_shots(rules, values) and not _counts_up(cells):
            break  # games have begun, and nothing below is their header
    layout = untitled_layout(judge, [cells for _, cells in sample])
    return (layout, 0) if layout else None


def _counts_up(cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))


def _spread_merged_frames(header: Header, below: list[Row]) -> int:
    """A frame's title may span its shots' columns. Returns 1 if a row of their titles follows."""
    frames = header.numbered.get("frames") or header.numbered.get("numbers", {})
    columns = sorted(frames.values())
    if len(columns) < 2 or header.titles[columns[0] + 1].strip():
        return 0
    titles = [*header.titles, ""]
    places = header.by_shot["shots"] = {}
    for frame, column in frames.items():
        for shot in (1, 2, 3):
            if shot > 1 and "".join(titles[column + shot - 1 : column + shot]).strip():
                break
            places[frame, shot] = column + shot - 1
    cells = below[0][1] + [""] * (len(titles) + 2) if below else []
    is_titles = cells and all(
        str(shot) in words_of(cells[column]).split()
        for (_, shot), column in places.items()
        if shot < 3
    )
    return int(bool(is_titles))
