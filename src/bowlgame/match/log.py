"""A match as the log of its entries. Undo and corrections are entries too."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bowlgame.bowlexception import BowlIllegalEntry
from bowlgame.engine.entry import enter, read_entry
from bowlgame.engine.spelling import spell_choices
from bowlgame.locale import Text
from bowlgame.match.fix import before_turn, replace_turn
from bowlgame.match.lineup import Lineup
from bowlgame.match.position import End, Join, Leave, Position, Throw
from bowlgame.match.standings import side_name
from bowlgame.rules.variant import Variant


class Event(NamedTuple):
    """One entry with all that it meant when it was made, so that a replay never guesses."""

    kind: Literal["shot", "fix", "join", "leave", "end", "undo"]
    player: int | None = None
    seat: int | None = None
    """For a join, the side."""
    turn: int | None = None
    text: str = ""
    """The shot or decision; for a fix, the whole turn."""


class MatchLog:
    def __init__(
        self, variant: Variant, lineup: Lineup, names: list[str], events: Iterable[Event] = ()
    ) -> None:
        self.variant = variant
        self.lineup = lineup
        self.names = names
        """Everybody who was ever named, also in a join that was taken back."""
        self.effective: list[Event] = []
        """The events that have not been taken back."""
        for event in events:
            self._note(event)
        self._replay()

    def add(self, event: Event) -> None:
        if event.kind == "undo":
            self._note(event)
            self._replay()
        else:
            self._apply(event)
            self._note(event)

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
        if index is None:
            return []
        record = self.position.seats[index].record
        return spell_choices(record.rules, record.state)

    def _note(self, event: Event) -> None:
        if event.kind != "undo":
            self.effective.append(event)
        elif self.effective:
            self.effective.pop()
        else:
            raise BowlIllegalEntry(Text("errors.nothing-to-undo"))

    def _replay(self) -> None:
        self.position = Position(self.variant.rules, self.lineup)
        for event in self.effective:
            self._apply(event)

    def _is_possible(self, event: Event) -> bool:
        """Whether it names a player and a seat of this match, as a spoiled log may not."""
        seats, sides = self.position.seats, self.position.sides
        if event.kind == "join":
            return event.player in range(len(self.names)) and event.seat in range(len(sides) + 1)
        if event.kind == "leave":
            return event.player in self.position.players_present()
        is_seated = (
            event.seat in range(len(seats)) and event.player in seats[event.seat or 0].members
        )
        return is_seated or event.kind == "end"

    def _apply(self, event: Event) -> None:
        position = self.position
        player, seat, turn = event.player or 0, event.seat or 0, event.turn or 0
        if not self._is_possible(event):
            raise BowlIllegalEntry(Text("book.other-rules"))
        if event.kind == "shot":
            position.apply(Throw(seat, player, read_entry(position.seats[seat].record, event.text)))
        elif event.kind == "fix":
            record = before_turn(position, self.lineup, seat, turn)
            actions = [enter(record, entry).action for entry in event.text.split()]
            self.position, _ = replace_turn(position, self.lineup, seat, turn, actions)
        elif event.kind == "join":
            position.apply(Join(player, seat))
        else:
            position.apply(Leave(player) if event.kind == "leave" else End())
