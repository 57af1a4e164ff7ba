"""From a side's rows to the places of its line-up."""

from itertools import zip_longest

from bowlgame.league.fixture import Blind, Entry
from bowlgame.league.format import Format


def lined_up(form: Format, entries: list[Entry], size: int) -> list[Entry]:
    """In Sport Kegeln, each row too many finishes the first sheet that lacks its lanes."""
    sheets: list[Entry] = []
    for rest, entry in zip(range(len(entries), 0, -1), entries, strict=True):
        at = next((at for at, sheet in enumerate(sheets) if _finishes(entry, sheet)), None)
        if at is None or len(sheets) + rest <= size:
            sheets.append(entry)
        else:
            lanes = tuple(map(sum, zip_longest(sheets[at].lanes, entry.lanes, fillvalue=0)))
            sheets[at] = Entry(f"{sheets[at].name} / {entry.name}", "shared", (sum(lanes),), lanes)
    return _with_vacancies(form, sheets)


def _finishes(entry: Entry, sheet: Entry) -> bool:
    both = zip(entry.lanes, sheet.lanes, strict=False)
    return bool(entry.lanes and sheet.lanes) and not any(map(all, both))


def _with_vacancies(form: Format, entries: list[Entry]) -> list[Entry]:
    if not form.players or any(entry.kind == "team" for entry in entries):
        return entries
    counts = [len(game) - game.count(None) for game in zip_longest(*(e.scores for e in entries))]
    return entries + [
        Entry("", "vacant", tuple(Blind() if 0 < count <= place else None for count in counts))
        for place in range(min(filter(None, counts), default=form.players), form.players)
    ]
