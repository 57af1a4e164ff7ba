"""Seasons of format 2, which stored names and a form's cells, as people, teams and recaps."""

import json
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.people import find_person, seat_people
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons.content import recap_content, season_content
from bowlgame.book.tables.seasons.links import Link, keep_link
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.teams import team_id
from bowlgame.book.tables.seasons.versions import add_version
from bowlgame.bowlexception import BowlError
from bowlgame.files.league.grid import with_cell
from bowlgame.league.averages import namesakes_in
from bowlgame.league.checks import read_week
from bowlgame.league.fixture import Entry, Fixture, Side, Slot
from bowlgame.league.format import Format
from bowlgame.league.recap import SAT_OUT, Lineup, Recap
from bowlgame.league.season import Season, read_season
from bowlgame.match.lineup import clean_name
from bowlgame.model.person import Person
from bowlgame.text import name_key


class _OldVersion(NamedTuple):
    uid: str
    at: str
    week: int
    home: str
    content: Recap | Season
    is_removed: bool


def convert_season(book: Book, number: int) -> None:
    """People and points follow the rules of release 1.1, so the standings stay as they were."""
    old = _old_versions(book, number)
    season = [each.content for each in old if isinstance(each.content, Season)][-1]
    latest = {(v.week, v.home): v.content for v in old if isinstance(v.content, Recap)}
    current = {key: recap for key, recap in latest.items() if not recap.is_empty()}
    teams = [team.name for team in season.teams.values()]
    teams += [team for recap in current.values() for team in recap.teams]
    for team in teams:
        team_id(book, number, team)  # today's spelling comes first
    seats = _convert_links(book, number, season.format, current)
    fixtures = [recap.fixture(season.format) for recap in current.values()]
    fixtures += [
        Fixture(s.week, [Side(s.team, [Entry(s.name, "bowler", ())])])
        for s in seats
        if s.has_counted
    ]
    names = {name_key(e.name) for f in fixtures for side in f.sides for e in side.entries}
    names |= {name_key(member.name) for team in season.teams.values() for member in team.members}
    names |= {name_key(seat.name) for seat in seats}
    register = Register(
        book, number, namesakes_in(season, fixtures) | _opposed(seats), _renamed(book, names)
    )
    register.with_members(season)  # so that whoever counts today gets the plain name
    for recap in current.values():
        register.with_bowlers(recap)
    for match, own in groupby(seats, lambda seat: seat.match):
        seat_people(book, match, {s.number: register.person(s.team, s.name).id or 0 for s in own})
    names |= {name_key(row.name(team)) for recap in current.values() for team, row in recap.rows()}
    new_names = _renames_in(old, {*names, *map(name_key, teams)})
    _add_versions(book, number, [_with_names(each, new_names) for each in old], current, register)


def _old_versions(book: Book, number: int) -> list[_OldVersion]:
    rows = book.all("SELECT * FROM old_season_versions WHERE season = ? ORDER BY at, id", number)
    contents = [json.loads(row["content"]) for row in rows]
    seasons = {
        at: read_season(contents[at]["definition"] | {"old_rules": True})
        for at, r in enumerate(rows)
        if not r["week"]
    }
    form = [*seasons.values()][-1].format
    return [
        _OldVersion(
            row["uid"],
            row["at"],
            row["week"],
            row["home"],
            content=seasons.get(at) or _recap(form, read_week(row["week"]), own),
            is_removed=bool(own.get("removed")),
        )
        for at, (row, own) in enumerate(zip(rows, contents, strict=True))
    ]


def _add_versions(
    book: Book,
    number: int,
    old: list[_OldVersion],
    current: Collection[tuple[int, str]],
    register: Register,
) -> None:
    """A week's fixtures are listed in the order of their first versions, which must stay."""
    order = {(week, name_key(home)): at for at, (week, home) in enumerate(current)}
    for version in sorted(old, key=lambda each: order.get((each.week, name_key(each.home)), -1)):
        if isinstance(version.content, Recap):
            content = recap_content(register.with_bowlers(version.content))
        else:
            content = season_content(register.with_members(version.content), version.is_removed)
        add_version(book, number, Slot(version.week), content, version.uid, version.at)


def _renames_in(old: list[_OldVersion], in_use: set[str]) -> dict[str, str]:
    """A rename changed one name in the definition, and took it out of all fixtures."""
    recaps = [each.content for each in old if isinstance(each.content, Recap)]
    once = {
        name for r in recaps for name in (*r.teams, *(row.name(team) for team, row in r.rows()))
    }
    listed = [
        [
            name
            for team in each.content.teams.values()
            for name in (team.name, *(m.name for m in team.members))
        ]
        for each in old
        if isinstance(each.content, Season)
    ]
    found: dict[str, str] = {}
    for before, after in reversed(list(pairwise(listed))):
        changed = {pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]}
        if len(before) == len(after) and len(changed) == 1:
            ((was, now),) = changed
            if was in once and name_key(was) not in in_use:
                found.setdefault(was, found.get(now, now))
    return found


def _with_names(version: _OldVersion, names: dict[str, str]) -> _OldVersion:
    content = version.content.with_team_names(names)
    if isinstance(content, Recap):
        for was, now in names.items():
            content = content.with_person(Person.called(was), Person.called(now))
    else:
        teams = {
            key: team._replace(
                members=tuple(m._replace(name=names.get(m.name, m.name)) for m in team.members)
            )
            for key, team in content.teams.items()
        }
        content = replace(content, teams=teams)
    return version._replace(home=names.get(version.home, version.home), content=content)


def _recap(form: Format, week: int, content: dict[str, Any]) -> Recap:
    cells = dict(content["cells"])
    lineups = tuple(Lineup(clean_name(team)) for team in content["teams"])
    recap = Recap(week, lineups, bool(cells.pop("alone", "")) and len(lineups) == 1)
    for key in sorted(cells, key=lambda key: not key.endswith("name")):
        with suppress(BowlError):  # only a row without a score could hold text that has no meaning
            recap = with_cell(form, recap, key, cells[key], any_score=True)
    return recap


class _Seat(NamedTuple):
    match: int
    number: int
    week: int
    team: str
    name: str
    """What the season called the player."""
    has_counted: bool
    """Whether the season has shown their game."""


def _opposed(seats: list[_Seat]) -> set[str]:
    """The names that stand on both sides of one match."""
    teams = defaultdict(set)
    for seat in seats:
        teams[seat.match, name_key(seat.name)].add(seat.team)
    return {key for (_, key), own in teams.items() if len(own) > 1}


def _convert_links(
    book: Book, season: int, form: Format, current: dict[tuple[int, str], Recap]
) -> list[_Seat]:
    seats = []
    for link in book.all(
        "SELECT * FROM old_fixture_matches WHERE season = ? ORDER BY match", season
    ):
        week, match = link["week"], load_match(book, link["match"], with_log=False)
        teams = recap.teams if (recap := current.get((week, link["home"]))) else ()
        home, guests, *_ = *(team_id(book, season, team) for team in teams), None, None
        keep_link(book, Link(match.id, season, week, link["game"], home, guests))
        called = json.loads(link["names"])
        names = [*map(clean_name, called), *match.names[len(called) :]]
        is_shown = match.is_over and not match.is_void and link["game"] < form.columns
        finished = {game.row.number for game in stored_games(book, match.id) if is_shown}
        for at, side in enumerate(match.results):
            for team, rows, *_ in recap.lineups[min(at, 1) :][:1] if recap else ():
                marks = {name_key(row.name(team)): row.mark(link["game"]) for row in rows[::-1]}
                for n in side.members:
                    sat_out = not form.lanes and marks.get(name_key(names[n])) == SAT_OUT
                    seats.append(
                        _Seat(match.id, n, week, team, names[n], n in finished and not sat_out)
                    )
    return seats


def _renamed(book: Book, names: set[str]) -> set[str]:
    """Those that `book rename` has missed. Two whom the season kept apart stay apart."""
    taken, found = {find_person(book, name) for name in names}, set()
    for name in sorted(names):
        if (person := find_person(book, name, also_former=True)) not in taken | {None}:
            taken.add(person)
            found.add(name)
    return found
