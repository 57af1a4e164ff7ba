"""The models of a match's players, from the games in the book."""

from bowlgame.app.diagnosis import samples
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import find_person
from bowlgame.book.tables.results import latest_games
from bowlgame.match.stored import StoredMatch
from bowlgame.model.result import Result
from bowlgame.odds.fitting import fit
from bowlgame.odds.skill import Model, lane_of
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.variant import Variant

GAMES_OF_A_PLAYER, _GAMES_OF_THE_FIELD, _MOST_MATCHES_KEPT = 100, 300, 64

_models: dict[object, tuple[list[Model], Model]] = {}
"""By match. Each holds all that was worked out for its player, which makes the next shot quick."""


def models_of(book: Book, match: StoredMatch) -> tuple[list[Model], Model]:
    """Each player's, and the field's, which a newcomer gets."""
    key = book.path, match.id, match.started, *match.names
    if key not in _models:
        if len(_models) >= _MOST_MATCHES_KEPT:
            _models.clear()
        field = model_from_book(book, match.variant, None, match.id)
        _models[key] = (
            [model_from_book(book, match.variant, name, match.id, field) for name in match.names],
            field,
        )
    return _models[key]


def model_from_book(
    book: Book, variant: Variant, name: str | None, but: int = 0, field: Model | None = None
) -> Model:
    """Without a name, the field's."""
    offered = (CATALOGUE | FAMILIES).values()
    games = {each.id for each in (variant, *offered) if is_alike(each, variant)}
    player = None if name is None else find_person(book, name) or 0
    stored = latest_games(
        book, games, player, but, _GAMES_OF_THE_FIELD if name is None else GAMES_OF_A_PLAYER
    )
    return fit(variant.rules, samples(map(Result.played, stored)), field)


def is_alike(one: Variant, other: Variant) -> bool:
    """All Kegeln is thrown alike, but duckpins fall otherwise than ten-pins do."""
    is_kegeln = not one.rules.bowling_marks
    return lane_of(one.rules) == lane_of(other.rules) and (is_kegeln or one.id == other.id)
