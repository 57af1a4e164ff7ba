"""What a scoreboard shows of a match. The terminal and the web pages both draw this."""

from itertools import groupby
from typing import NamedTuple

from bowlgame.engine.record import Move
from bowlgame.locale import say
from bowlgame.match.events import End, Fix, Join, Leave, Throw
from bowlgame.match.fix import turn_of
from bowlgame.match.log import MatchLog
from bowlgame.match.position import Seat
from bowlgame.match.standings import SideResult, results_of, side_name
from bowlgame.match.stored import StoredMatch
from bowlgame.odds.bounds import best_possible
from bowlgame.rules.kegeln.lane_results import LaneResult, lane_result
from bowlgame.rules.pictures import Grid, Picture
from bowlgame.rules.variant import Variant
from bowlgame.views.boxes import Box, aligned, boxes_of, marks_of, notes_of

_LATEST = {
    Throw: "web.latest-shot",
    Fix: "web.latest-fix",
    Join: "web.latest-join",
    Leave: "web.latest-leave",
    End: "web.latest-end",
}


class Turn(NamedTuple):
    number: int
    """Counted from 1, as `fix` takes it."""
    thrower: str
    moment: int
    moves: list[Move]
    marks: tuple[str, ...]

    @property
    def lane_result(self) -> LaneResult | None:
        """If it was entered as one."""
        first = self.moves[0].action
        return lane_result(first) if isinstance(first, str) else None


class SeatView(NamedTuple):
    """One seat."""

    name: str
    subtitle: str
    """A player's team, or the members of a shared sheet."""
    score: int
    place: int
    """That of its side."""
    is_up: bool
    remark: str
    """That it is out or has left, or else the best score still possible."""
    is_gone: bool
    notes: list[str]
    boxes: list[Box]
    has_totals: bool
    """Whether running totals are shown. With one shot a box, they would only double the height."""
    turns: list[Turn]
    picture: Picture | None

    def spot_of(self, move: Move) -> tuple[int, int]:
        """The number of the move's turn, and its index there."""
        turn = next(turn for turn in self.turns if turn.moves[-1].frame >= move.frame)
        return turn.number, next(
            i
            for i, other in enumerate(turn.moves)
            if (other.frame, other.shot) == (move.frame, move.shot)
        )


def rows_of(log: MatchLog, lang: str, up: int | None = None) -> list[SeatView]:
    position, table = log.position, log.position.rules.is_table
    results, up = results_of(position), position.next_seat() if up is None else up
    boxes = aligned([[] if table else boxes_of(seat.record, lang) for seat in position.seats])
    has_totals = set(position.rules.frame_sizes) != {1}
    rows = []
    for index, seat in enumerate(position.seats):
        record, result = seat.record, results[seat.side]
        has_left = result.has_left if table else not (position.present(seat) or record.is_over)
        is_out = seat.is_out
        remark = say("sheet.left" if has_left else "sheet.out", lang) if has_left or is_out else ""
        if not (table or remark or up is None) and (best := best_possible(record)) is not None:
            key = "sheet.best-short-low" if position.rules.lowest_wins else "sheet.best-short"
            remark = say(key, lang, best=best)
        rows.append(
            SeatView(
                *_labels(log, index, result, lang),
                seat.score,
                result.place,
                index == up,
                remark,
                has_left or is_out,
                notes_of(record, lang),
                boxes[index],
                has_totals,
                turns_of(seat, log.names, lang),
                position.rules.picture(record.state, seat.side_in_record),
            )
        )
    return rows


def _labels(log: MatchLog, seat: int, result: SideResult, lang: str) -> tuple[str, str]:
    if not log.position.shared_sheet:
        return log.seat_name(seat), result.team
    label, members = (
        side_label(log.variant, result, log.names, lang),
        side_name("", result.members, log.names),
    )
    return label, members if members != label else ""


def side_label(variant: Variant, result: SideResult, names: list[str], lang: str) -> str:
    """Several hunters go by their role, which fits where all their names do not."""
    if variant.rules.one_against_all and not result.team and len(result.members) > 1:
        return say("sheet.the-hunters", lang)
    return side_name(result.team, result.members, names)


def labelled_ranking(
    variant: Variant, results: list[SideResult], names: list[str], lang: str
) -> list[tuple[str, SideResult]]:
    in_order = sorted(results, key=lambda result: result.place)
    return [(side_label(variant, result, names, lang), result) for result in in_order]


def turns_of(seat: Seat, names: list[str], lang: str) -> list[Turn]:
    turns = []
    for turn, group in groupby(seat.played, lambda played: played.turn):
        shots = list(group)
        moves, first = [played.move for played in shots], shots[0]
        turns.append(
            Turn(
                turn + 1,
                names[first.player],
                first.moment,
                moves,
                marks_of(seat.record, moves, lang),
            )
        )
    return turns


def reached_box(rows: list[SeatView]) -> int:
    """The index of the last box that was begun: by whoever is up, or after the end by anyone."""
    watched = [row for row in rows if row.is_up] or rows
    begun = (i for row in watched for i, box in enumerate(row.boxes) if any(box.marks))
    return max(begun, default=0)


def latest_entry(log: MatchLog, lang: str, of_seat: int | None = None) -> str:
    if (latest := log.latest(of_seat)) is None:
        return ""
    event, mark = log.effective[latest], ""
    if isinstance(event, Throw | Fix):
        seat = log.position.seats[event.seat]
        shots = (
            turn_of(log.position, event.seat, event.turn)
            if isinstance(event, Fix)
            else seat.played[-1:]
        )
        mark = " ".join(marks_of(seat.record, [played.move for played in shots], lang))
    name = "" if isinstance(event, End) else log.names[event.player]
    return say(_LATEST[type(event)], lang, name=name, mark=mark)


def table_caption(log: MatchLog, lang: str) -> str:
    """What the next thrower needs to know."""
    caption = log.position.rules.caption(log.position.seats[0].record.state)
    if caption is None or (caption.side is not None and log.position.is_over):
        return ""
    name = {} if caption.side is None else {"name": log.seat_name(caption.side)}
    return say(caption.text.key, lang, **caption.text.values, **name)


def scene_of(log: MatchLog) -> Grid | None:
    """At a table the game's, and else that of whoever is up."""
    position = log.position
    record = position.seats[position.next_seat() or 0].record
    return position.rules.scene(record.state, record.possible_leave())


def needs_ranking(log: MatchLog) -> bool:
    """Whether the standings say more than the rows do."""
    position = log.position
    has_handicaps = any(side.handicap for side in position.sides)
    return has_handicaps or len(position.sides) != len(position.seats)


def outcome_of(match: StoredMatch, lang: str) -> str:
    """Of a match that is over."""
    sides = labelled_ranking(match.variant, match.results, match.names, lang)
    if match.typed == "losers":
        names = [name for name, side in sides if side.place > 1]
        return say("club.lost", lang, names=names, count=len(names))
    first = [(name, side) for name, side in sides if side.place == 1]
    if match.is_broken_off:
        return say("web.broken-off", lang)
    if len(first) == len(sides):
        return say("web.tie" if sides[1:] else "web.finished", lang)
    is_plural = len(first) > 1 or (not first[0][1].team and len(first[0][1].members) > 1)
    return say("web.winners", lang, count=1 + is_plural, names=[name for name, _ in first])
