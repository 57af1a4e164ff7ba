"""From a side's rows to the places of its line-up."""

from itertools import zip_longest

from bowlgame.league.fixture import Blind, Entry
from bowlgame.league.format import Format


def lined_up(form: Format, entries: list[Entry], size: int) -> list[Entry]:
    """In Sport Kegeln, a substitute's row finishes the first sheet that lacks its lanes."""
    sheets: list[Entry] = []
    for rest, entry in zip(range(len(entries), 0, -1), entries, strict=True):
        is_extra = len(sheets) + rest > size
        fitting = (
            at
            for at, sheet in enumerate(sheets)
            if _finishes(form, entry, sheet, is_extra, is_last=len(sheets) >= size)
        )
        if (at := next(fitting, None)) is None:
            sheets.append(entry)
        else:
            lanes = tuple(map(sum, zip_longest(sheets[at].lanes, entry.lanes, fillvalue=0)))
            sheets[at] = Entry(f"{sheets[at].name} / {entry.name}", "shared", (sum(lanes),), lanes)
    return _with_vacancies(form, sheets)


def _finishes(form: Format, entry: Entry, sheet: Entry, is_extra: bool, is_last: bool) -> bool:
    """`is_extra` says that there are more rows than places, and `is_last` that all are taken."""
    if not (entry.lanes and sheet.lanes):
        return False
    shared = [
        at for at, both in enumerate(zip(entry.lanes, sheet.lanes, strict=False)) if all(both)
    ]
    if form.old_rules:
        return is_extra and not shared
    first = first_lane(entry)
    # After a change in the middle of a lane, both have pins on it.
    is_mid_lane = shared == [first] == [len(sheet.lanes) - 1] and len(sheet.lanes) < len(
        entry.lanes
    )
    if shared:
        return is_mid_lane and (is_last or first > 0)
    return is_extra or first > 0


def first_lane(entry: Entry) -> int:
    return next((at for at, pins in enumerate(entry.lanes) if pins), 0)


def _with_vacancies(form: Format, entries: list[Entry]) -> list[Entry]:
    if not form.players or any(entry.kind == "team" for entry in entries):
        return entries
    counts = [len(game) - game.count(None) for game in zip_longest(*(e.scores for e in entries))]
    return entries + [
        Entry("", "vacant", tuple(Blind() if 0 < count <= place else None for count in counts))
        for place in range(min(filter(None, counts), default=form.players), form.players)
    ]
