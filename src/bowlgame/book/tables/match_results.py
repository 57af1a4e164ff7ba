"""What follows from a match's log, stored as it was scored: sides, tallies and games."""

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import people_in_match, person_id
from bowlgame.book.tables.results import drop_games, keep_game
from bowlgame.match.games import MatchGame, games_of
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import SideResult, results_of
from bowlgame.match.tallies import TALLIES, Tallies, tallies_of
from bowlgame.model.result import ResultRow
from bowlgame.rules.stored import stored_options
from bowlgame.rules.variant import Variant


def keep_results(book: Book, match: int, date: str, log: MatchLog) -> None:
    keep_standings(book, match, log.names, results_of(log.position), tallies_of(log))
    keep_outcome(book, match, date, log)


def keep_standings(
    book: Book, match: int, names: list[str], results: list[SideResult], tallies: Tallies
) -> None:
    known = people_in_match(book, match)
    ids = known + [person_id(book, name) for name in names[len(known) :]]
    sides = {member: side for side, result in enumerate(results) for member in result.members}
    for number, player in enumerate(ids):
        who = {"match": match, "number": number, "player": player, "side": sides.get(number)}
        book.insert("match_players", who | {k: tallies[number][k] for k in TALLIES}, "REPLACE")
    book.run("DELETE FROM sides WHERE match = ?", match)
    for number, result in enumerate(results):
        side = {name: value for name, value in result._asdict().items() if name != "members"}
        book.insert("sides", {"match": match, "number": number, **side})


def keep_outcome(book: Book, match: int, date: str, log: MatchLog) -> None:
    """Whether it is over, and the games that count."""
    state = log.position.is_over, log.position.is_broken_off
    book.run("UPDATE matches SET over = ?, broken_off = ? WHERE id = ?", *state, match)
    keep_games(book, match, date, log.variant, list(games_of(log)))


def keep_games(book: Book, match: int, date: str, variant: Variant, games: list[MatchGame]) -> None:
    ids = people_in_match(book, match)
    drop_games(book, match, but={game.player for game in games})
    for game in games:
        row = ResultRow(
            number=game.player,
            player=None if game.throwers else ids[game.player],
            team=game.team,
            handicap=game.handicap,
            kind="bowled",
            date=date,
            game=variant.id,
            options=stored_options(variant),
            rules_version=variant.rules.version,
            entries=" ".join(game.entries),
            total=game.total,
        )
        keep_game(book, match, row, [ids[thrower] for thrower in game.throwers])
