"""The `Match` class for programmers."""

from collections.abc import Iterable, Mapping
from typing import Self

from bowlgame.api.skill import Skill, model_for
from bowlgame.bowlexception import BowlMatchError
from bowlgame.engine.sheet import Sheet
from bowlgame.locale import Text
from bowlgame.match.chances import prospect_of
from bowlgame.match.commands import read_command
from bowlgame.match.lineup import make_lineup
from bowlgame.match.log import MatchLog
from bowlgame.match.seat_sheets import sheets_of
from bowlgame.match.standings import Standing, ranked, results_of, side_name
from bowlgame.odds.fitting import fit
from bowlgame.odds.skill import mixed
from bowlgame.rules.choose import HouseRules, choose_game
from bowlgame.text import name_key
from bowlgame.values.numbers import shown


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

    def get_chances(self, skills: Mapping[str, Skill]) -> dict[str, float]:
        """By side. A skill is a player's or a team's; whoever has none gets the others' mean."""
        log, rules = self._log, self._log.variant.rules
        if not isinstance(skills, Mapping):
            raise BowlMatchError(Text("match.not-a-mapping", text=shown(skills)))
        sides = log.position.sides
        given = {name_key(str(name)): model_for(rules, skill) for name, skill in skills.items()}
        known = {name_key(name) for name in (*log.names, *(side.team for side in sides))}
        if given and given.keys().isdisjoint(known):
            raise BowlMatchError(
                Text("match.unknown-name", name=shown(min(given)), known=log.names)
            )
        field = mixed(*given.values()) if given else fit(rules, ())
        teams = {member: name_key(side.team) for side in sides for member in side.members}
        models = [
            given.get(name_key(name)) or given.get(teams.get(at, "")) or field
            for at, name in enumerate(log.names)
        ]
        names = (side_name(side.team, side.members, log.names) for side in sides)
        return dict(zip(names, prospect_of(log.position, models).chances, strict=True))

    def get_sheets(self) -> dict[str, Sheet]:
        """By the name of the player, or of the side that shares the sheet."""
        return {self._log.seat_name(seat): sheet for seat, sheet in enumerate(sheets_of(self._log))}

    def __copy__(self) -> Self:
        twin, log = object.__new__(type(self)), self._log
        vars(twin).update(vars(self), _log=MatchLog(log.variant, log.lineup, list(log.names)))
        for event in log.effective:
            twin._log.add(event)
        return twin
