"""What a new format needs beyond its SQL. It runs after all the SQL, so it is today's code."""

from collections.abc import Callable

from bowlgame.book.match_results import keep_games
from bowlgame.book.matches import load_match
from bowlgame.book.store import Book


def _recount_games(book: Book) -> None:
    """Format 1 lacks the games of a race's losers, and credits a table game to no member."""
    for (number,) in book.all("SELECT DISTINCT item FROM games JOIN matches ON matches.id = item"):
        match = load_match(book, number)
        if match.log:
            keep_games(book, number, match.date, match.log)


UPGRADES: dict[int, tuple[Callable[[Book], None], ...]] = {2: (_recount_games,)}
