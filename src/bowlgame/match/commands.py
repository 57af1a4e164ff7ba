"""Reading what is typed or tapped in a match: a shot, undo, fix, join, sub, leave or end."""

import re
from collections.abc import Iterator

from bowlgame.bowlexception import BowlError, BowlFixDropsEntries, BowlGameEnds, BowlMatchError
from bowlgame.engine.entry import enter, is_undo
from bowlgame.limits import MOST_PLAYERS
from bowlgame.locale import Text
from bowlgame.match.events import End, Event, Fix, Join, Leave, Throw, Undo
from bowlgame.match.fix import before_turn, may_stay_open, read_turn, replace_turn, turn_of
from bowlgame.match.lineup import clean_name, too_many_players
from bowlgame.match.log import MatchLog
from bowlgame.match.position import Position
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

_TURN = re.compile(r"\s+([0-9]{1,6})\s+")
_LONGEST_NAME_TYPED = 1000
_END_WORDS = ("end", "ende")


def confirmed(fix: str) -> str:
    """The same fix, going ahead although later entries fall."""
    return "fix! " + fix.split(maxsplit=1)[1]


def read_command(log: MatchLog, entry: object, seat: int | None = None) -> Event:
    """The event that an entry stands for, or an error. A shot is for `seat`, or whoever is up."""
    if is_undo(entry):
        return Undo(seat if log.position.is_side_by_side else None)
    words = entry.split(maxsplit=1) if isinstance(entry, str) else []
    verb, rest = (words[0].lower() if words else ""), "".join(words[1:]).strip()
    if verb in ("fix", "fix!"):
        return _read_fix(log, rest, is_confirmed=verb == "fix!")
    if not (seats_up := log.position.seats_up()):
        raise BowlGameEnds(Text("match.over"))
    if verb == "join":
        return _read_join(log, rest)
    if verb == "sub":
        return _read_substitute(log, rest)
    if verb == "leave":
        return _read_leave(log, rest)
    if verb in _END_WORDS and not rest:
        return End()
    if seat is not None and seat not in seats_up:
        raise BowlMatchError(Text("match.not-up", names=list(map(log.seat_name, seats_up))))
    return _read_throw(log, seats_up[0] if seat is None else seat, entry)


def _read_throw(log: MatchLog, index: int, entry: object) -> Throw:
    seat = log.position.seats[index]
    player = log.position.next_player(seat)
    try:
        move = enter(seat.record, entry)
    except BowlError as error:
        raise error._within(Text("match.name", name=log.names[player])) from None
    seat.record.undo()  # It was only tried. The log plays it.
    return Throw(index, player, move.action)


def _player_named(log: MatchLog, name: str) -> int | None:
    """After a merge in the book, a join that was taken back may have left the same name behind."""
    for key in (name_key(name), name_key(_unquoted(name))):
        if players := [player for player, known in enumerate(log.names) if name_key(known) == key]:
            return max(players, key=lambda player: log.position.side_of(player) is not None)
    return None


def _team_named(position: Position, name: str) -> int | None:
    key = name_key(_unquoted(name))
    teams = ((i, side.team) for i, side in enumerate(position.sides) if side.team)
    return next((index for index, team in teams if name_key(team) == key), None)


def _unquoted(name: str) -> str:
    name = name.strip()
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] and name[0] in "\"'" else name


def _unknown(log: MatchLog, name: str) -> BowlMatchError:
    known = [log.names[member] for seat in log.position.seats for member in seat.members]
    return BowlMatchError(Text("match.unknown-name", name=shown(name), known=known))


def _read_join(log: MatchLog, text: str) -> Event:
    position = log.position
    team, _, member = text.partition("=")
    side = _team_named(position, team) if member else None
    if member and side is None:
        raise BowlMatchError(Text("match.unknown-team", name=shown(team)))
    name = clean_name(_unquoted(member or text))
    player = _player_named(log, name)
    own_side = None if player is None else position.side_of(player)
    is_playing = own_side is not None and player not in position.gone
    if is_playing or _team_named(position, name) is not None:
        raise BowlMatchError(Text("match.already-in", name=name))
    if player is not None and _was_replaced(position, player):
        raise BowlMatchError(Text("match.no-return", name=name))
    if own_side is not None:
        if side not in (None, own_side):
            raise BowlMatchError(Text("match.own-side", name=name))
        side = own_side
    elif sum(len(side.members) for side in position.sides) >= MOST_PLAYERS:
        raise too_many_players()
    elif side is None:
        side = _side_for_newcomer(position)
    if not takes_players(position, side):
        raise BowlMatchError(Text("match.no-new-side"))
    if player is None:
        player = len(log.names)
        log.names.append(name)
    return Join(player, side)


def _was_replaced(position: Position, player: int) -> bool:
    return not position.shared_sheet and any(player in seat.members[:-1] for seat in position.seats)


def _read_substitute(log: MatchLog, text: str) -> Event:
    position, (old, _, new) = log.position, text.partition("=")
    if position.shared_sheet or not new:
        raise BowlMatchError(Text("match.sub-usage"))
    leaver, name = _read_leave(log, old).player, clean_name(_unquoted(new))
    index, seat = next(pair for pair in enumerate(position.seats) if leaver in pair[1].members)
    player = _player_named(log, name)
    if player is not None and position.side_of(player) is not None:
        key = "match.no-return" if _was_replaced(position, player) else "match.already-in"
        raise BowlMatchError(Text(key, name=name))
    if seat.record.is_over:
        raise BowlMatchError(Text("match.sub-too-late", name=log.names[leaver]))
    if sum(len(side.members) for side in position.sides) >= MOST_PLAYERS:
        raise too_many_players()
    if player is None:
        player = len(log.names)
        log.names.append(name)
    return Join(player, seat.side, index)


def takes_players(position: Position, side: int | None = None) -> bool:
    """Whether someone can join this side, or the one that a newcomer gets."""
    side = _side_for_newcomer(position) if side is None else side
    if position.scoring:
        return side < len(position.sides)
    if not position.rules.is_table or (
        side < len(position.sides) and position.present(position.seats[side])
    ):
        return True
    return not (position.rules.two_sides_only or position.has_begun)


def _side_for_newcomer(position: Position) -> int:
    """The hunters; else the smallest team if everybody plays in teams; else a side of their own."""
    sides = position.sides
    if position.rules.one_against_all:
        return 1
    if all(side.team or len(side.members) > 1 for side in sides):
        return min(range(len(sides)), key=lambda i: len(set(sides[i].members) - position.gone))
    return len(sides)


def _read_leave(log: MatchLog, name: str) -> Leave:
    player = _player_named(log, name)
    if player is None or log.position.side_of(player) is None:
        raise _unknown(log, name)
    if player in log.position.gone:
        raise BowlMatchError(Text("match.already-gone", name=log.names[player]))
    return Leave(player)


def _read_fix(log: MatchLog, text: str, is_confirmed: bool) -> Event:
    position = log.position
    name, seat, player, number, shots = _split_fix(log, text)
    turn = number - 1
    own = {p.turn + 1 for p in position.seats[seat].played if player in (None, p.player)}
    if number not in own:
        turns = sorted(own) if len(own) <= 12 else [min(own), "…", max(own)]
        raise BowlMatchError(Text("match.no-such-turn", name=name, turn=number, turns=turns or "-"))
    record = before_turn(position, log.lineup, seat, turn)
    start = len(record.moves)
    try:
        if not read_turn(record, shots) and not may_stay_open(position, seat, turn, record):
            raise record.refusal(BowlMatchError, "match.fix-too-short")
    except BowlError as error:
        raise error._within(Text("match.name", name=name)) from None
    actions = [move.action for move in record.moves[start:]]
    _, fallen = replace_turn(position, log.lineup, seat, turn, actions)
    if fallen and not is_confirmed:
        raise BowlFixDropsEntries(
            Text("match.fix-drops", count=len(fallen), entries=list(_describe(log, fallen)))
        )
    thrower = turn_of(position, seat, turn)[0].player
    return Fix(seat, thrower, turn, tuple(actions))


def _split_fix(log: MatchLog, text: str) -> tuple[str, int, int | None, int, str]:
    """Name, seat, player, turn and shots. A name may hold spaces and numbers: the longest wins."""
    position = log.position
    head = text[:_LONGEST_NAME_TYPED]
    splits = [found for at in range(1, len(head)) if (found := _TURN.match(text, at))]
    for found in reversed(splits):
        name = text[: found.start()]
        player = _player_named(log, name)
        team = _team_named(position, name) if position.shared_sheet else None
        for index, seat in enumerate(position.seats):
            is_whole_seat = index == team or name_key(name) == name_key(log.seat_name(index))
            if is_whole_seat or player in seat.members:
                thrower = None if is_whole_seat else player
                return name, index, thrower, int(found[1]), text[found.end() :]
    if not splits:
        raise BowlMatchError(Text("match.fix-usage"))
    raise _unknown(log, text[: splits[0].start()])


def _describe(log: MatchLog, moments: list[int]) -> Iterator[Text]:
    position = log.position
    throws = {played.moment: (seat, played) for seat in position.seats for played in seat.played}
    for moment in moments:
        happening = position.timeline[moment]
        if isinstance(happening, Join | Leave):
            key = "match.falling-join" if isinstance(happening, Join) else "match.falling-leave"
            yield Text(key, name=log.names[happening.player])
        else:
            seat, played = throws[moment]
            name, entry = log.names[played.player], seat.record.entry_of(played.move)
            yield Text("match.falling-shot", name=name, entry=entry, turn=played.turn + 1)
