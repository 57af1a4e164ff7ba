"""The models of a match's players, from the games in the book."""

from collections.abc import Hashable
from itertools import islice

from bowlgame.app.diagnosis import samples
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import find_person
from bowlgame.book.tables.results import latest_games, results_of_leagues, stamp_of_games
from bowlgame.match.stored import StoredMatch
from bowlgame.model.result import Result
from bowlgame.odds.fitting import fit
from bowlgame.odds.skill import Model, lane_of
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.variant import Variant

GAMES_OF_A_PLAYER, _GAMES_OF_THE_FIELD, _MOST_MATCHES_KEPT = 100, 300, 64

_models: dict[object, tuple[list[Model], Model]] = {}
"""By match. Each holds all that was worked out for its player, which makes the next shot quick."""


def basis_of(book: Book, match: StoredMatch) -> Hashable:
    """All that the models of a match follow from."""
    with book.reading():
        people = [find_person(book, name) or 0 for name in match.names]
        games = stamp_of_games(book, people, match.id)
    return book.path, match.id, match.started, games, *match.names


def models_of(book: Book, match: StoredMatch) -> tuple[list[Model], Model]:
    """Each player's, and the field's, which a newcomer gets."""
    key = basis_of(book, match)
    if key not in _models:
        if len(_models) >= _MOST_MATCHES_KEPT:
            _models.clear()
        _models[key] = models_from_book(book, match.variant, match.names, match.id)
    return _models[key]


def models_from_book(
    book: Book, variant: Variant, names: list[str], but: int = 0
) -> tuple[list[Model], Model]:
    """Each player's and the field's, without the games of the match `but`."""
    offered = (CATALOGUE | FAMILIES).values()
    games = {each.id for each in (variant, *offered) if is_alike(each, variant)}
    typed, replaced = results_of_leagues(book)

    def fitted(person: int | None, most: int, field: Model | None) -> Model:
        """A league's totals fill up what matches and imports leave, as those may have shots."""
        with book.reading():
            stored = latest_games(book, games, person, but, most)
        own = [game for game in stored if (game.item, game.row.number) not in replaced]
        totals = (
            g for g in reversed(typed) if g.row.game in games and person in (None, g.row.player)
        )
        own += islice(totals, most - len(own))
        return fit(variant.rules, samples(map(Result.played, own)), field)

    field = fitted(None, _GAMES_OF_THE_FIELD, None)
    with book.reading():
        people = [find_person(book, name) or 0 for name in names]
    return [fitted(person, GAMES_OF_A_PLAYER, field) for person in people], field


def is_alike(one: Variant, other: Variant) -> bool:
    """All Kegeln is thrown alike, but duckpins fall otherwise than ten-pins do."""
    is_kegeln = not one.rules.bowling_marks
    return lane_of(one.rules) == lane_of(other.rules) and (is_kegeln or one.id == other.id)
