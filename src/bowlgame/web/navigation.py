"""The tabs, which follow what the book is used for."""

from typing import NamedTuple

from bowlgame.app.scorebook import About

_TABS_BESIDE_MORE = 4


class Section(NamedTuple):
    name: str
    """Of its address and its icon."""
    title: str
    use: str = ""
    needs_key: bool = False


_SECTIONS = (
    Section("start", "web.start"),
    Section("tonight", "web.evening", "club"),
    Section("cash", "club.cash", "club", needs_key=True),
    Section("seasons", "league.league", "league"),
    Section("club", "club.table", "club"),
    Section("tournaments", "tournament.tournaments", "tournament"),
    Section("games", "web.games"),
    Section("players", "web.players"),
    Section("history", "web.history"),
    Section("tonight", "web.evening"),
)
_MORE = Section("more", "web.more")


def sections_of(about: About, is_scorer: bool) -> tuple[list[Section], list[Section]]:
    """The tabs, and what the last of them lists."""
    fitting = {
        each.name: each
        for each in _SECTIONS
        if (not each.use or each.use in about.uses) and (is_scorer or not each.needs_key)
    }
    sections = list(fitting.values())
    return [*sections[:_TABS_BESIDE_MORE], _MORE], sections[_TABS_BESIDE_MORE:]
