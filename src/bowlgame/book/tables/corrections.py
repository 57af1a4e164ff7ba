"""Correcting one imported game, or taking it out. What its file said is kept."""

import json

from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import person_id
from bowlgame.book.tables.results import games_from
from bowlgame.bowlexception import BowlMatchError, BowlNotFound
from bowlgame.locale import Text
from bowlgame.model.result import GAME_ID, Correction, Result, as_imported, as_it_stands
from bowlgame.values.numbers import shown


def imported_game(book: Book, game_id: str) -> Result:
    found = GAME_ID.fullmatch(game_id)
    games = games_from(book, int(found[1]), int(found[2]) - 1, 1) if found else []
    if not games or games[0].id != game_id:
        raise BowlNotFound(Text("book.no-game", id=shown(game_id)))
    if not games[0].row.file:
        raise BowlMatchError(Text("book.game-of-match", id=game_id, match=games[0].item))
    return games[0]


def set_game_void(book: Book, game: Result, is_void: bool) -> None:
    _update(book, game, void=is_void)


def keep_correction(book: Book, game: Result, facts: Correction) -> None:
    original, player = as_imported(game) or as_it_stands(game), game.row.player
    if facts.name != game.name and not game.throwers:
        player = person_id(book, facts.name, facts == original) if facts.name else None
    kept = None if facts == original else json.dumps(original._asdict(), ensure_ascii=False)
    _, date, entries, total = facts
    _update(book, game, player=player, date=date, entries=entries, total=total, original=kept)


def _update(book: Book, game: Result, **values: object) -> None:
    revise(book, "games", {"item": game.item, "number": game.row.number}, values)
