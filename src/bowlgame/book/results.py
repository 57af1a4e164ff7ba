"""Complete games, kept as they were scored: written by matches and imports, read by statistics."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bowlgame.analysis.statistics import PlayedGame
from bowlgame.book.players import player_names
from bowlgame.book.store import Book
from bowlgame.book.variants import stored_variant
from bowlgame.bowlexception import BowlError
from bowlgame.entry import enter, read_entry
from bowlgame.record import Move, Record
from bowlgame.rules.base import Action, Rules
from bowlgame.rules.table import TableRules
from bowlgame.rules.variant import Variant


class GameRow(NamedTuple):
    """A row of the table `games`."""

    player: int | None
    team: str
    date: str | None
    game: str
    options: str
    entries: str
    total: int
    file: str = ""
    place: str = ""


class StoredGame(NamedTuple):
    item: int
    row: GameRow
    name: str | None
    throwers: list[str]

    def played(self) -> PlayedGame:
        row = self.row
        variant = stored_variant(row.game, row.options)
        moves = _replayed(variant, row.entries.split(), row.total)
        throwers = self.throwers if len(self.throwers) == len(moves) else []
        source, sitting = (self.item, row.file), (self.item, row.file, row.place)
        return PlayedGame(variant, self.name, row.date, row.total, moves, throwers, source, sitting)


def add_game(book: Book, item: int, row: GameRow, throwers: Sequence[int]) -> None:
    game = book.insert("games", {"item": item, **row._asdict()})
    for number, player in enumerate(throwers):
        book.insert("throwers", {"game": game, "number": number, "player": player})


def stored_games(book: Book, item: int | None = None) -> list[StoredGame]:
    """Those of one item, or else all that are not void; in the order they were played."""
    with book.reading():
        names = player_names(book)
        throwers = defaultdict(list)
        for game, player in book.all("SELECT game, player FROM throwers ORDER BY game, number"):
            throwers[game].append(names[player])
        rows = book.all(
            f"SELECT games.id, item, {', '.join(GameRow._fields)}"
            " FROM games JOIN items ON items.id = item"
            " WHERE item = ? OR (? IS NULL AND NOT void) ORDER BY item, games.id",
            item,
            item,
        )
    games = []
    for game, of_item, *values in rows:
        row, by = GameRow(*values), throwers.get(game, [])
        name = names[row.player] if row.player else row.team or ", ".join(dict.fromkeys(by))
        games.append(StoredGame(of_item, row, name or None, by))
    return games


def played_games(book: Book) -> Iterator[PlayedGame]:
    return map(StoredGame.played, stored_games(book))


def count_uncounted(book: Book) -> tuple[int, int]:
    """How many games are void, and how many matches still open."""
    with book.reading():
        return (
            book.value("SELECT count(*) FROM items JOIN games ON item = items.id WHERE void"),
            book.value(
                "SELECT count(*) FROM matches JOIN items USING (id) WHERE NOT over AND NOT void"
            ),
        )


@lru_cache(maxsize=32)
def _actions_read(rules: Rules[Any]) -> dict[tuple[object, str], Action]:
    """By state and entry, which recur in game after game."""
    return {}


def _replayed(variant: Variant, entries: list[str], total: int) -> list[Move]:
    """The moves behind a total; none if today's rules would not arrive at that total."""
    try:
        if isinstance(variant.rules, TableRules):  # one side's shots, each at a full rack
            return [enter(Record(variant.rules), entry) for entry in entries]
        record, known = Record(variant.rules), _actions_read(variant.rules)
        for entry in entries:
            key = record.state, entry
            if key not in known:
                known[key] = read_entry(record, entry)
            record.apply(known[key])
    except BowlError:
        return []
    return record.moves if record.is_over and record.score == total else []
