"""The score sheet of each seat in a match."""

from itertools import groupby

from bowlgame.engine.sheet import Sheet, make_sheet, sheet_frame
from bowlgame.match.log import MatchLog


def sheets_of(log: MatchLog) -> list[Sheet]:
    """In a table game a frame is a turn, and has no running total."""
    game, seats = log.variant.id, log.position.seats
    if not log.variant.rules.is_table:
        return [make_sheet(game, seat.record) for seat in seats]
    sheets = []
    for seat in seats:
        turns = groupby(seat.played, lambda played: played.turn)
        frames = (sheet_frame(seat.record, [p.move for p in turn], None) for _, turn in turns)
        sheets.append(Sheet(game, seat.score, seat.record.is_over, tuple(frames)))
    return sheets
