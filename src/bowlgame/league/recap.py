"""A fixture's recap: who stands in each line-up, and the scores that were written down."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeVar

from bowlgame.league.fixture import Blind, Entry, Fixture, Kind, Score, Side, Slot
from bowlgame.league.format import Format
from bowlgame.league.season import Override
from bowlgame.limits import MOST_HANDICAP
from bowlgame.model.person import Person
from bowlgame.odds.bounds import possible_totals
from bowlgame.rules.variant import Variant

SAT_OUT: Final = "out"
Mark = Score | Literal["out"]
Halves = tuple[int | None, int | None, int | None]
"""A lane's Volle, Abräumen and misses."""

NO_HALVES: Final = (None, None, None)
REPORT_DETAILS = ("league", "number", "venue", "begin", "end", "remarks")
MOST_OF_A_TEAM = 99_999
_Item = TypeVar("_Item")


class RecapRow(NamedTuple):
    """A place in a line-up."""

    kind: Kind = "bowler"
    people: tuple[Person, ...] = ()
    """One bowler; or a sheet's first player and the substitutes who finished it."""
    label: str = ""
    """What a vacancy is called."""
    marks: tuple[Mark, ...] = ()
    """By game, or in Sport Kegeln by lane."""
    total: Mark = None
    """In Sport Kegeln."""
    sets: Fraction | None = None
    average: int | None = None
    handicap: int | None = None
    halves: tuple[Halves, ...] = ()
    """By lane, where they were written down."""

    @property
    def person(self) -> Person | None:
        """Whose sheet it is."""
        return self.people[0] if self.people else None

    def name(self, team: str) -> str:
        if self.kind == "team":
            return team
        return self.label or " / ".join(person.short_name for person in self.people)

    def mark(self, column: int) -> Mark:
        return self.marks[column] if column < len(self.marks) else None

    def with_mark(self, column: int, mark: Mark) -> "RecapRow":
        return self._replace(marks=_with_item(self.marks, column, mark, None))

    def halves_of(self, lane: int) -> Halves:
        return self.halves[lane] if lane < len(self.halves) else NO_HALVES

    def with_halves(self, lane: int, halves: Halves) -> "RecapRow":
        """They give the lane its pins."""
        (volle, clearing, _), row = halves, self
        if halves[:2] != self.halves_of(lane)[:2]:
            row = self.with_mark(
                lane, None if volle is None or clearing is None else volle + clearing
            )
        return row._replace(halves=_with_item(self.halves, lane, halves, NO_HALVES))

    @property
    def is_blank(self) -> bool:
        return not self.marks and self.total is None

    def lanes(self) -> tuple[int, ...]:
        """Up to the last that has a score. One before it that was not played counts 0."""
        last = max((at for at, mark in enumerate(self.marks) if isinstance(mark, int)), default=-1)
        return tuple(mark if isinstance(mark, int) else 0 for mark in self.marks[: last + 1])

    def entry(self, team: str, games: int) -> Entry | None:
        """None without a score. With 0 `games`, the marks are the lanes of one game."""
        kind, people, _, marks, _, sets, average, handicap, _ = self
        lanes = () if games else self.lanes()
        marks = (marks + (None,) * games)[:games] if games else (self._sum_of(lanes),)
        scores: tuple[Score, ...] = tuple([None if mark == "out" else mark for mark in marks])
        is_empty = scores.count(None) == len(scores)
        if kind == "vacant":
            scores = tuple(
                Blind(s) if isinstance(s, int) else Blind() if is_empty else s for s in scores
            )
        elif is_empty:
            return None
        person = people[0] if people and kind == "bowler" else None
        name = person.short_name if person else self.name(team)
        return Entry(name, kind, scores, lanes, sets, average, handicap, person)

    def _sum_of(self, lanes: tuple[int, ...]) -> Mark:
        if lanes or isinstance(self.total, int):
            return sum(lanes) if lanes else self.total
        return Blind() if any(isinstance(mark, Blind) for mark in self.marks) else self.total


class Lineup(NamedTuple):
    team: str
    rows: tuple[RecapRow, ...] = ()
    forfeits: bool = False
    points: Fraction | None = None
    """Those that it gets whatever the scores."""
    forfeited: tuple[int, ...] = ()
    """Single games that it forfeits."""

    def with_row(self, at: int, row: RecapRow) -> "Lineup":
        return self._replace(rows=_with_item(self.rows, at, row, RecapRow()))

    def side(self, games: int) -> Side:
        entries = [entry for row in self.rows if (entry := row.entry(self.team, games))]
        waiting = (row.name(self.team) for row in self.rows if row.people and row.is_blank)
        return Side(self.team, entries, self.forfeits, self.forfeited, tuple(waiting))

    def has_scores(self) -> bool:
        """Or anything else that decides its points."""
        is_decided = self.forfeits or bool(self.forfeited) or self.points is not None
        return is_decided or any(row.halves or not row.is_blank for row in self.rows)

    def place_of(self, person: Person) -> int | None:
        return next((at for at, row in enumerate(self.rows) if row.person == person), None)


class Recap(NamedTuple):
    week: int
    lineups: tuple[Lineup, ...]
    """The home side first."""
    has_opponent: bool = False
    """Of a team that stands alone: it has no bye, but its opponent is not known."""
    note: str = ""
    date: str | None = None
    """If it is not bowled on its week's day."""
    round: int = 0
    details: tuple[tuple[str, str], ...] = ()
    """For the match report, each under one of `REPORT_DETAILS`."""

    @property
    def slot(self) -> Slot:
        return Slot(self.week, self.round)

    def has_scores(self) -> bool:
        return any(lineup.has_scores() for lineup in self.lineups)

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(lineup.team for lineup in self.lineups)

    def emptied(self) -> "Recap":
        """An empty recap takes its fixture out of the week."""
        return Recap(self.week, tuple(map(Lineup, self.teams)), round=self.round)

    def is_empty(self) -> bool:
        return self == self.emptied()

    def with_lineup(self, side: int, lineup: Lineup) -> "Recap":
        return self._replace(lineups=(*self.lineups[:side], lineup, *self.lineups[side + 1 :]))

    def with_person(self, old: Person, new: Person, team: str | None = None) -> "Recap":
        """One in place of the other: in that team, or in both."""

        def changed(lineup: Lineup) -> Lineup:
            people = ([new if each == old else each for each in row.people] for row in lineup.rows)
            rows = (r._replace(people=(*own,)) for r, own in zip(lineup.rows, people, strict=True))
            return lineup._replace(rows=tuple(rows)) if team in (None, lineup.team) else lineup

        return self._replace(lineups=tuple(map(changed, self.lineups)))

    def with_team_names(self, names: Mapping[str, str]) -> "Recap":
        lineups = (each._replace(team=names.get(each.team, each.team)) for each in self.lineups)
        return self._replace(lineups=tuple(lineups))

    def rows(self) -> Iterator[tuple[str, RecapRow]]:
        """Each with its team."""
        return ((lineup.team, row) for lineup in self.lineups for row in lineup.rows)

    def fixture(self, form: Format) -> Fixture:
        sides = [lineup.side(games_of(form)) for lineup in self.lineups]
        points = {each.team: each.points for each in self.lineups if each.points is not None}
        is_bye = len(sides) == 1 and not self.has_opponent
        override = Override(points, self.note) if points else None
        return Fixture(self.week, sides, is_bye, override, self.date, self.round)


def _with_item(items: tuple[_Item, ...], at: int, item: _Item, blank: _Item) -> tuple[_Item, ...]:
    """Padded with blanks up to it, and without any at the end."""
    changed = [*items, *[blank] * (at + 1 - len(items))]
    changed[at] = item
    while changed and changed[-1] == blank:
        changed.pop()
    return tuple(changed)


def games_of(form: Format) -> int:
    """As `RecapRow.entry` takes it."""
    return 0 if form.lanes else form.columns


def highest_score(form: Format, kind: Kind) -> int:
    return MOST_OF_A_TEAM if kind == "team" else highest_total(form.game)


@lru_cache(maxsize=32)
def highest_total(game: Variant | None) -> int:
    bounds = possible_totals(game.rules) if game else None
    return bounds[1] if bounds else MOST_HANDICAP


def recap_of(form: Format, fixture: Fixture) -> Recap:
    """Of a fixture from a file, whose people have only names."""
    lineups = (
        Lineup(
            side.team,
            tuple(_row_of(form, entry) for entry in side.entries),
            side.forfeits,
            None,
            side.forfeited,
        )
        for side in fixture.sides
    )
    has_opponent = len(fixture.sides) == 1 and not fixture.is_bye
    return Recap(fixture.week, tuple(lineups), has_opponent, "", fixture.date, fixture.round)


def named_row(kind: Kind, name: str) -> RecapRow:
    names = {"bowler": [name], "shared": name.split(" / ")}.get(kind, [])
    people = tuple(Person.called(each.strip()) for each in names if each.strip())
    return RecapRow(kind, people, name if kind == "vacant" else "")


def _row_of(form: Format, entry: Entry) -> RecapRow:
    row = named_row(entry.kind, entry.name)
    for column, mark in enumerate(entry.lanes if form.lanes else entry.scores):
        row = row.with_mark(column, mark)
    total = entry.scores[0] if form.lanes and not entry.lanes else None
    return row._replace(
        total=total, sets=entry.sets, average=entry.average, handicap=entry.handicap
    )
