"""A season's standings from the book."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from bowlgame.app.seasons.files import FixtureReader
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import find_person
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons.links import season_state
from bowlgame.book.tables.seasons.records import load_record
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.teams import keys_of_teams
from bowlgame.book.tables.seasons.versions import (
    StoredSeason,
    all_seasons,
    current_versions,
    find_season,
    season_named,
    seasons_of_person,
)
from bowlgame.bowlexception import BowlBadOption, BowlError, BowlNotFound
from bowlgame.files.league.entries import Cells, read_entry
from bowlgame.files.league.rows import week_cells
from bowlgame.league.averages import namesakes_in
from bowlgame.league.checks import read_week
from bowlgame.league.format import FORMATS
from bowlgame.league.pairing import Fault, WeekRow
from bowlgame.league.problems import new_problems, problems_of
from bowlgame.league.record import LaneMatch
from bowlgame.league.season import Season, read_season
from bowlgame.league.standings import Standings, standings_of
from bowlgame.locale import Text

__all__ = ["all_seasons", "season_state"]


class SeasonTable(NamedTuple):
    stored: StoredSeason
    standings: Standings
    weeks: list[int]
    matches: list[LaneMatch]
    """Those of its week."""
    problems: list[Text]


def season_table(book: Book, number: int, week: int | None = None) -> SeasonTable:
    with book.reading():
        stored = find_season(book, number)
    record = load_record(book, number)
    standings = record.standings(week)
    matches = [match for match in record.lane_matches if match.week == max(standings.week, 1)]
    return SeasonTable(
        stored, standings, record.weeks, matches, [p.text for p in problems_of(record)]
    )


def stored_season(book: Book, name: str) -> Season:
    with book.reading():
        if not (stored := season_named(book, name)):
            known = [*FORMATS, *(each.name for each in all_seasons(book))]
            raise BowlNotFound(Text("league.not-known", name=name, known=known))
        (definition,) = current_versions(book, stored.id, ())
        teams = keys_of_teams(book, stored.id)
    season = definition.content.season()
    former = {key: t.name for t in season.teams.values() for key in teams[t.name]}
    return replace(season, former_names=former)


def standings_in_book(
    book: Book, name: str, given: Mapping[str, Any], week: int | None, warn: Callable[[Text], None]
) -> Standings:
    """Of the book's season of that name, as far as `given` does not say otherwise.

    Without such a season, they are those of the imported games that have a team.
    """
    with book.reading():
        stored = season_named(book, name)
    if not stored:
        reader = FixtureReader(season := read_season(given), warn)
        fixtures = reader.from_rows(_imported_rows(book, season, reader.fault))
        warn(Text("league.from-imports" if fixtures else "league.no-results", name=name))
        return standings_of(season, fixtures, week)
    record = load_record(book, stored.id)
    problems = problems_of(record)
    if given.keys() - {"format"} or given.get("format", stored.format) != stored.format:
        season = record.definition.redefined(record.definition.as_definition() | dict(given))
        with book.reading():
            register = Register(book, stored.id, namesakes_in(season, ()), None, creates=False)
            record = load_record(book, stored.id, season=register.with_members(season))
        for problem in new_problems(problems, problems_of(record)):
            warn(problem.text)
    for problem in problems:
        warn(problem.text)
    return record.standings(week)


def _imported_rows(book: Book, season: Season, fault: Fault) -> Iterator[WeekRow]:
    """From the imported games that have a team, by the other cells that their rows had."""
    wanted = season.format.game
    games = (
        g
        for g in stored_games(book)
        if g.row.file and g.row.team and (not wanted or g.row.game == wanted.id)
    )
    for (_, file, place), own in groupby(games, lambda g: (g.item, g.row.file, g.row.place)):
        first, *others = own
        row, (sheet, _, line) = first.row, place.rpartition("!")
        where, cells = (
            (file, sheet or None, int(line) if line.isdigit() else 0),
            week_cells(json.loads(row.columns)),
        )
        scores = ["a" * (g.row.kind != "bowled") + str(g.row.total) for g in (first, *others)]
        handicap = str(row.handicap or "")
        try:
            typed = Cells(
                first.name or "", scores, (), (), "", cells["sets"], cells["average"], handicap
            )
            week = read_week(cells["week"]) if cells["week"] else row.date
            if week is None:
                raise BowlBadOption(Text("league.bad-week", text=""))
            lane = int(cells["lane"]) if cells["lane"].isdecimal() else None
            yield WeekRow(
                where,
                week,
                row.team,
                cells["opponent"],
                lane,
                read_entry(season.format, row.team, typed),
            )
        except BowlError as error:
            fault(where, error)


def league_averages(book: Book, name: str) -> list[tuple[str, str, int, int | None]]:
    """For each season in which that person is known: its name, the team, the games, the average."""
    with book.reading():
        person = find_person(book, name)
        seasons = seasons_of_person(book, person)
    averages = []
    for stored in (each for each in seasons if not (each.is_removed or each.is_single)):
        standings = load_record(book, stored.id).standings(None)
        if own := standings.bowlers.all.get(person):
            averages.append(
                (stored.name, own.team, own.games, own.average(standings.season.format))
            )
    return averages
