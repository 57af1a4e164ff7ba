"""A version's content as it is stored: JSON in which people and teams are numbers."""

from collections.abc import Container
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import chain
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from bowlgame.league.fixture import Blind, Kind, Slot
from bowlgame.league.recap import MOST_OF_A_TEAM, Lineup, Mark, Recap, RecapRow
from bowlgame.league.roster import Member, Team
from bowlgame.league.schedule import Pairing
from bowlgame.league.season import Override, Season, read_season
from bowlgame.limits import MOST_HANDICAP, MOST_TEXT_LENGTH, MOST_WEEKS
from bowlgame.model.person import Person
from bowlgame.text import name_key

_Number = Annotated[int, msgspec.Meta(ge=0, le=10**8)]
_Week = Annotated[int, msgspec.Meta(ge=1, le=MOST_WEEKS)]
_Pins = Annotated[int, msgspec.Meta(ge=0, le=MOST_OF_A_TEAM)]
_Figure = Annotated[int, msgspec.Meta(ge=-MOST_HANDICAP, le=MOST_HANDICAP)]
_Fraction = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,12}(/[1-9][0-9]{0,4})?$")]
_Text = Annotated[str, msgspec.Meta(max_length=MOST_TEXT_LENGTH)]


class _Stored(msgspec.Struct, omit_defaults=True):
    pass


class _Given(_Stored):
    """An absentee's game."""

    pins: _Pins | None = None


_Mark = _Pins | _Given | Literal["out"] | None


class _Row(_Stored):
    kind: Kind = "bowler"
    people: tuple[_Number, ...] = ()
    label: _Text = ""
    marks: tuple[_Mark, ...] = ()
    total: _Mark = None
    sets: _Fraction | None = None
    average: _Figure | None = None
    handicap: _Figure | None = None
    halves: tuple[tuple[_Pins | None, _Pins | None, _Pins | None], ...] = ()


class _Lineup(_Stored):
    rows: tuple[_Row, ...] = ()
    forfeits: bool = False
    points: _Fraction | None = None
    forfeited: tuple[_Number, ...] = ()


class _Recap(_Stored):
    lineups: Annotated[tuple[_Lineup, ...], msgspec.Meta(min_length=1, max_length=2)]
    has_opponent: bool = False
    note: _Text = ""
    day: date | None = None
    details: tuple[tuple[_Text, _Text], ...] = ()


class _Member(_Stored):
    who: _Number | _Text
    """A person, or the name of a vacancy."""
    average: _Figure | None = None
    pins: _Number = 0
    games: _Number = 0
    since: date | None = None
    until: date | None = None
    division: _Text = ""
    number: _Text = ""


class _Roster(_Stored):
    members: tuple[_Member, ...] = ()
    points: _Fraction = "0"
    pins: _Number = 0
    played: _Number = 0


class _Override(_Stored):
    week: _Week
    team: _Number
    points: dict[_Number, _Fraction]
    note: _Text


_PAIRS = msgspec.json.Decoder(list[tuple[_Number, _Number]] | None)


class Head(_Stored):
    """The start of a definition, which is quick to read."""

    choices: dict[str, Any]
    removed: bool


class _Definition(Head):
    rosters: tuple[_Roster, ...]
    """Of the first teams. Any others are only named in overrides."""
    schedule: dict[_Week, msgspec.Raw]
    """Each week's `_PAIRS`. They are read only when needed, as a large season has many."""
    overrides: tuple[_Override, ...]
    dates: dict[_Week, date] = msgspec.field(default_factory=dict)
    imported: dict[str, Any] = msgspec.field(default_factory=dict)


class Content(NamedTuple):
    text: str
    teams: list[str]
    people: list[tuple[Person, str]]
    """Each with the team for which they stand there."""

    def head(self) -> Head:
        return msgspec.json.decode(self.text, type=Head)

    def recap(self, slot: Slot) -> Recap:
        stored = msgspec.json.decode(self.text, type=_Recap)
        lineups = (
            Lineup(
                team,
                tuple(map(self._row, own.rows)),
                own.forfeits,
                _fraction(own.points),
                own.forfeited,
            )
            for team, own in zip(self.teams, stored.lineups, strict=True)
        )
        about = stored.has_opponent, stored.note, _iso(stored.day), slot.round, stored.details
        return Recap(slot.week, tuple(lineups), *about)

    def season(self, weeks: Container[int] | None = None) -> Season:
        """With the whole schedule, or that of these weeks."""
        stored, names = msgspec.json.decode(self.text, type=_Definition), self.teams
        teams = (self._team(names[at], roster) for at, roster in enumerate(stored.rosters))
        schedule = {
            week: _PAIRS.decode(pairs)
            for week, pairs in stored.schedule.items()
            if weeks is None or week in weeks
        }
        return replace(
            read_season(stored.choices),
            teams={name_key(team.name): team for team in teams},
            schedule={
                week: None
                if pairs is None
                else [(names[home], names[away]) for home, away in pairs]
                for week, pairs in schedule.items()
            },
            overrides={
                (each.week, names[each.team]): Override(
                    {names[team]: Fraction(points) for team, points in each.points.items()},
                    each.note,
                )
                for each in stored.overrides
            },
            dates={week: day.isoformat() for week, day in stored.dates.items()},
            imported=stored.imported,
        )

    def _row(self, row: _Row) -> RecapRow:
        people = tuple(self.people[number][0] for number in row.people)
        marks, total = tuple(map(_mark, row.marks)), _mark(row.total)
        given = _fraction(row.sets), row.average, row.handicap, row.halves
        return RecapRow(row.kind, people, row.label, marks, total, *given)

    def _team(self, name: str, roster: _Roster) -> Team:
        members: dict[object, Member] = {}  # two on a roster may have been merged since
        for each in roster.members:
            person = self.people[each.who][0] if isinstance(each.who, int) else None
            called = person.short_name if person else str(each.who)
            about = _iso(each.since), _iso(each.until), each.division, each.number
            member = Member(called, each.average, each.pins, each.games, person, *about)
            members.setdefault(person or called, member)
        return Team(name, (*members.values(),), Fraction(roster.points), roster.pins, roster.played)


def recap_content(recap: Recap) -> Content:
    people: dict[tuple[Person, str], int] = {}

    def stored(team: str, row: RecapRow) -> _Row:
        numbers = tuple(people.setdefault((person, team), len(people)) for person in row.people)
        marks, total = tuple(map(_stored_mark, row.marks)), _stored_mark(row.total)
        return _Row(
            row.kind,
            numbers,
            row.label,
            marks,
            total,
            _text(row.sets),
            row.average,
            row.handicap,
            row.halves,
        )

    lineups = tuple(
        _Lineup(tuple(stored(team, row) for row in rows), forfeits, _text(points), forfeited)
        for team, rows, forfeits, points, forfeited in recap.lineups
    )
    about = recap.has_opponent, recap.note, _day(recap.date), recap.details
    text = msgspec.json.encode(_Recap(lineups, *about))
    return Content(text.decode(), list(recap.teams), list(people))


def season_content(season: Season, removed: bool) -> Content:
    teams = {team.name: at for at, team in enumerate(season.teams.values())}
    people: dict[tuple[Person, str], int] = {}

    def number(team: str) -> int:
        return teams.setdefault(team, len(teams))

    def member(team: str, own: Member) -> _Member:
        who = people.setdefault((own.person, team), len(people)) if own.person else own.name
        about = _day(own.since), _day(own.until), own.division, own.number
        return _Member(who, own.average, own.pins, own.games, *about)

    rosters = tuple(
        _Roster(tuple(member(name, each) for each in members), str(points), pins, played)
        for name, members, points, pins, played in season.teams.values()
    )

    def pairs_of(pairs: list[Pairing] | None) -> msgspec.Raw:
        numbers = None if pairs is None else [(teams[home], teams[away]) for home, away in pairs]
        return msgspec.Raw(msgspec.json.encode(numbers))

    for team in dict.fromkeys(chain.from_iterable(chain(*filter(None, season.schedule.values())))):
        number(team)
    schedule = {week: pairs_of(pairs) for week, pairs in season.schedule.items()}
    overrides = tuple(
        _Override(week, number(team), {number(t): str(p) for t, p in points.items()}, note)
        for (week, team), (points, note) in season.overrides.items()
    )
    dates = {week: date.fromisoformat(day) for week, day in sorted(season.dates.items())}
    parts = rosters, schedule, overrides, dates, dict(sorted(season.imported.items()))
    text = msgspec.json.encode(_Definition(season.choices(), removed, *parts))
    return Content(text.decode(), list(teams), list(people))


def _mark(mark: _Mark) -> Mark:
    return Blind(mark.pins) if isinstance(mark, _Given) else mark


def _stored_mark(mark: Mark) -> _Mark:
    return _Given(mark.pins) if isinstance(mark, Blind) else mark


def _fraction(text: str | None) -> Fraction | None:
    return None if text is None else Fraction(text)


def _text(fraction: Fraction | None) -> str | None:
    return None if fraction is None else str(fraction)


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _day(iso: str | None) -> date | None:
    return date.fromisoformat(iso) if iso else None
