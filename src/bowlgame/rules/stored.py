"""A game with all its options as text, for the book and for links."""

import json
from functools import lru_cache

from bowlgame.bowlexception import BowlBadOption, BowlBookError, BowlError
from bowlgame.locale import Text
from bowlgame.rules.base import LATEST_VERSION
from bowlgame.rules.choose import find_game, with_house_name
from bowlgame.rules.kegeln.series import Volle
from bowlgame.rules.variant import Variant
from bowlgame.values.numbers import shown

OTHER_GAME = Variant("other", Volle(), (), "")
"""Stands for a game that is known only by its title. Its rules are never asked."""


@lru_cache(maxsize=256)
def stored_options(variant: Variant) -> str:
    return json.dumps(variant.options, sort_keys=True, separators=(",", ":"))


@lru_cache(maxsize=256)
def stored_variant(
    game: str, options: str, house_name: str = "", version: int = LATEST_VERSION
) -> Variant:
    try:
        variant = _with_options(game, options)
    except BowlError as error:
        raise BowlBookError(Text("book.unknown-rules", game=game, detail=error)) from None
    return variant.in_version(version)._replace(house_name=house_name)


def _with_options(game: str, options: str) -> Variant:
    base = OTHER_GAME if game == OTHER_GAME.id else find_game(game)
    try:
        return base.with_options(dict(json.loads(options)))
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise BowlBadOption(Text("book.bad-options", text=shown(options))) from None


def choice_of(variant: Variant) -> str:
    """A game with its options and its name, as a page's link or list holds it."""
    return f"{variant.id} {stored_options(variant)}\t{variant.house_name}".strip()


def game_of_choice(choice: str) -> Variant:
    rules, _, house_name = choice.partition("\t")
    game, _, options = rules.partition(" ")
    return with_house_name(_with_options(game, options or "{}"), house_name)
