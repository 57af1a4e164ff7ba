"""People: finding them by name, renaming them, and making two into one."""

from collections.abc import Mapping

from bowlgame.book.storage.histories import keep, new_word, revise, united
from bowlgame.book.storage.schema import columns_referring_to
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.years import OF_THE_CLUB, forget_sums
from bowlgame.bowlexception import BowlMatchError, BowlNotFound
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.rules.variant import suggestion
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

VERSION_HOLDS = (
    "v.id = (SELECT max(id) FROM season_versions n"
    " WHERE (n.season, n.week, n.round) = (v.season, v.week, v.round)"
    " AND n.home IS v.home AND NOT n.declined)"
)
"""For a query in which `v` is a row of `season_versions`."""


def find_person(book: Book, name: str, also_former: bool = False) -> int | None:
    found: int | None = book.value("SELECT id FROM players WHERE key = ?", name_key(name))
    if found is None and also_former:
        found = book.value("SELECT player FROM former_names WHERE key = ?", name_key(name))
    return found


def person_id(book: Book, name: str, also_former: bool = False) -> int:
    return find_person(book, name, also_former) or add_person(book, name)


def add_person(book: Book, name: str, short_name: str | None = None) -> int:
    names = {"name": name, "key": name_key(name), "short_name": short_name}
    return book.insert("players", names | {"history": new_word()})


def load_person(book: Book, person: int) -> Person:
    sql = "SELECT id, name, coalesce(short_name, name) FROM players WHERE id = ?"
    return Person(*book.one(sql, person))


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


def set_name(book: Book, person: int, name: str, short_name: str | None = None) -> None:
    """A file that still has the old name leads to the same person."""
    old = book.value("SELECT key FROM players WHERE id = ?", person)
    names = {"name": name, "key": name_key(name), "short_name": short_name}
    if revise(book, "players", {"id": person}, names):
        book.insert("former_names", {"key": old, "player": person}, "REPLACE")


def require_two_apart(book: Book, one: int, other: int) -> None:
    """Refuses to make one person of two who have met."""
    names = [load_person(book, person).name for person in (one, other)]
    if match := match_together(book, one, other):
        raise BowlMatchError(Text("book.played-together", names=names, match=match))
    if week := book.value(
        "SELECT week FROM version_people a JOIN version_people b USING (version)"
        " JOIN season_versions v ON v.id = version"
        f" WHERE a.player = ? AND b.player = ? AND week AND {VERSION_HOLDS}",
        one,
        other,
    ):
        raise BowlMatchError(Text("league.in-one-fixture", names=names, week=week))
    if book.one(
        "SELECT 1 FROM entrant_members JOIN entrants ON id = entrant"
        " WHERE player IN (?, ?) AND NOT removed GROUP BY tournament HAVING count(*) > 1",
        one,
        other,
    ):
        raise BowlMatchError(Text("tournament.in-one", names=names))


def first_year_of(book: Book, person: int) -> int | None:
    """The first in which they matter to the club's bills."""
    day: str | None = book.value(
        f"SELECT min(date) FROM (SELECT date FROM lines WHERE player = ?1 AND {OF_THE_CLUB}"
        " UNION ALL SELECT date FROM memberships WHERE player = ?1"
        " UNION ALL SELECT date FROM evenings WHERE id IN"
        "  (SELECT evening FROM attendance WHERE player = ?1 UNION ALL"
        "   SELECT evening FROM match_players JOIN matches ON id = match WHERE player = ?1))",
        person,
    )
    return int(day[:4]) if day else None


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


def merge(book: Book, person: int, into: int) -> None:
    if year := first_year_of(book, person):
        forget_sums(book, year, lasts=True)
    _unite_memberships(book, person, into)
    _unite_attendance(book, person, into)
    for table, column in columns_referring_to(book, "players"):
        book.run(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?", into, person)
    gone, kept = (book.find("players", {"id": each}) for each in (person, into))
    history = united(kept["history"], gone["history"], new_word())
    book.update("players", {"id": into}, {"history": history})
    book.insert("former_names", {"key": gone["key"], "player": into}, "REPLACE")
    book.run("DELETE FROM players WHERE id = ?", person)


def _unite_memberships(book: Book, person: int, into: int) -> None:
    """The one person is a member whenever either was."""
    sql = "SELECT date, player, is_member FROM memberships WHERE player IN (?, ?) AND NOT removed"
    rows, states = book.all(f"{sql} ORDER BY date", person, into), {}
    _drop_twins(book, "memberships", "date", person, into)
    for date, who, is_member in rows:
        states[who] = is_member
        identity = {"date": date, "player": into}
        keep(book, "memberships", identity, {"is_member": any(states.values())})


def _unite_attendance(book: Book, person: int, into: int) -> None:
    """Where both are marked on one evening, having been there wins."""
    marks = book.all(
        "SELECT evening, presence FROM attendance WHERE player IN (?1, ?2) AND NOT removed"
        " ORDER BY presence = 'present', player = ?2",
        person,
        into,
    )
    _drop_twins(book, "attendance", "evening", person, into)
    for evening, presence in dict(map(tuple, marks)).items():
        keep(book, "attendance", {"evening": evening, "player": into}, {"presence": presence})


def _drop_twins(book: Book, table: str, day: str, person: int, into: int) -> None:
    """Gives the person's rows to the other. Two rows of one day become one, with both histories."""
    for row in book.all(f"SELECT {day}, history FROM {table} WHERE player = ?", person):
        identity = {day: row[day], "player": into}
        if twin := book.find(table, identity):
            history = united(twin["history"], row["history"], new_word())
            book.update(table, identity, {"history": history})
    book.run(f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", into, person)
    book.run(f"DELETE FROM {table} WHERE player = ?", person)


def people_in_match(book: Book, match: int) -> list[int]:
    """By their numbers there."""
    rows = book.all("SELECT player FROM match_players WHERE match = ? ORDER BY number", match)
    return [person for (person,) in rows]


def seat_people(book: Book, match: int, changed: Mapping[int, int]) -> None:
    """By their numbers in that match, it was these people who played."""
    seated = people_in_match(book, match)
    moves = {
        seated[at]: new for at, new in changed.items() if at < len(seated) and seated[at] != new
    }
    if not moves:
        return
    for number, person in changed.items():
        book.update("match_players", {"match": match, "number": number}, {"player": person})
        sql = "UPDATE games SET player = ? WHERE item = ? AND number = ? AND player NOT NULL"
        book.run(sql, person, match, number)
    sql = "SELECT t.* FROM throwers t JOIN games ON games.id = t.game WHERE item = ?"
    for game, number, old in book.all(sql, match):
        book.update("throwers", {"game": game, "number": number}, {"player": moves.get(old, old)})


def name_today(book: Book, person: int, name_then: str) -> str | None:
    """None unless that id is still the same person's, as another book may have been restored."""
    name: str | None = book.value(
        "SELECT name FROM players WHERE id = ?1 AND (key = ?2"
        " OR id IN (SELECT player FROM former_names WHERE key = ?2))",
        person,
        name_key(name_then),
    )
    return name
