"""A club's own games, kept by name."""

from collections.abc import Mapping

from bowlgame.book.storage.histories import keep, revise
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlBadOption, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name, spellings_of
from bowlgame.rules.stored import stored_options, stored_variant
from bowlgame.rules.variant import Variant
from bowlgame.text import name_key


def keep_house_rules(book: Book, variant: Variant, is_for_match: bool = True) -> str:
    """Returns the name that they go by. It gets a number where other rules have taken it."""
    rules = {"game": variant.id, "options": stored_options(variant)}
    was_played = "SELECT 1 FROM matches WHERE house_name = ? AND game = ? AND options = ?"
    for name in spellings_of(variant.house_name):
        if is_for_match and book.one(was_played, name, *rules.values()):
            break  # a rematch, which changes nothing that is kept
        kept = book.one("SELECT game, options FROM house_rules WHERE key = ?", name_key(name))
        if kept is None:
            words = {"name": name, "description": variant.house_text}
            revise(book, "house_rules", {"key": name_key(name)}, words | rules)
        if kept is None or dict(kept) == rules:
            break
    return name


def house_rules(book: Book, removed: bool = False) -> list[Variant]:
    sql = "SELECT game, options, name, description FROM house_rules WHERE removed = ? ORDER BY key"
    return [stored_variant(*row)._replace(house_text=text) for *row, text in book.all(sql, removed)]


def save_house_game(book: Book, variant: Variant) -> str:
    """As `keep_house_rules`; the same game takes the new words, and is on offer again."""
    variant = variant._replace(house_name=clean_name(variant.house_name))
    name = keep_house_rules(book, variant, is_for_match=False)
    values = {"description": variant.house_text, "removed": False}
    revise(book, "house_rules", {"key": name_key(name)}, values)
    return name


def edit_house_game(book: Book, variant: Variant, old_name: str | None) -> str:
    """It gets exactly its name. Matches keep the rules that they were played by."""
    name = clean_name(variant.house_name)
    rules = {"game": variant.id, "options": stored_options(variant)}
    namesake = book.find("house_rules", {"key": name_key(name)})
    if namesake and name_key(old_name or "") != namesake["key"]:
        if not namesake["removed"]:
            raise BowlBadOption(Text("book.house-name-taken", name=name))
        if old_name or any(namesake[column] != rules[column] for column in rules):
            free = (
                n for n in spellings_of(name) if not book.find("house_rules", {"key": name_key(n)})
            )
            change_house_rules(book, name, next(free), None)
    if old_name:
        change_house_rules(book, old_name, name, None)
    words = {"name": name, "description": variant.house_text}
    keep(book, "house_rules", {"key": name_key(name)}, words | rules)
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
    is_removed = kept["removed"] if removed is None else removed
    values = {"key": name_key(new), "name": new, "removed": is_removed}
    revise(book, "house_rules", {"key": kept["key"]}, values)
    rename_in_matches(book, dict(kept), new)


def rename_in_matches(book: Book, rules: Mapping[str, object], new_name: str) -> None:
    played = {"house_name": rules["name"], "game": rules["game"], "options": rules["options"]}
    book.update("matches", played, {"house_name": new_name})
