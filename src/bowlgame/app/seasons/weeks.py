"""A week's fixtures: showing them to be filled in, and saving what was typed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bowlgame.app.commands import Command, require_as_shown
from bowlgame.app.seasons.history import EarlierVersion, earlier_versions
from bowlgame.app.seasons.lane import start_fixture
from bowlgame.app.seasons.planning import unless_changed
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.records import changing_season, keep_fixtures, load_record
from bowlgame.book.tables.seasons.register import Register
from bowlgame.book.tables.seasons.versions import StoredSeason, find_season
from bowlgame.bowlexception import BowlBadOption, BowlStaleRevision
from bowlgame.files.league.grid import Grid, grid_of, with_cells
from bowlgame.league.averages import Bowlers, Rated
from bowlgame.league.doubts import doubts_of, near_misses
from bowlgame.league.fixture import Entry, Slot
from bowlgame.league.format import Format
from bowlgame.league.outcome import Outcome
from bowlgame.league.planned import recaps_in, roster_for, rounds_in
from bowlgame.league.problems import problems_of
from bowlgame.league.recap import Lineup, Recap, RecapRow, games_of
from bowlgame.league.record import LaneMatch, SeasonRecord, namesakes_with
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.match.stored import FIRST_LANE
from bowlgame.text import name_key
from bowlgame.values.clock import tonight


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
    slot: Slot
    edits: list[FixtureEdit]
    added: list[str]
    """The teams of a fixture that the schedule lacks."""
    start: str | None = None
    """The home side of the fixture whose next game is to start."""
    lane: str = ""

    def prepare(self, book: Book) -> Command[Saved]:
        return unless_changed(book, self.season, self._plan)

    def _plan(self, book: Book, doubts: list[Text]) -> Callable[[Book], Saved]:
        record, notes, edited = load_record(book, self.season), list[Text](), list[Recap]()
        shown = {recap.teams: recap for recap in recaps_in(record, self.slot, self.added)}
        edits = {edit.teams: edit for edit in (*_untouched(shown, self.added), *self.edits)}
        for edit in edits.values():
            recap = _edited(record, shown, edit)
            if is_starting := recap.teams[0] == self.start:
                recap = _dated_tonight(record, recap, notes)
            doubts += _doubts(record, shown[edit.teams], recap, is_starting)
            edited.append(
                _without_likely_names(record, recap)
                if edit.cells.keys() == {"date"} and not is_starting
                else recap
            )
        place = next((at for at, teams in enumerate(shown) if teams[0] == self.start), 0)
        lane = self.lane or str(2 * place + int(FIRST_LANE))
        starting = (r.fixture(record.format) for r in edited if r.teams[0] == self.start)
        bowlers = next(map(record.play.bowlers_for, starting), None)
        return partial(self._save, edited, _namesakes(record, edited), bowlers, lane, notes)

    def _save(
        self,
        recaps: list[Recap],
        namesakes: set[str],
        bowlers: Bowlers | None,
        lane: str,
        notes: list[Text],
        book: Book,
    ) -> Saved:
        register = Register(book, self.season, namesakes)
        recaps = list(map(register.with_bowlers, recaps))
        with changing_season(book, self.season, [self.slot.week], notes) as record:
            keep_fixtures(book, self.season, record, recaps, notes)
        starting = (recap for recap in recaps if recap.teams[0] == self.start)
        matches = (start_fixture(book, self.season, r, bowlers, lane) for r in starting if bowlers)
        return Saved(register.notes + notes, next(matches, None))


def _edited(record: SeasonRecord, shown: dict[tuple[str, ...], Recap], edit: FixtureEdit) -> Recap:
    if edit.teams not in shown:
        raise BowlStaleRevision(Text("web.changed-meanwhile"))
    planned = record.season.date_of(shown[edit.teams].week)
    now = grid_of(shown[edit.teams], planned)
    try:
        require_as_shown(edit.was, {key: now.cell(key) for key in edit.was}, edit.cells)
    except BowlStaleRevision:
        raise BowlStaleRevision(Text("league.changed-meanwhile", names=edit.teams)) from None
    recap = with_cells(record.format, now.recap, edit.cells)
    if recap.date and not planned and "date" in edit.cells:  # nothing would say what came before it
        raise BowlBadOption(Text("league.date-first"))
    return recap._replace(date=None) if recap.date == planned and "date" in edit.cells else recap


def _without_likely_names(record: SeasonRecord, recap: Recap) -> Recap:
    """A postponed fixture gets the rosters of its own day."""
    is_saved = any(
        r.slot == recap.slot and r.teams == recap.teams and r.lineups[0].rows for r in record.typed
    )
    return recap if is_saved else recap._replace(lineups=tuple(map(Lineup, recap.teams)))


def _dated_tonight(record: SeasonRecord, recap: Recap, notes: list[Text]) -> Recap:
    """Its first game at the lane shows when it is really bowled."""
    sides = record.with_lane_scores(recap).fixture(record.format).sides
    has_begun = any(entry.bowled for side in sides for entry in side.entries)
    if has_begun or record.date_of(recap) in (None, tonight()):
        return recap
    notes.append(Text("league.bowled-tonight", date=record.date_of(recap)))
    return recap._replace(date=tonight())


def _doubts(record: SeasonRecord, old: Recap, new: Recap, is_starting: bool) -> Iterator[Text]:
    """Only those that this change brings."""
    known = [bowler.name for bowler in record.standings().bowlers.all.values()]
    known += (person.short_name for _, row in old.rows() for person in row.people)
    yield from near_misses(known, (p.short_name for _, row in new.rows() for p in row.people))
    if not is_starting:
        before, after = (
            doubts_of(record.season, record.with_lane_scores(each).fixture(record.format))
            for each in (old, new)
        )
        said = {doubt.explain("en") for doubt in before}
        yield from (doubt for doubt in after if doubt.explain("en") not in said)


class Figures(NamedTuple):
    """What follows from a fixture's cells."""

    form: Format
    outcome: Outcome
    rows: list[list[Rated | None]]
    """By side. None for a row without a name."""


def figures_of(record: SeasonRecord, recaps: list[Recap]) -> list[Figures]:
    """As they would be with these recaps saved."""
    record = record.with_recaps(recaps)
    outcomes = {(each.fixture.slot, each.fixture.teams): each for each in record.play.outcomes}
    by_day: dict[str | None, Bowlers] = {}

    def figures(recap: Recap) -> Figures:
        outcome = outcomes[recap.slot, recap.teams]
        if outcome.date not in by_day:
            by_day[outcome.date] = record.play.bowlers_for(outcome.fixture)
        lineups = record.with_lane_scores(recap).lineups
        return Figures(
            record.format,
            outcome,
            [[_rated(by_day[outcome.date], own.team, row) for row in own.rows] for own in lineups],
        )

    return list(map(figures, recaps))


def _rated(bowlers: Bowlers, team: str, row: RecapRow) -> Rated | None:
    waiting = Entry(row.name(team), row.kind, (), (), None, row.average, row.handicap, row.person)
    return (
        bowlers.rate(team, row.entry(team, games_of(bowlers.format)) or waiting)
        if waiting.name
        else None
    )


def typed_figures(
    book: Book, number: int, slot: Slot, edits: list[FixtureEdit], added: list[str]
) -> list[Figures]:
    """Of all the week's fixtures, with what is typed and not yet saved."""
    record = load_record(book, number)
    shown = {recap.teams: recap for recap in recaps_in(record, slot, added)}
    edited = {edit.teams: _edited(record, shown, edit._replace(was={})) for edit in edits}
    with book.reading():
        register = Register(book, number, _namesakes(record, [*edited.values()]), creates=False)
        recaps = [register.with_bowlers(edited.get(teams, own)) for teams, own in shown.items()]
    return figures_of(record, recaps)


class ShownFixture(NamedTuple):
    grid: Grid
    live: Grid
    """With the lane's scores too."""
    matches: list[LaneMatch]
    figures: Figures
    bench: list[list[str]]
    """By side, those of the roster who are not in the line-up."""


class Week(NamedTuple):
    stored: StoredSeason
    season: Season
    fixtures: list[ShownFixture]
    rounds: int
    teams: list[str]
    names: list[str]
    versions: list[EarlierVersion]
    problems: list[Text]


def week_of(book: Book, number: int, slot: Slot, added: list[str]) -> Week:
    with book.reading():
        stored = find_season(book, number)
    record = load_record(book, number)
    standings, recaps = record.standings(), recaps_in(record, slot, added)
    planned = record.season.date_of(slot.week)
    fixtures = [
        ShownFixture(
            grid_of(recap, planned),
            grid_of(record.with_lane_scores(recap), with_sums=True),
            [_as_it_stands(record, recap, match) for match in record.matches_of(recap)],
            figures,
            [_bench(record, recap, lineup) for lineup in recap.lineups],
        )
        for recap, figures in zip(recaps, figures_of(record, recaps), strict=True)
    ]
    return Week(
        stored,
        record.season,
        fixtures,
        max(rounds_in(record, slot.week), slot.round + 1),
        sorted(row.team for row in standings.table),
        sorted({bowler.name for bowler in standings.bowlers.all.values()}),
        earlier_versions(book, number, slot.week),
        [problem.text for problem in problems_of(record) if problem.week == slot.week],
    )


def _as_it_stands(record: SeasonRecord, recap: Recap, match: LaneMatch) -> LaneMatch:
    """Whoever has got a score since, or whose team has forfeited, is no longer unfinished."""
    lacking = {
        person.name
        for own in record.with_lane_scores(recap).lineups
        if not (own.forfeits or match.game in own.forfeited)
        for row in own.rows
        for person in (row.people if row.mark(match.game) is None and row.total is None else ())
    }
    return match._replace(unfinished=tuple(name for name in match.unfinished if name in lacking))


def _bench(record: SeasonRecord, recap: Recap, lineup: Lineup) -> list[str]:
    playing = {person for row in lineup.rows for person in row.people}
    roster = roster_for(record, recap, lineup.team)
    return [member.name for member in roster if member.person and member.person not in playing]


def _untouched(shown: Iterable[tuple[str, ...]], added: list[str]) -> list[FixtureEdit]:
    """An added fixture is saved even if nothing was typed, as its teams may have their scores."""
    wanted = list(map(name_key, added))
    return [FixtureEdit(teams, {}, {}) for teams in shown if [*map(name_key, teams)] == wanted]


def _namesakes(record: SeasonRecord, edited: list[Recap]) -> set[str]:
    """The names that have scores in two teams that week, or wait on both sides of a fixture."""
    found = namesakes_with(record, record.season, edited)
    for recap in edited:
        waiting = [
            {name_key(row.name(each.team)) for row in each.rows if row.is_blank}
            for each in recap.lineups
        ]
        found |= set.intersection(*waiting) if waiting[1:] else set()
    return found
