"""The games that there are, and the ways in which one can end."""

from dataclasses import dataclass
from typing import cast

from bowlgame.api.game import Game
from bowlgame.locale import say
from bowlgame.odds.distribution import count_ways
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.choose import HouseRules
from bowlgame.rules.variant import OptionValue


@dataclass(frozen=True)
class GameInfo:
    id: str
    name: str
    options: dict[str, OptionValue]
    """With their defaults."""


def list_games() -> list[GameInfo]:
    return [GameInfo(v.id, say(f"games.{v.id}", "en"), v.options) for v in CATALOGUE.values()]


def count_games(
    game: Game | str | None = None, *, rules: HouseRules | None = None, **options: object
) -> dict[int, int] | None:
    """The ways to each final score: from where a `Game` stands, or from a named game's start.

    None if the game can go on for ever.
    """
    if isinstance(game, Game) and rules is None and not options:
        return count_ways(game._record)
    return count_ways(Game(cast(str | None, game), rules=rules, **options)._record)
