"""A match as the log of its entries. Undo and corrections are entries too."""

from bowlgame.bowlexception import BowlIllegalEntry
from bowlgame.locale import Text
from bowlgame.match.events import Event, Fix, Happening, Undo
from bowlgame.match.fix import replace_turn
from bowlgame.match.lineup import Lineup
from bowlgame.match.position import Position
from bowlgame.match.standings import side_name
from bowlgame.rules.variant import Variant


class MatchLog:
    def __init__(self, variant: Variant, lineup: Lineup, names: list[str]) -> None:
        self.variant = variant
        self.lineup = lineup
        self.names = names
        """Everybody who was ever named, also in a join that was taken back."""
        self.effective: list[Happening | Fix] = []
        """The events that have not been taken back."""
        self.position = Position(variant.rules, lineup)

    def add(self, event: Event) -> None:
        if not isinstance(event, Undo):
            self._apply(event)
            self.effective.append(event)
            return
        if (last := self.latest(event.seat)) is None:
            raise BowlIllegalEntry(Text("errors.nothing-to-undo"))
        del self.effective[last]
        self.position = Position(self.variant.rules, self.lineup)
        for earlier in self.effective:
            self._apply(earlier)

    def latest(self, seat: int | None = None) -> int | None:
        """The index of the last effective event, or of that seat's."""
        newest_first = reversed(range(len(self.effective)))
        own = (
            at for at in newest_first if seat in (None, getattr(self.effective[at], "seat", None))
        )
        return next(own, None)

    def seat_name(self, index: int) -> str:
        seat = self.position.seats[index]
        team = self.position.sides[seat.side].team if self.position.shared_sheet else ""
        return side_name(team, seat.members, self.names)

    def next_name(self) -> str | None:
        position = self.position
        index = position.next_seat()
        return None if index is None else self.names[position.next_player(position.seats[index])]

    def choices(self) -> list[str]:
        index = self.position.next_seat()
        return [] if index is None else self.position.seats[index].record.choices()

    def _apply(self, event: Happening | Fix) -> None:
        if isinstance(event, Fix):
            place = self.lineup, event.seat, event.turn
            self.position, _ = replace_turn(self.position, *place, event.actions)
        else:
            self.position.apply(event)
