"""The earlier versions of a season and of its fixtures, each with what was changed next."""

from collections import defaultdict
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.versions import Version, versions
from bowlgame.files.league.differences import of_recaps, of_seasons
from bowlgame.locale import Text

_MOST_CHANGES_NAMED = 8


class EarlierVersion(NamedTuple):
    id: int
    at: str
    """In local time."""
    title: str
    changes: list[Text]


def earlier_versions(book: Book, season: int, week: int) -> list[EarlierVersion]:
    """The oldest first. Week 0 is the definition."""
    chains = defaultdict(list)
    for version in versions(book, season, week):
        chains[version.slot, version.home].append(version)
    earlier = []
    for chain in chains.values():
        held = [version for version in chain if not version.is_declined]
        for version in (each for each in chain if each not in held[-1:]):
            following = next((each for each in held if each.id > version.id), [version, *held][-1])
            earlier.append(_described(version, following))
    return sorted(earlier)


def _described(version: Version, following: Version) -> EarlierVersion:
    if version.week:
        title, found = (
            " – ".join(version.content.teams),
            of_recaps(version.recap(), following.recap()),
        )
    else:
        season = version.content.season()
        title, found = season.name, of_seasons(season, following.content.season())
    changes = list(islice(found, _MOST_CHANGES_NAMED))
    if more := sum(1 for _ in found):
        changes.append(Text("league.and-more", count=more))
    if not version.week and version.content.head().removed != following.content.head().removed:
        changes.append(
            Text("league.removed" if following.content.head().removed else "league.back")
        )
    at = datetime.fromisoformat(version.at).astimezone().isoformat()
    return EarlierVersion(version.id, at, title, changes)
