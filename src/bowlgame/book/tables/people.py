"""Players: finding them by name, renaming and merging."""

from bowlgame.book.storage.schema import columns_referring_to
from bowlgame.book.storage.store import Book
from bowlgame.bowlexception import BowlMatchError, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.numbers import shown


def find_person(book: Book, name: str, also_former: bool = False) -> int | None:
    found: int | None = book.value("SELECT id FROM players WHERE key = ?", name_key(name))
    if found is None and also_former:
        found = book.value("SELECT player FROM former_names WHERE key = ?", name_key(name))
    return found


def person_id(book: Book, name: str, also_former: bool = False) -> int:
    found = find_person(book, name, also_former)
    return found or book.insert("players", {"name": name, "key": name_key(name)})


def known_person(book: Book, name: str) -> tuple[int, str]:
    """The id, and the name as the book spells it."""
    if row := book.one("SELECT id, name FROM players WHERE key = ?", name_key(name)):
        return row["id"], row["name"]
    hint = suggestion(name, tuple(player_names(book).values()))
    raise BowlNotFound(Text("book.no-player", name=shown(name), hint=hint))


def player_names(book: Book) -> dict[int, str]:
    return {row["id"]: row["name"] for row in book.all("SELECT id, name FROM players ORDER BY key")}


def regulars(book: Book, most: int) -> list[str]:
    """Those who played last, in alphabetical order."""
    rows = book.all(
        "SELECT name FROM players LEFT JOIN"
        " (SELECT player, max(match) AS latest FROM match_players"
        "  WHERE side NOT NULL GROUP BY player) ON player = id"
        " WHERE latest NOT NULL OR id IN (SELECT player FROM games WHERE kind = 'bowled')"
        " ORDER BY latest DESC, key LIMIT ?",
        most,
    )
    return sorted((row["name"] for row in rows), key=name_key)


def rename(book: Book, old: str, new: str) -> bool:
    """Returns whether two players became one."""
    new = clean_name(new)
    with book.writing():
        (player, _), other = known_person(book, old), find_person(book, new)
        merges = other is not None and other != player
        if other and merges:
            if match := match_together(book, player, other):
                raise BowlMatchError(Text("book.played-together", names=(old, new), match=match))
            merge(book, player, other)
        kept = other or player
        book.run("UPDATE players SET name = ?, key = ? WHERE id = ?", new, name_key(new), kept)
        book.insert("former_names", {"key": name_key(old), "player": kept}, "REPLACE")
    return merges


def require_apart(book: Book, match: int) -> None:
    """Refuses a match in which two players have become one."""
    twice = book.value(
        "SELECT name FROM match_players JOIN players ON id = player"
        " WHERE match = ? AND side NOT NULL GROUP BY player HAVING count(*) > 1",
        match,
    )
    if twice:
        raise BowlMatchError(Text("book.against-self", name=twice, match=match))


def match_together(book: Book, one: int, other: int, void_too: bool = False) -> int | None:
    found: int | None = book.value(
        "SELECT match FROM match_players WHERE player IN (?, ?) AND side IS NOT NULL"
        " GROUP BY match HAVING count(DISTINCT player) > 1"
        " AND (? OR NOT (SELECT void FROM items WHERE id = match))",
        one,
        other,
        void_too,
    )
    return found


def merge(book: Book, player: int, into: int) -> None:
    _unite_memberships(book, player, into)
    # Where both are marked on one evening, having been there wins.
    book.run(
        "DELETE FROM attendance WHERE player = ?1 AND presence != 'present' AND evening IN"
        " (SELECT evening FROM attendance WHERE player = ?2)",
        player,
        into,
    )
    for table, column in columns_referring_to(book, "players"):
        book.run(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?", into, player)
    book.run("DELETE FROM players WHERE id = ?", player)


def _unite_memberships(book: Book, player: int, into: int) -> None:
    """The one person is a member whenever either was."""
    sql = "SELECT date, player, is_member FROM memberships WHERE player IN (?, ?) ORDER BY date"
    rows, states = book.all(sql, player, into), {}
    book.run("DELETE FROM memberships WHERE player = ?", player)
    for date, who, is_member in rows:
        states[who] = is_member
        united = {"date": date, "player": into, "is_member": any(states.values())}
        book.insert("memberships", united, "REPLACE")
