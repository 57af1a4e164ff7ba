"""Games and shots as flat rows, from files and from the scorebook alike."""

import datetime
from dataclasses import dataclass
from functools import lru_cache

from bowlgame.engine.replay import replayed
from bowlgame.engine.spelling import leaves_split, spell_entry, spell_leave
from bowlgame.rules.base import Shot
from bowlgame.rules.choose import find_game
from bowlgame.rules.variant import OptionValue, Variant
from bowlgame.stats.counters import PlayedGame


@dataclass(frozen=True)
class ShotRow:
    game_id: str
    player: str | None
    """Who threw it."""
    team: str | None
    date: datetime.date | None
    game: str
    frame: int
    shot: int
    standing: int
    """What the shot faced."""
    pins: int
    entry: str
    leave: str | None
    split: bool
    foul: bool


@dataclass(frozen=True)
class GameRow:
    id: str
    player: str | None
    team: str | None
    date: datetime.date | None
    game: str
    total: int | None
    status: str
    kind: str
    handicap: int | None
    entries: list[str]
    throwers: list[str]
    """Who made each entry, where a team shared the sheet."""
    columns: dict[str, str]
    options: dict[str, OptionValue]
    rules_version: int
    source: str
    """The file, or the number of the match or import."""
    place: str
    """The sheet and line in a file."""
    recorded: int | None
    message: str | None

    def get_shots(self) -> list[ShotRow]:
        """Frames and shots count from 1. Decisions are left out."""
        game = played_game(self)
        rules = game.variant.rules
        throwers: list[str | None] = [*game.throwers] or [self.player] * len(game.moves)
        return [
            ShotRow(
                game_id=self.id,
                player=thrower,
                team=self.team,
                date=self.date,
                game=self.game,
                frame=move.frame + 1,
                shot=move.shot + 1,
                standing=rules.rack(move.before).standing,
                pins=shot.pins,
                entry=spell_entry(rules, move.before, shot),
                leave=spell_leave(shot.standing) if shot.standing else None,
                split=leaves_split(rules, move.before, shot),
                foul=shot.foul,
            )
            for move, thrower in zip(game.moves, throwers, strict=True)
            if isinstance(shot := move.action, Shot)
        ]


def played_game(row: GameRow) -> PlayedGame:
    variant = _variant(row.game, tuple(row.options.items()), row.rules_version)
    moves = replayed(variant.rules, row.entries)
    throwers = row.throwers if len(row.throwers) == len(moves) else []
    day, sitting = row.date.isoformat() if row.date else None, (row.source, row.place)
    return PlayedGame(
        variant, row.player, day, row.total or 0, moves, throwers, row.source, sitting, row.kind
    )


@lru_cache(maxsize=256)
def _variant(game: str, options: tuple[tuple[str, OptionValue], ...], version: int) -> Variant:
    return find_game(game).with_options(dict(options)).in_version(version)
