"""A season's teams. Everything refers to them by id, so a rename is one row."""

from collections.abc import Iterable

from bowlgame.book.storage.histories import new_word, revise
from bowlgame.book.storage.store import Book
from bowlgame.match.lineup import spellings_of
from bowlgame.text import name_key


def find_team(book: Book, season: int, name: str) -> int | None:
    row = book.find("teams", {"season": season, "key": name_key(name)})
    return int(row["id"]) if row else None


def team_id(book: Book, season: int, name: str) -> int:
    row = {"season": season, "key": name_key(name), "name": name}
    return find_team(book, season, name) or book.insert("teams", row | {"history": new_word()})


def team_names(book: Book, season: int) -> dict[int, str]:
    return dict(map(tuple, book.all("SELECT id, name FROM teams WHERE season = ?", season)))


def keys_of_teams(book: Book, season: int) -> dict[str, set[str]]:
    """By name, the keys of all names that it has had."""
    rows = book.all("SELECT name, key, former_keys FROM teams WHERE season = ?", season)
    return {name: {key, *former.splitlines()} for name, key, former in rows}


def spellings_in_book(book: Book, season: int, names: Iterable[str]) -> dict[str, str]:
    """A former name leads to its team, unless the team's own is among the names too."""
    keys, teams = {name: name_key(name) for name in names}, keys_of_teams(book, season)
    named = set(keys.values())
    known = {key: name for name, own in teams.items() if name_key(name) not in named for key in own}
    known |= {name_key(name): name for name in teams}
    return {name: known.get(key, name) for name, key in keys.items()}


def rename_team(book: Book, season: int, team: int, name: str) -> None:
    """A team of that name that only earlier versions have gives way."""
    if (other := find_team(book, season, name)) and other != team:
        free = next(each for each in spellings_of(name) if not find_team(book, season, each))
        revise(book, "teams", {"id": other}, {"key": name_key(free), "name": free})
    row = book.find("teams", {"id": team})
    former = "\n".join(dict.fromkeys([*row["former_keys"].splitlines(), row["key"]]))
    if name != row["name"]:
        revise(
            book,
            "teams",
            {"id": team},
            {"key": name_key(name), "name": name, "former_keys": former},
        )
