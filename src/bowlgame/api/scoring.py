"""The total of a whole game, or of many, in one call."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsFloat

from bowlgame.bowlexception import BowlMissingExtra, BowlUnknownGame
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.limits import MOST_ENTRIES
from bowlgame.locale import Text
from bowlgame.odds.transitions import Transitions, count_table
from bowlgame.rules.choose import HouseRules, choose_game, require_solo

if TYPE_CHECKING:
    from bowlgame.odds.bulk import Scores

_STANDARD_TABLES: dict[str | None, Transitions | None] = {}
"""By game id, so that a call without options need not even look its game up."""


def score(
    shots: str | Iterable[SupportsFloat | str],
    /,
    game: str | None = None,
    *,
    partial: bool = False,
    rules: HouseRules | None = None,
    **options: object,
) -> int:
    """The total of a game written as text or as a list; ten-pin unless `game` names another.

    An unfinished game is refused, unless `partial` asks for what it has earned so far.
    """
    if (type(shots) is list or type(shots) is tuple) and len(shots) <= MOST_ENTRIES:
        try:
            row = (
                _table(game, rules, options)
                if options or rules is not None
                else _STANDARD_TABLES[game]
            )
        except (KeyError, TypeError):
            row = _table(game, rules, options)
        if row is not None:
            total = 0
            try:
                for pins in shots:
                    row, points = row[pins]
                    total += points
                if partial or not row:
                    return total
            except (KeyError, TypeError):
                pass  # The reader below takes marks, and words every refusal.
    record = Record(require_solo(choose_game(game, rules, options)).rules)
    read_game(record, shots)
    if not partial:
        record.require_finished()
    return record.score


def score_many(
    games: object, /, game: str | None = None, *, rules: HouseRules | None = None, **options: object
) -> "Scores":
    """The `totals` of a 2-D array of counts, a game a row, and which rows are `valid`.

    Rows may differ in length, or be padded on the right with -1 or NaN.
    This needs NumPy, the extra `bulk`.
    """
    variant = require_solo(choose_game(game, rules, options))
    if variant.rules.decisions:
        raise BowlUnknownGame(Text("errors.has-decisions", game=variant.id))
    try:
        from bowlgame.odds.bulk import score_rows
    except ModuleNotFoundError as error:
        raise BowlMissingExtra(
            Text("errors.missing-extra", package=error.name, extra="bulk")
        ) from None
    return score_rows(games, variant.rules)


def _table(
    game: str | None, rules: HouseRules | None, options: dict[str, object]
) -> Transitions | None:
    variant = require_solo(choose_game(game, rules, options))
    table = count_table(variant.rules)
    if not options and rules is None and game in (None, variant.id):
        _STANDARD_TABLES[game] = table
    return table
