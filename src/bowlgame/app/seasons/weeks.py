"""A week's fixtures: showing them to be filled in, and saving what was typed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command, require_as_shown
from bowlgame.app.seasons.lane import start_fixture
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.app.seasons.setup import EarlierVersion, earlier_versions
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.records import changing_season, keep_fixtures, load_record
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.versions import StoredSeason, find_season
from bowlgame.bowlexception import BowlStaleRevision
from bowlgame.files.league.entries import read_name
from bowlgame.files.league.grid import Grid, grid_of, with_cells
from bowlgame.league.format import Format
from bowlgame.league.problems import problems_of
from bowlgame.league.recap import Lineup, Recap, RecapRow
from bowlgame.league.record import LaneMatch, SeasonRecord, namesakes_with
from bowlgame.league.standings import Outcome, Standings
from bowlgame.locale import Text
from bowlgame.match.stored import FIRST_LANE
from bowlgame.text import name_key


class FixtureEdit(NamedTuple):
    teams: tuple[str, ...]
    cells: dict[str, str]
    """Those that were typed, by their keys in a `Grid`."""
    was: dict[str, object]
    """What they held when the page was loaded, and the names of their rows."""


class Saved(NamedTuple):
    notes: list[Text]
    match: int | None
    """The one that was started at the lane."""


class SaveWeek(Command[Saved], frozen=True):
    is_long = True
    season: int
    week: int
    edits: list[FixtureEdit]
    added: list[str]
    """The teams of a fixture that the schedule lacks."""
    start: str | None = None
    """The home side of the fixture whose next game is to start."""
    lane: str = ""

    def prepare(self, book: Book) -> Command[Saved]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book) -> Callable[[Book], Saved]:
        record = load_record(book, self.season)
        before = record.standings(self.week - 1)
        recaps = {recap.teams: recap for recap in _recaps(record, before, self.added)}
        edited = []
        edits = {edit.teams: edit for edit in (*_untouched(recaps, self.added), *self.edits)}
        for teams, cells, was in edits.values():
            if teams not in recaps:
                raise BowlStaleRevision(Text("web.changed-meanwhile"))
            now = grid_of(recaps[teams])
            try:
                require_as_shown(was, {key: now.cell(key) for key in was}, cells)
            except BowlStaleRevision:
                raise BowlStaleRevision(Text("league.changed-meanwhile", names=teams)) from None
            edited.append(with_cells(record.format, now.recap, cells))
        place = next((at for at, teams in enumerate(recaps) if teams[0] == self.start), 0)
        lane = self.lane or str(2 * place + int(FIRST_LANE))
        return partial(self._save, edited, _namesakes(record, edited), before, lane)

    def _save(
        self, recaps: list[Recap], namesakes: set[str], before: Standings, lane: str, book: Book
    ) -> Saved:
        register, notes = Register(book, self.season, namesakes), list[Text]()
        recaps = list(map(register.with_bowlers, recaps))
        with changing_season(book, self.season, [self.week], notes) as record:
            keep_fixtures(book, self.season, record, recaps, notes)
        starting = (recap for recap in recaps if recap.teams[0] == self.start)
        matches = (start_fixture(book, self.season, recap, before, lane) for recap in starting)
        return Saved(register.notes + notes, next(matches, None))


class Week(NamedTuple):
    stored: StoredSeason
    form: Format
    grids: list[tuple[Grid, Grid, list[LaneMatch]]]
    """Each fixture as it was typed, with the lane's scores too, and its matches there."""
    outcomes: dict[str, Outcome]
    """By the home side."""
    teams: list[str]
    names: list[str]
    versions: list[EarlierVersion]
    problems: list[Text]


def week_of(book: Book, number: int, week: int, added: list[str]) -> Week:
    with book.reading():
        stored = find_season(book, number)
    record = load_record(book, number)
    standings, recaps = record.standings(week), _recaps(record, record.standings(week - 1), added)
    return Week(
        stored,
        record.format,
        [(grid_of(r), grid_of(record.with_lane_scores(r)), record.matches_of(r)) for r in recaps],
        {each.sides[0].team: each for each in standings.outcomes if each.fixture.week == week},
        sorted(row.team for row in standings.table),
        sorted({bowler.name for bowler in standings.bowlers.all.values()}),
        earlier_versions(book, number, week),
        [problem.text for problem in problems_of(record) if problem.week == week],
    )


def _untouched(shown: Iterable[tuple[str, ...]], added: list[str]) -> list[FixtureEdit]:
    """An added fixture is saved even if nothing was typed, as its teams may have their scores."""
    wanted = list(map(name_key, added))
    return [FixtureEdit(teams, {}, {}) for teams in shown if [*map(name_key, teams)] == wanted]


def _recaps(record: SeasonRecord, before: Standings, added: list[str]) -> list[Recap]:
    """Those of the next week, in the order of the lanes. One that is new has its likely names."""
    week, season = before.week + 1, record.season
    planned: list[tuple[str, ...]] = list(before.next_pairings())
    if planned and season.format.forfeit_margin is not None:
        busy = {team for pair in planned for team in pair}
        planned += [(team.name,) for team in season.teams.values() if team.name not in busy]
    order = {team: at for at, pair in enumerate(planned) for team in pair}
    recaps = [recap for recap in record.typed if recap.week == week]
    spelled = {name_key(row.team): row.team for row in before.table}
    extra = tuple(spelled.get(name_key(team)) or season.team_named(team) for team in added)
    is_extra = bool(extra) and extra not in [recap.teams for recap in recaps]
    taken = {*extra, *(team for recap in recaps for team in recap.teams)}
    recaps += [_blank(record, week, pair) for pair in planned if taken.isdisjoint(pair)]
    taken.update(team for recap in recaps for team in recap.teams)
    recaps += [each for each in record.recaps if each.week == week and taken.isdisjoint(each.teams)]
    recaps.sort(key=lambda recap: order.get(recap.teams[0], len(order)))
    if is_extra:
        typed = {each.team: each for recap in recaps for each in recap.lineups}
        lineups = (typed.get(each.team, each) for each in _blank(record, week, extra).lineups)
        others = (recap for recap in recaps if set(extra).isdisjoint(recap.teams))
        recaps = [Recap(week, tuple(lineups)), *others]
    return list(map(record.with_lane_people, recaps))


def _blank(record: SeasonRecord, week: int, teams: tuple[str, ...]) -> Recap:
    """With the roster, or else the latest line-up."""
    form, lineups = record.format, []
    for team in teams:
        listed = record.season.teams.get(name_key(team))
        earlier = (s for f in record.fixtures if f.week < week for s in f.sides if s.team == team)
        likely = (
            listed.members
            if listed and listed.members
            else [e for s in [*earlier][-1:] for e in s.entries]
        )
        rows = (
            RecapRow(people=(each.person,))
            if each.person
            else read_name(bool(form.lanes), team, each.name)
            for each in likely[: form.players]
        )
        lineups.append(Lineup(team, tuple(rows)))
    return Recap(week, tuple(lineups))


def _namesakes(record: SeasonRecord, edited: list[Recap]) -> set[str]:
    """The names that have scores in two teams that week, or wait on both sides of a fixture."""
    found = namesakes_with(record, record.season, edited)
    for recap in edited:
        waiting = [
            {
                name_key(row.name(each.team))
                for row in each.rows
                if not row.marks and row.total is None
            }
            for each in recap.lineups
        ]
        found |= set.intersection(*waiting) if waiting[1:] else set()
    return found
