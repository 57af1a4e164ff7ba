"""Where the parts of the games' pictures go, in the units of their SVG."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bowlgame.rules.pictures import Grid, Track, Tree
from bowlgame.views.board import SeatView
from bowlgame.views.names import short_names

_BAUBLE, _TIER = 44, 42
_LETTERS_AMONG_MANY = {"grids": 13, "laps": 20, "strokes": 16}
_MOST_STROKES_DRAWN, _LETTERS_OF_ALL_MEMBERS, _ROOMY = 40, 96, 26


class Layout(NamedTuple):
    kind: str
    across: int
    names: list[str]
    members: list[str]


def layout_of(rows: Sequence[SeatView], longest: int) -> Layout:
    kind, count = rows[0].picture.kind if rows[0].picture else "plain", len(rows)
    room = min(longest, _LETTERS_AMONG_MANY.get(kind, longest)) if count > 4 else longest
    across = count if count < 5 else 3 if count < 10 else 4 if count < 21 else 6
    names = short_names([row.name for row in rows], room if count > 2 else 60)
    teams = [row.subtitle.split(", ") if row.subtitle else [] for row in rows]
    everybody = [name for team in teams for name in team]
    has_room = kind in ("trees", "chase") and longest >= _ROOMY
    is_crowded = len(", ".join(everybody)) > _LETTERS_OF_ALL_MEMBERS and not has_room
    short = dict(
        zip(everybody, short_names(everybody, 16) if is_crowded else everybody, strict=True)
    )
    return Layout(kind, across, names, [", ".join(map(short.__getitem__, team)) for team in teams])


class Bauble(NamedTuple):
    x: float
    y: int
    number: int
    is_crossed: bool


class TreeDrawing(NamedTuple):
    width: int
    foot: int
    boughs: list[str]
    """From the bottom up, so that each overlaps the one below."""
    baubles: list[Bauble]


def tree_of(tree: Tree) -> TreeDrawing:
    tiers = [(number, size) for number, size in enumerate(tree.sizes, 1) if size]
    boughs, baubles = [], []
    for tier, (number, size) in enumerate(tiers, 1):
        half, y = size * _BAUBLE // 2, tier * _TIER
        boughs.append(
            f"M{-half - 38} {y + 44}L{4 - half} {y - 10}H{half - 4}L{half + 38} {y + 44}Z"
        )
        baubles += [
            Bauble((at - (size - 1) / 2) * _BAUBLE, y + 22, number, at >= tree.left[number - 1])
            for at in range(size)
        ]
    width = max(*tree.sizes, 5) * _BAUBLE + 90
    return TreeDrawing(width, len(tiers) * _TIER + 30, boughs[::-1], baubles)


def track_of(track: Track) -> tuple[float, list[tuple[float, int]]]:
    """Where the runner is, and the milestones."""

    def x(points: int) -> float:
        return round(50 + 900 * min(points, track.goal) / track.goal, 1)

    every = 5 * (track.goal // 80 + 1)
    stones = [*range(0, track.goal - every // 2, every), track.goal]
    return x(track.reached), [(x(stone), stone) for stone in stones]


def strokes_of(count: int, goal: int) -> tuple[int, list[tuple[str, bool]]]:
    """The width, and each stroke's path with whether it is drawn yet. Every fifth lies across."""
    shown = min(max(count, goal, 5), _MOST_STROKES_DRAWN)
    paths = []
    for at in range(shown if goal else min(count, shown)):
        x, place = at // 5 * 70 + 8, at % 5
        path = f"M{x - 4} 46l54-32" if place == 4 else f"M{x + 4 + place * 13} 8v44"
        paths.append((path, at < count))
    return ceil(shown / 5) * 70, paths


def words_of(grid: Grid) -> str:
    """For a reader who cannot see it."""
    return " ".join(c.text for row in grid.rows for c in row if c.look != "crossed") or "–"
