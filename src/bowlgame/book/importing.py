"""Adding the games of a file to the book, without adding any twice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bowlgame.book.items import new_item
from bowlgame.book.players import find_player, player_id
from bowlgame.book.results import GameRow, StoredGame, keep_game, stored_games
from bowlgame.book.store import Book
from bowlgame.book.variants import stored_options
from bowlgame.files.findings import Finding, at_row, short_place
from bowlgame.locale import Text
from bowlgame.rules.base import LATEST_VERSION
from bowlgame.spelling import spell_entry
from bowlgame.text import name_key, printable


@dataclass
class Outcome:
    item: int | None = None
    added: int = 0
    unchanged: int = 0
    conflicts: list[Text] = field(default_factory=list)


@dataclass(eq=False)
class NewGame:
    finding: Finding
    entries: str
    options: str
    game: str
    throwers: list[str]


def new_game(finding: Finding) -> NewGame:
    """Keeps only text of a finding, so that a long file stays small in memory."""
    game = finding.game
    assert game
    rules = game.variant.rules
    entries = " ".join(spell_entry(rules, move.before, move.action) for move in game.moves)
    options = stored_options(game.variant)
    return NewGame(finding._replace(game=None), entries, options, game.variant.id, [*game.throwers])


def import_games(
    book: Book, file: str, games: Iterable[NewGame], outcome: Outcome, all_new: bool
) -> None:
    """A game is known if the book has one of the same player, date, rules and shots.

    Each known game answers for one row only. A row that takes the place of a game which has
    vanished from the same workbook is a conflict, and the book's game stays.
    """
    name = printable(Path(file).name)
    rows = [(game, _row(book, game, name)) for game in games]
    stored = [] if all_new else list(stored_games(book))
    related = _earlier_versions(name, [row for _, row in rows], stored)
    known: defaultdict[Hashable, list[StoredGame]] = defaultdict(list)
    for old in sorted(stored, key=lambda old: old.row.file in related):
        # Without a date, equal totals in another file are other games.
        if old.row.date or old.row.file in related:
            known[_content(old.row)].append(old)
    unknown = []
    for game, row in rows:
        if same := known[_content(row)]:
            same.pop()
            outcome.unchanged += 1
        else:
            unknown.append((game, row))
    vanished: defaultdict[Hashable, list[StoredGame]] = defaultdict(list)
    for old in (old for olds in known.values() for old in olds if old.row.file in related):
        vanished[_occasion(old.row)].append(old)
    conflicts = {}
    for same_place_only in (True, False):
        for game, row in unknown:
            olds = vanished[_occasion(row)]
            fits = (old for old in olds if not same_place_only or old.row.place == row.place)
            if game not in conflicts and (old_game := next(fits, None)):
                olds.remove(old_game)
                conflicts[game] = old_game
    for game, row in unknown:
        if old_game := conflicts.get(game):
            cause = Text("book.conflict", total=row.total, old=old_game.row.total, id=old_game.item)
            outcome.conflicts.append(at_row(file, game.finding, cause))
        else:
            outcome.item = outcome.item or new_item(book)
            throwers = [player_id(book, name, also_former=True) for name in game.throwers]
            keep_game(book, outcome.item, row._replace(number=outcome.added), throwers)
            outcome.added += 1


def _row(book: Book, game: NewGame, file: str) -> GameRow:
    finding = game.finding
    name = " ".join((finding.player or "").split())
    is_team = bool(game.throwers) and find_player(book, name) is None
    player = player_id(book, name, also_former=True) if name and not is_team else None
    place = short_place(finding.sheet, finding.line)
    assert finding.total is not None
    rules = game.game, game.options
    team = name if is_team else ""
    return GameRow(
        0,
        player,
        team,
        0,
        "bowled",
        finding.date,
        *rules,
        LATEST_VERSION,
        game.entries,
        finding.total,
        file,
        place,
    )


def _occasion(row: GameRow) -> Hashable:
    return row.player, name_key(row.team) * (not row.player), row.date, row.game, row.options


def _content(row: GameRow) -> Hashable:
    return _occasion(row), row.entries, row.total


def _earlier_versions(name: str, rows: list[GameRow], stored: list[StoredGame]) -> set[str]:
    """The same workbook still has most of its games; under the same name, one is enough."""
    contents = set(map(_content, rows))
    imported = [old.row for old in stored if old.row.file]
    sizes = Counter(row.file for row in imported)
    still_there = Counter(row.file for row in imported if _content(row) in contents)
    renamed = {file for file, size in sizes.items() if 3 * still_there[file] >= 2 * size}
    is_dated = any(row.date for row in rows)
    return renamed | ({name} if is_dated or still_there[name] else set())
