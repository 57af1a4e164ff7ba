"""From format 1 to 2: names that look alike, and the results that format 1 did not store."""

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.match_results import keep_outcome
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.people import find_person, match_together, merge
from bowlgame.match.lineup import spellings_of
from bowlgame.match.tallies import tallies_of
from bowlgame.text import name_key


def _recount_games(book: Book) -> None:
    """Format 1 lacks the games of a race's losers, and credits a table game to no member."""
    for (number,) in book.all("SELECT id FROM matches"):
        match = load_match(book, number)
        if match.log:
            keep_outcome(book, number, match.date, match.log)


def _rekey_players(book: Book) -> None:
    """Spellings that now share a key become one player, unless they met. Unfit names are mended."""
    former = dict(map(tuple, book.all("SELECT key, player FROM former_names")))
    book.run("DELETE FROM former_names")
    for key, player in former.items():
        book.insert("former_names", {"key": name_key(key), "player": player}, "REPLACE")
    book.run("UPDATE players SET key = ' ' || id")  # no key starts with a space
    players = book.all("SELECT id, name FROM players ORDER BY id")
    # Those whose name can stay choose first.
    for player, old in sorted(players, key=lambda row: row[1] != next(spellings_of(row[1]))):
        twin = find_person(book, old)
        if twin and not match_together(book, player, twin, void_too=True):
            merge(book, player, twin)
            book.run("DELETE FROM former_names WHERE key = ?", f" {player}")
            continue
        name = next(name for name in spellings_of(old) if not find_person(book, name))
        book.run("UPDATE players SET name = ?, key = ? WHERE id = ?", name, name_key(name), player)
        if not twin and name_key(name) != name_key(old):
            book.insert("former_names", {"key": name_key(old), "player": player}, "REPLACE")


def _rekey_house_rules(book: Book) -> None:
    rows, taken = list(map(dict, book.all("SELECT * FROM house_rules ORDER BY key"))), set()
    book.run("DELETE FROM house_rules")
    for row in rows:
        name = next(name for name in spellings_of(row["name"]) if name_key(name) not in taken)
        taken.add(name_key(name))
        book.insert("house_rules", row | {"name": name, "key": name_key(name)})


def _note_who_stayed(book: Book) -> None:
    for (number,) in book.all("SELECT id FROM matches WHERE over"):
        if log := load_match(book, number).log:
            tallies = tallies_of(log)
            for player in range(len(log.names)):
                sql = "UPDATE match_players SET stayed = ? WHERE match = ? AND number = ?"
                book.run(sql, tallies[player]["stayed"], number, player)


STEPS = (_rekey_players, _rekey_house_rules, _recount_games, _note_who_stayed)
