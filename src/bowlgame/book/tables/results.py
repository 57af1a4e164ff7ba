"""Complete games, kept as they were scored: written by matches and imports, read by statistics."""

import json
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from itertools import chain, starmap
from typing import Any

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import LAST_ID
from bowlgame.book.tables.notes import notes_on_games
from bowlgame.book.tables.seasons.links import has_seasons
from bowlgame.book.tables.tournaments.links import has_tournaments
from bowlgame.locale import Text
from bowlgame.model.result import (
    PLAYED_COLUMNS,
    LeagueResults,
    Result,
    ResultRow,
    played_from_columns,
    sheet_name,
    with_note,
)
from bowlgame.stats.counters import PlayedGame

_GAMES_A_BATCH = 500

_Found = tuple[int, str | None, list[str], Sequence[Any]]
"""A game's item, name and throwers, and the columns that were asked for."""


def keep_game(book: Book, item: int, row: ResultRow, throwers: Sequence[int]) -> None:
    """Adds the game, or brings the one of that identity up to date."""
    known = book.value("SELECT id FROM games WHERE item = ? AND number = ?", item, row.number)
    if known:
        changes = ", ".join(f"{name} = ?" for name in row._fields)
        book.run(f"UPDATE games SET {changes} WHERE id = ?", *row, known)
        book.run("DELETE FROM throwers WHERE game = ?", known)
    game = known or book.insert("games", {"item": item, **row._asdict()})
    for number, player in enumerate(throwers):
        book.insert("throwers", {"game": game, "number": number, "player": player})


def drop_games(book: Book, item: int, but: Container[int] = ()) -> None:
    for game, number in book.all("SELECT id, number FROM games WHERE item = ?", item):
        if number not in but:
            book.run("DELETE FROM throwers WHERE game = ?", game)  # a migration has no cascades
            book.run("DELETE FROM games WHERE id = ?", game)


def stored_games(book: Book, item: int | None = None) -> Iterator[Result]:
    """Those of one item, or else all that are not void; in the order they were played."""
    return starmap(_stored, chain.from_iterable(_in_batches(book, ResultRow._fields, item)))


def results_of_leagues(book: Book) -> LeagueResults:
    """And of tournaments. Both are slow to load, and most books have neither."""
    with book.reading():
        in_seasons, in_tournaments = has_seasons(book), has_tournaments(book)
    found = LeagueResults([], set())
    if in_seasons:
        from bowlgame.book.tables.seasons.league_results import league_results

        found = league_results(book)
    if in_tournaments:
        from bowlgame.book.tables.tournaments.games import add_tournament_results

        add_tournament_results(book, found)
    return found


def counted_results(book: Book) -> Iterator[Result]:
    """Each game that counts, once: those of matches and imports, and then those of leagues."""
    typed, replaced = results_of_leagues(book)
    yield from (game for game in stored_games(book) if (game.item, game.row.number) not in replaced)
    yield from typed


def played_games(
    book: Book, progress: Callable[[int, int], None] | None = None
) -> Iterator[PlayedGame]:
    """`counted_results`, but quicker. `progress` is told the item reached, and the last."""
    typed, replaced = results_of_leagues(book)
    with book.reading():
        last, notes = book.value("SELECT max(item) FROM games"), notes_on_games(book)
    for batch in _in_batches(book, PLAYED_COLUMNS, None):
        counted = (
            [game for game in batch if (game[0], game[3][0]) not in replaced] if replaced else batch
        )
        games = starmap(played_from_columns, counted)
        yield from (
            (with_note(game, notes[game.key]) if game.key in notes else game for game in games)
            if notes
            else games
        )
        if progress:
            progress(batch[-1][0], last)
    yield from map(Result.played, typed)


def games_from(book: Book, item: int, number: int, most: int) -> list[Result]:
    """Of one item, the void ones too."""
    return _games(book, "item = ? AND number >= ?", item, number, most)


def games_taken_out(book: Book) -> list[Result]:
    return _games(book, "games.void AND NOT items.void", -1)


def latest_games(
    book: Book, games: Collection[str], player: int | None, but: int, most: int
) -> list[Result]:
    """The last that count, of a player or of anybody, without those of the item `but`."""
    sql = (
        "SELECT games.id FROM games CROSS JOIN items ON items.id = item"
        " WHERE game IN (SELECT value FROM json_each(?1)) AND (?2 IS NULL OR player = ?2)"
        " AND item != ?3 AND kind = 'bowled' AND NOT (items.void OR games.void)"
        " ORDER BY date DESC, games.id DESC LIMIT ?4"
    )
    ids = [number for (number,) in book.all(sql, json.dumps(list(games)), player, but, most)]
    return _games(book, "games.id IN (SELECT value FROM json_each(?))", json.dumps(ids), most)


def stamp_of_games(book: Book, people: Sequence[int], but: int) -> tuple[object, ...]:
    """It changes with the games of these people, apart from those of the item `but`."""
    sql = (
        "SELECT total(games.id), total(total), total(length(games.history)),"
        " (SELECT max(id) FROM season_versions),"
        " (SELECT total(length(history)) FROM entrant_scores)"
        " FROM games JOIN items ON items.id = item"
        " WHERE player IN (SELECT value FROM json_each(?)) AND item != ?"
        " AND NOT (items.void OR games.void)"
    )
    return tuple(book.all(sql, json.dumps(list(people)), but)[0])


def imported_on(book: Book, date: str, most: int) -> list[Result]:
    return _games(book, "date = ? AND file != '' AND NOT (items.void OR games.void)", date, most)


def _in_batches(book: Book, columns: Sequence[str], only: int | None) -> Iterator[list[_Found]]:
    """So that no writer has to wait for the whole book."""
    condition = (
        "(item, number) > (?, ?) AND item <= ? AND (item = ? OR NOT (items.void OR games.void))"
    )
    after = only or 0, -1
    while batch := _find(book, columns, condition, *after, only or LAST_ID, only, _GAMES_A_BATCH):
        yield batch
        item, *_, row = batch[-1]
        after = item, row[columns.index("number")]


def _games(book: Book, condition: str, *values: object) -> list[Result]:
    return list(starmap(_stored, _find(book, ResultRow._fields, condition, *values)))


def _stored(item: int, name: str | None, by: list[str], row: Sequence[Any]) -> Result:
    return Result(item, ResultRow(*row), name, by)


def _find(book: Book, columns: Sequence[str], condition: str, *values: object) -> list[_Found]:
    """The last value is how many at most."""
    with book.reading():
        rows = book.all(
            "SELECT item, coalesce(name, nullif(team, '')),"
            " (SELECT game FROM throwers WHERE game = games.id),"
            f" games.{', games.'.join(columns)} FROM games CROSS JOIN items ON items.id = item"
            " LEFT JOIN players ON players.id = player"
            f" WHERE {condition} ORDER BY item, number LIMIT ?",
            *values,
        )
        return [
            (row[0], row[1], [], row[3:]) if row[2] is None else _shared(book, *row) for row in rows
        ]


def _shared(book: Book, item: int, name: str | None, game: int, *columns: object) -> _Found:
    sql = "SELECT name FROM throwers JOIN players ON id = player WHERE game = ? ORDER BY number"
    throwers = [thrower for (thrower,) in book.all(sql, game)]
    return item, name or sheet_name(throwers), throwers, columns


def doubled_games(book: Book, items: Collection[int], number: int | None = None) -> list[Text]:
    """A warning for each of these items whose dated games another has too, one from a file.

    With a number, only that game of theirs is looked at.
    """
    with book.reading():
        rows = book.all(
            "WITH counting AS (SELECT games.*, item IN (SELECT value FROM json_each(?)) AS is_asked"
            " FROM games JOIN items ON items.id = item WHERE NOT (items.void OR games.void))"
            " SELECT a.item, b.item, count(DISTINCT a.id) FROM counting a"
            " JOIN counting b USING (player, date, game, options, total)"
            " WHERE a.is_asked AND NOT b.is_asked AND (a.file != '' OR b.file != '')"
            " AND a.number = coalesce(?, a.number)"
            " GROUP BY a.item, b.item",
            json.dumps(list(items)),
            number,
        )
    return [Text("book.doubled", id=item, other=other, count=count) for item, other, count in rows]


def games_of_void_matches(book: Book) -> Iterator[Result]:
    for (match,) in book.all("SELECT id FROM matches JOIN items USING (id) WHERE void"):
        yield from stored_games(book, match)


def count_uncounted(book: Book) -> tuple[int, int]:
    """How many games are void, and how many matches still open."""
    with book.reading():
        return (
            book.value(
                "SELECT count(*) FROM items JOIN games ON item = items.id"
                " WHERE items.void OR games.void"
            ),
            book.value(
                "SELECT count(*) FROM matches JOIN items USING (id) WHERE NOT over AND NOT void"
            ),
        )
