"""Where a match stands after its shots, arrivals and departures, and whose turn it is."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from bowlgame.engine.record import Move, Record
from bowlgame.match.events import Happening, Join, Leave, Throw
from bowlgame.match.lineup import Lineup, Side
from bowlgame.match.points import Scoring
from bowlgame.match.turns import TURN_ORDERS, Waiting
from bowlgame.rules.base import Rules


class Played(NamedTuple):
    player: int
    move: Move
    turn: int
    """The seat's own turn, counted from 0."""
    moment: int
    """Its place in the timeline."""


@dataclass(eq=False)
class Seat:
    """Whoever takes a turn together: a player, or a team with one sheet."""

    side: int
    members: list[int]
    record: Record
    """In a table game, all seats have the same."""
    played: list[Played] = field(default_factory=list)

    @property
    def side_in_record(self) -> int:
        return self.side if self.record.rules.is_table else 0

    @property
    def frames(self) -> int:
        return self.record.closed_frames[self.side_in_record]

    @property
    def score(self) -> int:
        return self.record.score_of(self.side_in_record)

    @property
    def is_out(self) -> bool:
        return self.record.rules.is_out(self.record.state, self.side_in_record)

    @property
    def turn(self) -> int:
        return self.frames // self.record.rules.frames_per_turn

    @property
    def in_turn(self) -> bool:
        return bool(self.played) and self.played[-1].turn == self.turn and not self.record.is_over


class Position:
    def __init__(self, rules: Rules[Any], lineup: Lineup, timeline: Iterable[Happening] = ()):
        self.rules = rules
        self.shared_sheet = lineup.shared_sheet
        self.sides = list(lineup.sides)
        self.scotch = lineup.scotch
        self.handicaps = lineup.handicaps
        self.scoring = Scoring(*map(Fraction, lineup.scoring)) if lineup.scoring else None
        self.is_side_by_side = lineup.order == "side-by-side"
        self._order = TURN_ORDERS[lineup.order]
        self.timeline: list[Happening] = []
        self.gone: set[int] = set()
        self.was_ended = False
        if self.shared_sheet:
            seats = [(index, list(side.members)) for index, side in enumerate(self.sides)]
        else:
            seats = [(i, [member]) for i, side in enumerate(self.sides) for member in side.members]
            seats.sort(key=lambda seat: seat[1])
        self.seats = [Seat(side, members, Record(rules)) for side, members in seats]
        self._set_table()
        for happening in timeline:
            self.apply(happening)

    @property
    def has_begun(self) -> bool:
        return any(seat.played for seat in self.seats)

    @property
    def is_decided(self) -> bool:
        """Whether the game itself has ended the match for everybody."""
        if self.rules.two_sides_only and not all(map(self.present, self.seats)):
            return True
        ends_for_all = self.rules.is_table or self.rules.is_race
        return ends_for_all and any(seat.record.is_over for seat in self.seats)

    @property
    def is_over(self) -> bool:
        return self.next_seat() is None

    @property
    def is_broken_off(self) -> bool:
        """Whether it is over although nobody has played it out, so that nobody has won."""
        if not self.is_over:
            return False
        done = [seat.record.is_over for seat in self.seats]
        if self.rules.is_table or self.rules.is_race:
            return not any(done)
        return not any(done) or any(
            self.present(seat) and not seat.record.is_over for seat in self.seats
        )

    def present(self, seat: Seat) -> list[int]:
        return [member for member in seat.members if member not in self.gone]

    def players_present(self) -> list[int]:
        return [player for seat in self.seats for player in self.present(seat)]

    def side_of(self, player: int) -> int | None:
        return next((i for i, side in enumerate(self.sides) if player in side.members), None)

    def seats_up(self) -> list[int]:
        """The seats that may throw now. An entry that names none goes to the first."""
        if self.was_ended or self.is_decided:
            return []
        if self.rules.is_table:
            return [self.seats[0].record.side]
        return self._order(
            [
                Waiting(index, seat.turn, seat.played[-1].moment if seat.in_turn else None)
                for index, seat in enumerate(self.seats)
                if self.present(seat) and not seat.record.is_over
            ]
        )

    def next_seat(self) -> int | None:
        return next(iter(self.seats_up()), None)

    def next_player(self, seat: Seat) -> int:
        present = self.present(seat)
        if not seat.played:
            return present[0]
        last, stint = seat.played[-1], self.rules.stint
        stays = stint(last.move.frame, last.move.shot, len(present)) == stint(
            seat.frames, seat.record.shot, len(present)
        )
        if self.scotch:
            stays = seat.record.awaits_decision
        first = seat.members.index(last.player) + (not stays)
        return next(m for m in seat.members[first:] + seat.members[:first] if m in present)

    def apply(self, happening: Happening) -> None:
        if isinstance(happening, Throw):
            seat = self.seats[happening.seat]
            turn, move = seat.turn, seat.record.apply(happening.action)
            seat.played.append(Played(happening.player, move, turn, len(self.timeline)))
        elif isinstance(happening, Join):
            self._join(happening.player, happening.side, happening.seat)
            side = self.sides[happening.side]
            self.sides[happening.side] = side._replace(handicap=side.handicap + happening.handicap)
        elif isinstance(happening, Leave):
            self._leave(happening.player)
        else:
            self.was_ended = True
        self.timeline.append(happening)

    def _join(self, player: int, side: int, seat: int | None) -> None:
        self.gone.discard(player)
        if side == len(self.sides):
            self.sides.append(Side(()))
        members = self.sides[side].members
        if player not in members:
            self.sides[side] = self.sides[side]._replace(members=(*members, player))
            if seat is not None:
                self.gone.update(self.seats[seat].members)
                self.seats[seat].members.append(player)
            elif members and self.shared_sheet:
                self.seats[side].members.append(player)
            else:
                self.seats.append(Seat(side, [player], Record(self.rules)))
        if not self.has_begun:
            self._set_table()

    def _leave(self, player: int) -> None:
        self.gone.add(player)
        seat = next(seat for seat in self.seats if player in seat.members)
        if not self.present(seat):
            seat.record.withdraw(seat.side_in_record)

    def _set_table(self) -> None:
        if self.rules.is_table:
            self.rules = replace(self.rules, sides=len(self.seats))
            record = Record(self.rules)
            for seat in self.seats:
                seat.record = record
                if not self.present(seat):
                    record.withdraw(seat.side)
