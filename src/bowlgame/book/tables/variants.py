"""Games with their options as the book stores them, and a club's named house rules."""

import json
from functools import lru_cache

from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlBadOption, BowlBookError, BowlError, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name, spellings_of
from bowlgame.rules.base import LATEST_VERSION
from bowlgame.rules.choose import find_game, with_house_name
from bowlgame.rules.kegeln.series import Volle
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key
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


def keep_house_rules(book: Book, variant: Variant, is_for_match: bool = True) -> str:
    """Returns the name that they go by. It gets a number where other rules have taken it."""
    rules = {"game": variant.id, "options": stored_options(variant)}
    was_played = "SELECT 1 FROM matches WHERE house_name = ? AND game = ? AND options = ?"
    for name in spellings_of(variant.house_name):
        if is_for_match and book.one(was_played, name, *rules.values()):
            break  # a rematch, which changes nothing that is kept
        kept = book.one("SELECT game, options FROM house_rules WHERE key = ?", name_key(name))
        if kept is None:
            book.insert(
                "house_rules",
                {"key": name_key(name), "name": name, "description": variant.house_text, **rules},
            )
        if kept is None or dict(kept) == rules:
            break
    return name


def house_rules(book: Book, removed: bool = False) -> list[Variant]:
    sql = "SELECT game, options, name, description FROM house_rules WHERE removed = ? ORDER BY key"
    return [stored_variant(*row)._replace(house_text=text) for *row, text in book.all(sql, removed)]


def save_house_game(book: Book, variant: Variant) -> str:
    """As `keep_house_rules`; the same game takes the new words, and is on the start page again."""
    variant = variant._replace(house_name=clean_name(variant.house_name))
    name = keep_house_rules(book, variant, is_for_match=False)
    sql = "UPDATE house_rules SET description = ?, removed = 0 WHERE key = ?"
    book.run(sql, variant.house_text, name_key(name))
    return name


def recent_games(book: Book, most: int) -> list[Variant]:
    """Those of the last matches that are still on offer, the latest first."""
    from bowlgame.rules.catalogue import CATALOGUE

    own = {(each.id, each.house_name): each for each in house_rules(book)}
    rows = book.all("SELECT game, house_name FROM matches ORDER BY id DESC LIMIT 100")
    offered = own | {(each.id, ""): each for each in CATALOGUE.values()}
    return [offered[key] for key in dict.fromkeys(map(tuple, rows)) if key in offered][:most]


def change_house_rules(book: Book, name: str, new_name: str | None, removed: bool | None) -> None:
    """A new name also goes to the matches that were played under these rules."""
    kept = book.one("SELECT * FROM house_rules WHERE key = ?", name_key(name))
    if kept is None:
        raise BowlNotFound(Text("book.no-house-game", name=name))
    new = kept["name"] if new_name is None else clean_name(new_name)
    if book.one("SELECT 1 FROM house_rules WHERE key = ? AND key != ?", name_key(new), kept["key"]):
        raise BowlBadOption(Text("book.house-name-taken", name=new))
    sql = "UPDATE house_rules SET key = ?, name = ?, removed = coalesce(?, removed) WHERE key = ?"
    book.run(sql, name_key(new), new, removed, kept["key"])
    sql = "UPDATE matches SET house_name = ? WHERE house_name = ? AND game = ? AND options = ?"
    book.run(sql, new, kept["name"], kept["game"], kept["options"])
