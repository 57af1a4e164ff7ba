"""Games with their options as the book stores them, and a club's named house rules."""

import json
from functools import lru_cache

from bowlgame.book.store import Book
from bowlgame.bowlexception import BowlBookError, BowlError
from bowlgame.locale import Text
from bowlgame.match.lineup import spellings_of
from bowlgame.rules.base import LATEST_VERSION
from bowlgame.rules.catalogue import find_game
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key


@lru_cache(maxsize=256)
def stored_options(variant: Variant) -> str:
    return json.dumps(variant.options, sort_keys=True, separators=(",", ":"))


@lru_cache(maxsize=256)
def stored_variant(
    game: str, options: str, house_name: str = "", version: int = LATEST_VERSION
) -> Variant:
    try:
        variant = find_game(game).with_options(dict(json.loads(options)))
    except (BowlError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BowlBookError(Text("book.unknown-rules", game=game, detail=error)) from None
    return variant.in_version(version)._replace(house_name=house_name)


def keep_house_rules(book: Book, variant: Variant) -> str:
    """Returns the name that they go by. It gets a number where other rules have taken it."""
    rules = {"game": variant.id, "options": stored_options(variant)}
    for name in spellings_of(variant.house_name):
        kept = book.one("SELECT game, options FROM house_rules WHERE key = ?", name_key(name))
        if kept is None:
            book.insert("house_rules", {"key": name_key(name), "name": name, **rules})
        was_played = "SELECT 1 FROM matches WHERE house_name = ? AND game = ? AND options = ?"
        if kept is None or dict(kept) == rules or book.one(was_played, name, *rules.values()):
            break  # the last is a rematch under rules that have since been replaced
    return name


def house_rules(book: Book) -> list[Variant]:
    rows = book.all("SELECT game, options, name FROM house_rules ORDER BY key")
    return [stored_variant(*row) for row in rows]
