"""The games that a match gives to the statistics: who made what, and with which shots."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bowlgame.match.log import MatchLog
from bowlgame.match.position import Played, Seat
from bowlgame.match.standings import results_of


class MatchGame(NamedTuple):
    player: int
    """On a shared sheet, its first member."""
    team: str
    handicap: int
    entries: list[str]
    total: int
    throwers: Sequence[int] = ()
    """Who made each entry of a shared sheet, whose total is the team's and nobody's own."""


def games_of(log: MatchLog) -> Iterator[MatchGame]:
    """A game counts once it is complete. In a race, the winner completes everybody's."""
    position, own_handicaps = log.position, dict(enumerate(log.lineup.handicaps))
    is_won = position.rules.is_race and position.is_decided
    for seat in position.seats:
        if not seat.played or not (seat.record.is_over or is_won):
            continue
        side, first = position.sides[seat.side], min(seat.members)
        if position.rules.is_table:
            yield from _of_members(log, seat)
        elif len(seat.members) > 1:
            entries, by = _entries(seat, seat.played), [played.player for played in seat.played]
            whole = results_of(position)[seat.side].handicap
            yield MatchGame(
                first,
                side.team * position.shared_sheet,  # or a substitute's sheet would go by that name
                whole if position.shared_sheet else own_handicaps.get(first, 0),
                entries,
                seat.record.score,
                by,
            )
        else:
            handicap = own_handicaps.get(first, 0)
            yield MatchGame(
                first, side.team, handicap, _entries(seat, seat.played), seat.record.score
            )


def _of_members(log: MatchLog, seat: Seat) -> Iterator[MatchGame]:
    """At a table, each member has the side's score and their own shots."""
    team = log.position.sides[seat.side].team
    for member in seat.members:
        own = [played for played in seat.played if played.player == member]
        if own or member not in log.position.gone:
            yield MatchGame(member, team, 0, _entries(seat, own), seat.score)


def _entries(seat: Seat, shots: list[Played]) -> list[str]:
    return [seat.record.entry_of(played.move) for played in shots]
