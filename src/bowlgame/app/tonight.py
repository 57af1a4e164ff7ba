"""What the start page shows, and the question that a new book asks."""

from typing import Literal, NamedTuple

from bowlgame.app.commands import Command
from bowlgame.app.matches import latest_matches
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.evenings import load_evening
from bowlgame.book.tables.house_games import house_rules, recent_games
from bowlgame.book.tables.ledger import ledger_of
from bowlgame.book.tables.local_settings import choose_use, last_backup
from bowlgame.book.tables.matches import find_matches, load_summaries
from bowlgame.book.tables.seasons.versions import StoredSeason, all_seasons
from bowlgame.book.tables.tournaments.links import StoredTournament, all_tournaments
from bowlgame.club.evening import Evening
from bowlgame.match.stored import StoredMatch
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.variant import Variant
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money

__all__ = ["last_backup"]

_MOST_OPEN_SHOWN, _GAMES_SHOWN, _SEASONS_SHOWN = 200, 6, 2
_TO_BEGIN_WITH = ("tenpin", "volle", "abraeumen", "tannenbaum")


class ChooseUse(Command[None], frozen=True):
    use: Literal["play", "club", "league", "tournament"]

    def run(self, book: Book) -> None:
        choose_use(book, self.use)


class Tonight(NamedTuple):
    running: list[StoredMatch]
    finished: StoredMatch | None
    """The latest match, if it is over."""
    unfinished: list[StoredMatch]
    games: list[Variant]
    seasons: list[StoredSeason]
    tournaments: list[StoredTournament]
    evening: Evening


def tonight_in(book: Book) -> Tonight:
    unfinished = load_summaries(book, find_matches(book, _MOST_OPEN_SHOWN, only_open=True))
    # Of each lane, only tonight's newest match can be the one that is being played.
    lanes = {match.lane for match in unfinished if match.date == tonight()}
    newest = {each for lane in lanes for each in find_matches(book, 1, lane=lane)}
    latest = latest_matches(book, 1)
    own = recent_games(book, _GAMES_SHOWN) + house_rules(book)
    games = list({(game.id, game.house_name): game for game in own}.values())
    return Tonight(
        [match for match in unfinished if match.id in newest],
        next((match for match in latest if match.is_over), None),
        [match for match in unfinished if match.id not in newest],
        games[:_GAMES_SHOWN] or [CATALOGUE[game] for game in _TO_BEGIN_WITH],
        [season for season in all_seasons(book) if not season.is_removed][:_SEASONS_SHOWN],
        [each for each in all_tournaments(book) if not each.is_removed][:_SEASONS_SHOWN],
        load_evening(book, tonight()),
    )


def debts_today(book: Book) -> list[Money]:
    with ledger_of(book) as ledger:
        sums = ledger.sums()
    return [sums.balance(name) * -1 for name in sums.debtors()]
