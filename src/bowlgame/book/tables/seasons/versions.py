"""The versions of a season's definition and of its fixtures."""

import json
import uuid
from collections import defaultdict
from collections.abc import Collection
from datetime import UTC
from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import LAST_ID
from bowlgame.book.tables.seasons.content import Content, recap_content, season_content
from bowlgame.book.tables.seasons.teams import team_id, team_names
from bowlgame.bowlexception import BowlNotFound
from bowlgame.league.fixture import Slot
from bowlgame.league.recap import Recap
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.text import name_key
from bowlgame.values.clock import now


class StoredSeason(NamedTuple):
    id: int
    name: str
    format: str
    is_single: bool
    is_removed: bool


class Version(NamedTuple):
    id: int
    uid: str
    at: str
    slot: Slot
    """Week 0 is the definition."""
    home: int | None
    is_declined: bool
    content: Content

    @property
    def week(self) -> int:
        return self.slot.week

    def recap(self) -> Recap:
        return self.content.recap(self.slot)


def all_seasons(book: Book) -> list[StoredSeason]:
    """The newest first."""
    return [find_season(book, n) for (n,) in book.all("SELECT id FROM seasons ORDER BY 1 DESC")]


def seasons_of_person(book: Book, person: int | None) -> list[StoredSeason]:
    """Those of which any version names that person, the newest first."""
    sql = (
        "SELECT DISTINCT season FROM version_people JOIN season_versions v ON v.id = version"
        " WHERE player = ? ORDER BY season DESC"
    )
    return [find_season(book, number) for (number,) in book.all(sql, person)]


def find_season(book: Book, number: int) -> StoredSeason:
    row = book.one(
        "SELECT is_single, content FROM seasons JOIN season_versions v ON season = seasons.id"
        " WHERE seasons.id = ? AND week = 0 AND NOT declined ORDER BY v.id DESC",
        min(number, LAST_ID),
    )
    if not row:
        raise BowlNotFound(Text("league.no-season", name=number))
    head = Content(row["content"], [], []).head()
    name, form = head.choices["name"], head.choices["format"]
    return StoredSeason(number, name, form, bool(row["is_single"]), head.removed)


def season_named(book: Book, name: str) -> StoredSeason | None:
    named = (season for season in all_seasons(book) if name_key(season.name) == name_key(name))
    return min(named, key=lambda season: season.is_removed, default=None)


def has_namesake(book: Book, number: int) -> bool:
    """Whether another season that is in use has this one's name."""
    kept = {s.id: name_key(s.name) for s in all_seasons(book) if not (s.is_removed or s.is_single)}
    return number in kept and list(kept.values()).count(kept[number]) > 1


def new_season(book: Book, is_single: bool = False) -> int:
    """It needs a definition before the transaction ends."""
    return book.insert("seasons", {"uid": str(uuid.uuid4()), "is_single": is_single})


def versions(book: Book, season: int, week: int | None = None) -> list[Version]:
    """The oldest first."""
    sql = "SELECT id FROM season_versions WHERE season = ? AND week = coalesce(?, week) ORDER BY id"
    with book.reading():
        return _versions(book, season, [number for (number,) in book.all(sql, season, week)])


def current_versions(book: Book, season: int, weeks: Collection[int] | None) -> list[Version]:
    """The definition, and then the fixtures of these weeks in the order in which they came."""
    rows = book.all(
        "SELECT max(id) FROM season_versions WHERE season = ?1 AND NOT declined"
        " AND (?2 OR week IN (SELECT value FROM json_each(?3)))"
        " GROUP BY week, round, home ORDER BY week > 0, min(id)",
        season,
        weeks is None,
        json.dumps([0, *(weeks or ())]),
    )
    return _versions(book, season, [number for (number,) in rows])


def find_version(book: Book, season: int, number: int) -> Version:
    if not book.find("season_versions", {"id": min(abs(number), LAST_ID), "season": season}):
        raise BowlNotFound(Text("web.not-found"))
    return _versions(book, season, [abs(number)])[0]


def keep_definition(book: Book, number: int, season: Season, removed: bool = False) -> bool:
    return _keep(book, number, Slot(0), season_content(season, removed))


def keep_recap(book: Book, season: int, recap: Recap) -> bool:
    """Returns whether it differs from the one before. Its people must have their ids."""
    return _keep(book, season, recap.slot, recap_content(recap))


def add_version(book: Book, season: int, slot: Slot, content: Content, uid: str, at: str) -> int:
    teams = {name: team_id(book, season, name) for name in content.teams}
    home = teams[content.teams[0]] if slot.week else None
    row = {"uid": uid, "season": season, "at": at, **slot._asdict(), "home": home}
    version = book.insert("season_versions", row | {"declined": False, "content": content.text})
    for number, name in enumerate(content.teams):
        book.insert("version_teams", {"version": version, "number": number, "team": teams[name]})
    for number, (person, team) in enumerate(content.people):
        who = {"player": person.id, "team": teams[team]}
        book.insert("version_people", {"version": version, "number": number, **who})
    return version


def remove_version(book: Book, version: int) -> None:
    for table in ("version_people", "version_teams"):
        book.run(f"DELETE FROM {table} WHERE version = ?", version)
    book.run("DELETE FROM season_versions WHERE id = ?", version)


def _keep(book: Book, season: int, slot: Slot, content: Content) -> bool:
    latest = book.value(
        "SELECT max(id) FROM season_versions"
        " WHERE season = ? AND week = ? AND round = ? AND home IS ? AND NOT declined",
        season,
        *slot,
        team_id(book, season, content.teams[0]) if slot.week else None,
    )
    if latest and _versions(book, season, [latest])[0].content == content:
        return False
    at = now().astimezone(UTC).isoformat(timespec="seconds")
    add_version(book, season, slot, content, str(uuid.uuid4()), at)
    return True


def _versions(book: Book, season: int, ids: list[int]) -> list[Version]:
    wanted, listed = "IN (SELECT value FROM json_each(?))", json.dumps(ids)
    names = team_names(book, season)
    teams, people = defaultdict(list), defaultdict(list)
    sql = f"SELECT version, team FROM version_teams WHERE version {wanted} ORDER BY version, number"
    for version, team in book.all(sql, listed):
        teams[version].append(names[team])
    for version, team, *person in book.all(
        "SELECT version, team, id, name, coalesce(short_name, name) FROM version_people"
        f" JOIN players ON id = player WHERE version {wanted} ORDER BY version, number",
        listed,
    ):
        people[version].append((Person(*person), names[team]))
    sql = (
        "SELECT id, uid, at, home, declined, content, week, round"
        f" FROM season_versions WHERE id {wanted}"
    )
    found = {
        n: Version(
            n, uid, at, Slot(*slot), home, bool(declined), Content(text, teams[n], people[n])
        )
        for n, uid, at, home, declined, text, *slot in book.all(sql, listed)
    }
    return [found[number] for number in ids]
