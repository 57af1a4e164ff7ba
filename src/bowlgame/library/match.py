"""The `Match` class for programmers."""

from collections.abc import Iterable, Mapping
from typing import Self

from bowlgame.engine.sheet import Sheet
from bowlgame.match.commands import read_command
from bowlgame.match.lineup import make_lineup
from bowlgame.match.log import MatchLog
from bowlgame.match.seat_sheets import sheets_of
from bowlgame.match.standings import Standing, ranked, results_of
from bowlgame.rules.choose import HouseRules, choose_game


class Match:
    """A match of any game. Sides play in the order in which their first player is named."""

    def __init__(
        self,
        players: Iterable[str] = (),
        game: str | None = None,
        *,
        teams: Mapping[str, Iterable[str]] | None = None,
        shared_sheet: bool = False,
        scotch: bool = False,
        handicaps: Mapping[str, int] | None = None,
        rules: HouseRules | None = None,
        **options: object,
    ) -> None:
        variant = choose_game(game, rules, options)
        names, lineup = make_lineup(
            variant.rules, players, teams, shared_sheet, handicaps, bool(scotch)
        )
        self._log = MatchLog(variant, lineup, names)

    def enter(self, entry: str | int) -> None:
        """Makes one entry: a shot, a decision, `undo`, `fix`, `join`, `leave` or `end`."""
        self._log.add(read_command(self._log, entry))

    def get_choices(self) -> list[str]:
        """The shots and decisions that are legal now."""
        return self._log.choices()

    def is_over(self) -> bool:
        return self._log.position.is_over

    def get_turn(self) -> str | None:
        """The name of the player who is up, or None once the match is over."""
        return self._log.next_name()

    def get_standings(self) -> list[Standing]:
        """Every side, the leader first. Equal scores share a place."""
        return ranked(results_of(self._log.position), self._log.names)

    def get_sheets(self) -> dict[str, Sheet]:
        """By the name of the player, or of the side that shares the sheet."""
        return {self._log.seat_name(seat): sheet for seat, sheet in enumerate(sheets_of(self._log))}

    def __copy__(self) -> Self:
        twin, log = object.__new__(type(self)), self._log
        vars(twin).update(vars(self), _log=MatchLog(log.variant, log.lineup, list(log.names)))
        for event in log.effective:
            twin._log.add(event)
        return twin
