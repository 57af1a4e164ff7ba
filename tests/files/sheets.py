"""Three games, written out in each layout that people use."""

import csv
import io

from tests.support import naive_tenpin

PLAYERS = ["Jörg Müller", "Ann", "Player 3"]
FRAMES = [
    [[10], [7, 3], [9, 0], [10], [0, 8], [8, 2], [0, 6], [10], [10], [10, 8, 1]],
    [[1, 4], [4, 5], [6, 4], [5, 5], [10], [0, 1], [7, 3], [6, 4], [10], [2, 8, 6]],
    [[1, 0], [0, 10], [10], [0, 0], [3, 3], [10], [10], [2, 1], [9, 1], [4, 4]],
]
SHOTS = [[pins for frame in game for pins in frame] for game in FRAMES]
TOTALS = list(map(naive_tenpin, SHOTS))
PLACES = [(frame, shot) for frame in range(1, 11) for shot in (1, 2)] + [(10, 3)]


def by_place(frames, filler=""):
    return [[*frames[frame - 1], filler, filler][shot - 1] for frame, shot in PLACES]


def marks(frame):
    text, standing, is_fresh = "", 10, True
    for pins in frame:
        clears = pins == standing
        text += ("X" if is_fresh else "/") if clears else str(pins or "-")
        standing, is_fresh = (10, True) if clears else (standing - pins, False)
    return text


def table(titles, cells_of, total="Score"):
    rows = zip(PLAYERS, FRAMES, TOTALS, strict=True)
    return [["Name", *titles, total], *([name, *cells_of(game), n] for name, game, n in rows)]


def shot_table(title="f{}b{}", filler=""):
    return table([title.format(*place) for place in PLACES], lambda game: by_place(game, filler))


def frame_table(title="Frame {}"):
    return table([title.format(n) for n in range(1, 11)], lambda game: map(marks, game))


def sheet_table(title="Würfe"):
    return table([title], lambda game: [", ".join(map(marks, game))], "Ergebnis")


def shot_lines():
    return [
        [name, pins]
        for frame in range(10)
        for name, game in zip(PLAYERS, FRAMES, strict=True)
        for pins in game[frame]
    ]


def as_text(rows, separator=",", newline="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue()
