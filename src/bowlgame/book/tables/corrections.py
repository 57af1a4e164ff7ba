"""Correcting one imported game, or taking it out. What its file said is kept."""

import json

from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import person_id
from bowlgame.book.tables.results import games_from
from bowlgame.bowlexception import BowlMatchError, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.match.typed_result import read_result
from bowlgame.model.result import GAME_ID, Correction, Result, as_imported, as_it_stands
from bowlgame.rules.stored import stored_variant
from bowlgame.values.dates import read_date
from bowlgame.values.numbers import shown


def imported_game(book: Book, game_id: str) -> Result:
    found = GAME_ID.fullmatch(game_id)
    games = games_from(book, int(found[1]), int(found[2]) - 1, 1) if found else []
    if not games or games[0].id != game_id:
        raise BowlNotFound(Text("book.no-game", id=shown(game_id)))
    if not games[0].row.file:
        raise BowlMatchError(Text("book.game-of-match", id=game_id, match=games[0].item))
    return games[0]


def set_game_void(book: Book, game_id: str, is_void: bool) -> None:
    with book.writing():
        _update(book, imported_game(book, game_id), void=is_void)


def correct_game(
    book: Book,
    game_id: str,
    name: str | None = None,
    date: str | None = None,
    result: str | None = None,
) -> Result:
    with book.writing():
        game = imported_game(book, game_id)
        row, facts = game.row, as_it_stands(game)
        if game.throwers and (name, result) != (None, None):
            raise BowlMatchError(Text("book.shared-game", id=game_id))
        if name is not None:
            facts = facts._replace(name=clean_name(name))
        if date is not None:
            facts = facts._replace(date=read_date(date).isoformat() if date else None)
        if result is not None:
            variant = stored_variant(row.game, row.options, "", row.rules_version)
            total, entries, _ = read_result(variant, result)
            facts = facts._replace(entries=entries, total=total)
        return _keep(book, game, facts)


def revert_game(book: Book, game_id: str) -> Result:
    with book.writing():
        game = imported_game(book, game_id)
        return _keep(book, game, as_imported(game) or as_it_stands(game))


def _keep(book: Book, game: Result, facts: Correction) -> Result:
    original, player = as_imported(game) or as_it_stands(game), game.row.player
    if facts.name != game.name and not game.throwers:
        player = person_id(book, facts.name, facts == original) if facts.name else None
    kept = None if facts == original else json.dumps(original._asdict(), ensure_ascii=False)
    _, date, entries, total = facts
    _update(book, game, player=player, date=date, entries=entries, total=total, original=kept)
    return imported_game(book, game.id)


def _update(book: Book, game: Result, **values: object) -> None:
    revise(book, "games", {"item": game.item, "number": game.row.number}, values)
