"""Replacing an earlier turn, and finding the later play that no longer stands."""

from collections.abc import Iterable

from bowlgame.bowlexception import BowlError, BowlMatchError
from bowlgame.engine.entry import is_undo
from bowlgame.engine.notation import read_game, tokens_of
from bowlgame.engine.record import Record
from bowlgame.locale import Text
from bowlgame.match.events import End, Happening, Throw
from bowlgame.match.lineup import Lineup
from bowlgame.match.position import Played, Position
from bowlgame.rules.base import Action


def turn_of(position: Position, seat: int, turn: int) -> list[Played]:
    return [played for played in position.seats[seat].played if played.turn == turn]


def before_turn(position: Position, lineup: Lineup, seat: int, turn: int) -> Record:
    """A record of its own, as it was when the turn began."""
    timeline = position.timeline[: turn_of(position, seat, turn)[0].moment]
    return Position(position.rules, lineup, timeline).seats[seat].record


def read_turn(record: Record, text: str) -> bool:
    """Plays at most one turn onto the record. Returns whether the turn is whole."""
    start = len(record.moves)
    if any(map(is_undo, tokens_of(text))):
        raise BowlMatchError(Text("match.fix-usage"))
    read_game(record, text)
    moves = record.moves[start:]
    if not moves:
        raise BowlMatchError(Text("match.fix-usage"))
    if sum(move.step.closes_frame for move in moves[:-1]) >= record.rules.frames_per_turn:
        raise BowlMatchError(Text("match.fix-too-long", text=text))
    return is_whole_turn(record, start)


def is_whole_turn(record: Record, start: int) -> bool:
    """Whether the moves from `start` on have ended the turn."""
    closed = sum(move.step.closes_frame for move in record.moves[start:])
    return record.is_over or closed == record.rules.frames_per_turn


def may_stay_open(position: Position, seat: int, turn: int, record: Record) -> bool:
    """A turn may be left unfinished only where its missing shots can still be thrown."""
    own = position.seats[seat]
    if own.played[-1].turn != turn:
        return False
    later = position.timeline[own.played[-1].moment + 1 :]
    return own.in_turn or record.in_fill or not any(isinstance(h, Throw) for h in later)


def replace_turn(
    position: Position, lineup: Lineup, seat: int, turn: int, actions: Iterable[Action]
) -> tuple[Position, list[int]]:
    """The position after the fix, and the moments of the old timeline that fall."""
    old = turn_of(position, seat, turn)
    fixed = Position(position.rules, lineup, position.timeline[: old[0].moment])
    for action in actions:
        # Whoever threw at this place of the turn before has thrown there now.
        now = fixed.seats[seat]
        earlier = [p for p in old if (p.move.frame, p.move.shot) <= (now.frames, now.record.shot)]
        fixed.apply(_by_whoever_is_up(fixed, Throw(seat, earlier[-1].player, action)))
    replaced = {played.moment for played in old}
    turns = {played.moment: played.turn for own in position.seats for played in own.played}
    fallen: list[int] = []
    broken_seats: set[int] = set()
    for moment in range(old[0].moment, len(position.timeline)):
        happening = position.timeline[moment]
        if moment in replaced:
            continue
        is_throw = isinstance(happening, Throw)
        is_broken = isinstance(happening, Throw) and happening.seat in broken_seats
        if is_broken or not _replay(fixed, happening, turns[moment] if is_throw else 0):
            fallen.append(moment)
            if isinstance(happening, Throw):
                broken_seats.add(happening.seat)
    return fixed, fallen


def _replay(position: Position, happening: Happening, turn: int) -> bool:
    if position.is_decided and not isinstance(happening, End):
        return False
    if isinstance(happening, Throw):
        is_out_of_turn = position.rules.is_table and position.next_seat() != happening.seat
        if is_out_of_turn or position.seats[happening.seat].turn != turn:
            return False
        happening = _by_whoever_is_up(position, happening)
    try:
        position.apply(happening)
    except BowlError:
        return False
    return True


def _by_whoever_is_up(position: Position, throw: Throw) -> Throw:
    """Scotch partners alternate, so one shot more or less changes who made all later ones."""
    seat = position.seats[throw.seat]
    if position.scotch and position.rules.version >= 3 and position.present(seat):
        return Throw(throw.seat, position.next_player(seat), throw.action)
    return throw
