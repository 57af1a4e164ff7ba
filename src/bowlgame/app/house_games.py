"""A club's own games: keeping, renaming and removing them."""

import random
from itertools import islice

from bowlgame.app.commands import Command
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.house_games import (
    change_house_rules,
    edit_house_game,
    house_rules,
    save_house_game,
)
from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.match.events import Throw
from bowlgame.match.lineup import make_lineup
from bowlgame.match.log import MatchLog
from bowlgame.odds.playout import random_actions, seated
from bowlgame.rules.variant import Variant

_LONGEST_TRIAL = 200


class KeepHouseGame(Command[str], frozen=True):
    """The answer is the name that it goes by."""

    variant: Variant

    def run(self, book: Book) -> str:
        return save_house_game(book, self.variant)


class EditHouseGame(Command[str], frozen=True):
    variant: Variant
    old_name: str | None = None
    """None for a new game."""

    def run(self, book: Book) -> str:
        return edit_house_game(book, self.variant, self.old_name)


class ChangeHouseGame(Command[None], frozen=True):
    name: str
    new_name: str | None = None
    removed: bool | None = None

    def run(self, book: Book) -> None:
        change_house_rules(book, self.name, self.new_name, self.removed)


def house_games(book: Book, removed: bool = False) -> list[Variant]:
    return house_rules(book, removed)


def house_game(book: Book, name: str | None) -> Variant | None:
    return next((game for game in house_rules(book) if game.house_name == name), None)


def trial_of(variant: Variant, shots: str) -> MatchLog:
    """A match with these shots, or else with shots by chance. Nothing is stored."""
    record = Record(rules := seated(variant.rules))
    read_game(record, shots)
    actions = [move.action for move in record.moves] or random_actions(rules, random.Random())
    names, lineup = make_lineup(rules, list("ABCD"[: rules.sides]), None, False, None)
    log = MatchLog(variant, lineup, names)
    for action in islice(actions, _LONGEST_TRIAL):
        seat = log.position.next_seat() or 0
        log.add(Throw(seat, seat, action))
    return log
