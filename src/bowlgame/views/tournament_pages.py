"""What only a tournament's pages draw: brackets, the grid of scores, the TV and certificates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import say
from bowlgame.text import name_key
from bowlgame.tournament.outcome import Match, Outcome
from bowlgame.tournament.play import Play
from bowlgame.tournament.prospects import lanes_in, needs_in
from bowlgame.tournament.purse import Purse
from bowlgame.tournament.record import Entrant, Record, Spot
from bowlgame.views import tournament
from bowlgame.views.tables import Table

_ROWS_ON_TV, _MATCHES_ON_TV, _ROUNDS_ON_TV = 12, 8, 4
_SPOTS_A_GRID, _MOST_ON_A_LANE = 60, 24


class Side(NamedTuple):
    name: str
    figure: str
    """The total, or else what it needs or where it bowls."""
    has_won: bool


class Round(NamedTuple):
    title: str
    matches: list[list[Side]]


def bracket_of(record: Record, outcome: Outcome, lang: str) -> list[Round]:
    lanes, needs = lanes_in(record, outcome), needs_in(record, outcome)
    figures = {
        (spot.entrant, spot.round): tournament.need_text(record, needs.get(spot.entrant), lang)
        or (say("web.lane-number", lang, lane=lanes[spot]) if spot in lanes else "")
        for spot in outcome.due
    }
    rounds = drawn_rounds(record, outcome.matches, figures)
    has_final = (record.event.stages[outcome.index].advance or 1) == 1
    return [
        Round(
            say("tournament.final", lang)
            if has_final and at == len(rounds)
            else say("tournament.round", lang, number=at),
            own,
        )
        for at, own in enumerate(rounds, 1)
    ]


def side_bracket(record: Record, matches: Sequence[Match], lang: str) -> list[Round]:
    rounds = enumerate(drawn_rounds(record, matches, {}), 1)
    return [Round(say("league.game-number", lang, game=at), own) for at, own in rounds]


def drawn_rounds(
    record: Record, matches: Sequence[Match], figures: dict[tuple[str, int], str]
) -> list[list[list[Side]]]:
    def sides(match: Match) -> Iterator[Side]:
        for key, own in zip(match.sides, match.series, strict=True):
            figure = str(own.total) if own.games else figures.get((key, match.round), "")
            has_won = key == match.winner and not match.is_bye
            yield Side(record.name(key) if key else "", figure, has_won)

    by_round = groupby(matches, lambda match: match.round)
    return [[list(sides(match)) for match in own] for _, own in by_round]


def whereabouts(play: Play, lang: str) -> list[tuple[Entrant, str]]:
    """By name: where everybody stands, and where and against whom they bowl next."""
    record, found = play.record, []
    for contest in play.contests:
        outcome = contest.stages[-1]
        lanes, needs = lanes_in(record, outcome), needs_in(record, outcome)
        upcoming = {spot.entrant: spot for spot in reversed(outcome.due)}
        for key, place in contest.places().items():
            entrant, spot = record.entrants[key], upcoming.get(key)
            lane, other = spot and lanes.get(spot), spot and play.opponents.get(spot)
            handicap = sum(record.handicaps(key))
            parts = [
                say("tournament.withdrawn", lang) if entrant.has_withdrawn else "",
                say("tournament.place-number", lang, place=place) if record.begun[key] else "",
                "" if outcome.index else entrant.squad,
                say("web.lane-number", lang, lane=lane) if lane else "",
                say("tournament.against", lang, name=record.name(other)) if other else "",
                tournament.need_text(record, needs.get(key), lang),
                entrant.division,
                say("tournament.handicap-is", lang, pins=handicap) if handicap else "",
            ]
            found.append((entrant, " · ".join(filter(None, parts))))
    return sorted(found, key=lambda each: name_key(each[0].name))


class Screen(NamedTuple):
    """One of those through which the TV pages."""

    title: str
    table: Table | None = None
    rounds: Sequence[Round] = ()

    @property
    def cut(self) -> int | None:
        """The row that marks it."""
        rows = enumerate(self.table.rows if self.table else ())
        return next((at for at, row in rows if isinstance(row, Heading)), None)


def tv_screens(purse: Purse, lang: str) -> Iterator[Screen]:
    record = purse.record
    for contest in purse.play.contests:
        outcome = contest.stages[-1]
        title = tournament.stage_title(record, contest, outcome)
        if record.event.stages[outcome.index].is_tree and outcome.matches:
            yield from _parts_of_tree(title, bracket_of(record, outcome, lang), outcome)
        else:
            yield from _paged(tournament.standings_table(record, contest, outcome, lang))
        if contest.is_over and (len(contest.stages) > 1 or any(purse.prizes.values())):
            yield from _paged(tournament.places_table(purse, contest, lang))


def _paged(table: Table) -> Iterator[Screen]:
    """The cut stays with the row above it."""
    pages: list[list[Sequence[Cell]]] = []
    count = 0
    for row in table.rows:
        if not isinstance(row, Heading):
            pages += [] if count % _ROWS_ON_TV else [[]]
            count += 1
        pages[-1].append(row)
    return (Screen(table.caption, table._replace(rows=rows)) for rows in pages)


def _parts_of_tree(title: str, rounds: list[Round], outcome: Outcome) -> Iterator[Screen]:
    """From the round that is being bowled, in as many slices as that needs."""
    current = next((match.round for match in outcome.matches if not match.is_decided), len(rounds))
    first = max(0, min(current, len(rounds) - _ROUNDS_ON_TV))
    shown = rounds[first : first + _ROUNDS_ON_TV]
    slices = max(1, len(shown[0].matches) // _MATCHES_ON_TV)
    for at in range(slices):
        sizes = (len(own.matches) // slices for own in shown)
        parts = zip(shown, sizes, strict=True)
        yield Screen(
            title, None, [Round(r.title, r.matches[at * n : (at + 1) * n]) for r, n in parts]
        )


class Group(NamedTuple):
    """Those who bowl together: a match, or a lane."""

    title: str
    spots: list[Spot]
    can_start: bool


class Grid(NamedTuple):
    stage: int
    round: int
    rounds: list[int]
    pages: list[list[Group]]


def grid_of(play: Play, stage: int, round_: int | None, lang: str) -> Grid:
    """Without a round, the first that is not complete."""
    record, outcomes = play.record, [own for own in play.outcomes if own.index == stage]
    has_rounds, due = (
        record.event.stages[stage].kind != "total",
        {s for o in outcomes for s in o.due},
    )
    known = [
        s
        for own in outcomes
        for s in own.spots
        if not has_rounds or s in play.opponents or s in due or s in record.sheets
    ]
    rounds = sorted({spot.round for spot in known}) if has_rounds else []
    if round_ is None:
        round_ = min((s.round for s in due if has_rounds), default=max(rounds, default=0))
    lanes = {spot: lane for own in outcomes for spot, lane in lanes_in(record, own).items()}
    groups = defaultdict[tuple[object, ...], list[Spot]](list)
    if has_rounds:
        for spot in (spot for spot in known if spot.round == round_):
            groups[(*sorted((spot.entrant, play.opponents.get(spot, ""))),)].append(spot)
    else:
        for spot in sorted(known, key=lambda s: (_squad(record, s), lanes.get(s, 0))):
            groups[_squad(record, spot), lanes.get(spot, 0)].append(spot)
    pages: list[list[Group]] = [[]]
    for spots in groups.values():
        numbers = "–".join(map(str, sorted({lanes[spot] for spot in spots if spot in lanes})))
        squad = "" if stage else record.entrants[spots[0].entrant].squad
        title = " · ".join(
            filter(None, [squad, numbers and say("web.lane-number", lang, lane=numbers)])
        )
        can_start = len(spots) * record.event.size <= _MOST_ON_A_LANE and not due.isdisjoint(spots)
        for part in (spots[at : at + _SPOTS_A_GRID] for at in range(0, len(spots), _SPOTS_A_GRID)):
            is_full = sum(len(group.spots) for group in pages[-1]) + len(part) > _SPOTS_A_GRID
            pages += [[]] if is_full else []
            pages[-1].append(Group(title, part, can_start))
    return Grid(stage, round_, rounds, pages)


def _squad(record: Record, spot: Spot) -> str:
    return "" if spot.stage else name_key(record.entrants[spot.entrant].squad)


class Certificate(NamedTuple):
    name: str
    members: list[str]
    place: int
    division: str
    total: int | None


def certificates(play: Play, most: int) -> Iterator[Certificate]:
    """For the first places of all, and of each division."""
    record = play.record
    for contest in play.contests:
        last = contest.stages[-1]
        finalists = {} if record.event.stages[last.index].is_tree else last.series
        for places, in_division in (
            (contest.places(), record.event.separate),
            (tournament.places_in_divisions(record, contest), True),
        ):
            for key in (
                key for key, place in places.items() if place <= most and record.begun[key]
            ):
                entrant = record.entrants[key]
                members = [each.person.name for each in entrant.members] if entrant.team else []
                division = entrant.division if in_division else ""
                total = finalists[key].total if key in finalists else None
                yield Certificate(entrant.name, members, places[key], division, total)
