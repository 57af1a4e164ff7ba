"""A season's standings from the book."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from bowlgame.app.seasons.files import FixtureReader
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import find_person
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons.links import tv_state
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
from bowlgame.league.planned import pairings_of
from bowlgame.league.problems import new_problems, problems_of
from bowlgame.league.recap import Lineup, Recap
from bowlgame.league.record import LaneMatch, SeasonRecord
from bowlgame.league.schedule import Pairing, in_rounds
from bowlgame.league.season import Season, read_season
from bowlgame.league.standings import Standings, standings_of
from bowlgame.limits import MOST_WEEKS
from bowlgame.locale import Text
from bowlgame.values.clock import tonight

__all__ = ["all_seasons", "tv_state"]


class SeasonTable(NamedTuple):
    stored: StoredSeason
    standings: Standings
    weeks: list[int]
    matches: list[LaneMatch]
    """Those of its week."""
    problems: list[Text]
    lanes: dict[int, list[Pairing]]
    """By week: of the night that is not over, and of the next."""
    to_enter: int | None
    """None once the schedule has been played."""
    pending: list[Recap]
    """Fixtures that are postponed, or are undecided though their week has passed."""


def season_table(book: Book, number: int, week: int | None = None) -> SeasonTable:
    with book.reading():
        stored = find_season(book, number)
    record = load_record(book, number)
    standings = record.standings(week)
    matches = [match for match in record.lane_matches if match.week == max(standings.week, 1)]
    problems, week = [problem.text for problem in problems_of(record)], standings.week
    season, pending = record.season, list(_pending(record, week))
    is_open = any(r.week == week and record.date_of(r) == season.date_of(week) for r in pending)
    shown = (
        [week, week + 1] if week and (is_open or season.date_of(week) == tonight()) else [week + 1]
    )
    to_enter = (
        week if is_open else week + 1 if week < max(season.schedule, default=MOST_WEEKS) else None
    )
    pending = [r for r in pending if r.week < week or record.date_of(r) != season.date_of(r.week)]
    lanes = {each: pairings_of(record, each) for each in shown}
    return SeasonTable(stored, standings, record.weeks, matches, problems, lanes, to_enter, pending)


def _pending(record: SeasonRecord, week: int) -> Iterator[Recap]:
    """Those that are undecided up to that week, and later ones that have a date of their own."""
    decided = {
        (o.fixture.slot, team) for o in record.play.outcomes if o.points for team in o.fixture.teams
    }
    planned = (
        Recap(own, tuple(map(Lineup, pair)), round=at)
        for own in range(1, week + 1)
        for at, pairs in enumerate(in_rounds(pairings_of(record, own)))
        for pair in pairs
    )
    for recap in (*(r for r in record.recaps if r.week <= week or r.date), *planned):
        if decided.isdisjoint(keys := [(recap.slot, team) for team in recap.teams]):
            decided.update(keys)
            yield recap


def known_season(book: Book, name: str, others: Iterable[str] = ()) -> StoredSeason:
    with book.reading():
        if not (stored := season_named(book, name)):
            known = [*others, *(each.name for each in all_seasons(book))] or "–"
            raise BowlNotFound(Text("league.not-known", name=name, known=known))
    return stored


def stored_season(book: Book, name: str) -> Season:
    with book.reading():
        stored = known_season(book, name, FORMATS)
        (definition,) = current_versions(book, stored.id, ())
        teams = keys_of_teams(book, stored.id)
    season = definition.content.season()
    former = {key: t.name for t in season.teams.values() for key in teams[t.name]}
    return replace(season, former_names=former)


def standings_in_book(
    book: Book,
    name: str,
    given: Mapping[str, Any],
    week: int | None,
    warn: Callable[[Text], None],
    wanted: str | None = None,
) -> Standings:
    """Of the book's season of that name, as far as `given` does not say otherwise.

    Without such a season, they are those of the imported games that have a team.
    """
    with book.reading():
        stored = season_named(book, name)
    if not stored:
        reader = FixtureReader(season := read_season(given), warn, wanted)
        fixtures = reader.from_rows(_imported_rows(book, season, reader.files.fault))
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
        scores = [
            ("a" if g.row.kind != "bowled" else "") + str(g.row.total) for g in (first, *others)
        ]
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
                date=row.date,
                round=cells["round"],
                game=int(cells["game"]) if cells["game"].isdecimal() and not others else None,
                season=cells["season"],
            )
        except BowlError as error:
            fault(where, error)


def league_averages(book: Book, name: str) -> list[tuple[str, str, int, int | None, int | None]]:
    """For each season that knows the person: its name, the team, games, average and handicap."""
    with book.reading():
        person = find_person(book, name)
        seasons = seasons_of_person(book, person)
    averages = []
    for stored in (each for each in seasons if not (each.is_removed or each.is_single)):
        standings = load_record(book, stored.id).standings(None)
        if own := standings.bowlers.all.get(person):
            form = standings.season.format
            averages.append(
                (stored.name, own.team, own.games, own.average(form), own.handicap(form))
            )
    return averages
