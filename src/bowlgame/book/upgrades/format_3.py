"""From format 2 to 3: histories for what was there, and people and teams in seasons."""

from hashlib import sha256

from bowlgame.book.storage.histories import united
from bowlgame.book.storage.store import Book


def _word(*parts: object) -> str:
    """It is not random, as two copies of one book are migrated apart and must still agree."""
    return sha256(ascii(parts).encode()).hexdigest()[:12]


def _convert_seasons(book: Book) -> None:
    for (season,) in book.all("SELECT id FROM seasons ORDER BY id"):
        from bowlgame.book.upgrades.seasons_of_format_2 import convert_season  # slow to load

        convert_season(book, season)
    for table in ("old_season_versions", "old_fixture_matches"):
        book.run(f"DROP TABLE {table}")
    sql = "SELECT teams.id, uid, key FROM teams JOIN seasons ON seasons.id = season"
    for team, *identity in book.all(sql):
        book.update("teams", {"id": team}, {"history": _word(*identity)})


def _begin_histories(book: Book) -> None:
    """A person has a word for each name that they have had."""
    for person, key in book.all("SELECT id, key FROM players"):
        former = book.all("SELECT key FROM former_names WHERE player = ? ORDER BY key", person)
        words = (_word(person, each) for each in (*(old for (old,) in former), key))
        book.update("players", {"id": person}, {"history": united(*words)})
    for key, game, options in book.all("SELECT key, game, options FROM house_rules"):
        book.update("house_rules", {"key": key}, {"history": _word(key, game, options)})
    sql = "SELECT id, void, date, entries, total FROM games WHERE void OR original NOT NULL"
    for game, *corrected in book.all(sql):
        book.update("games", {"id": game}, {"history": _word(*corrected)})


STEPS = (_convert_seasons, _begin_histories)
