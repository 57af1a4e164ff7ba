"""Taking a match, an import or one imported game out, and correcting an imported game."""

from contextlib import ExitStack

from bowlgame.app.commands import Command, doubts_about
from bowlgame.app.matches import noting_in_tournament
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.corrections import imported_game, keep_correction, set_game_void
from bowlgame.book.tables.items import LAST_ID, find_item, set_void
from bowlgame.book.tables.notes import set_note
from bowlgame.book.tables.results import doubled_games, games_from
from bowlgame.book.tables.seasons.links import link_of
from bowlgame.book.tables.seasons.records import changing_season, noting_results
from bowlgame.bowlexception import BowlMatchError, BowlNotFound
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.match.typed_result import read_result
from bowlgame.model.line import read_note
from bowlgame.model.result import as_imported, as_it_stands
from bowlgame.values.dates import read_date

__all__ = ["doubled_games", "imported_game"]


class VoidItem(Command[None], frozen=True):
    """A match, or a whole import."""

    number: int
    void: bool

    def run(self, book: Book) -> None:
        with ExitStack() as watching:
            if (link := link_of(book, find_item(book, self.number).id)) and self.void:
                watching.enter_context(noting_results(book, link.season, book.changed_results))
            elif link:
                watching.enter_context(changing_season(book, link.season, [link.week], []))
            watching.enter_context(noting_in_tournament(book, self.number))
            set_void(book, self.number, self.void)

    def doubts(self, book: Book) -> list[Text]:
        return [] if self.void else doubled_games(book, [self.number])[:1]


class VoidGame(Command[None], frozen=True):
    game: str
    void: bool

    def run(self, book: Book) -> None:
        set_game_void(book, imported_game(book, self.game), self.void)

    def doubts(self, book: Book) -> list[Text]:
        game = imported_game(book, self.game)
        return doubled_games(book, [game.item], game.row.number)[:1]


class CorrectGame(Command[None], frozen=True):
    """What is None stays. An empty date takes the date away."""

    game: str
    name: str | None = None
    date: str | None = None
    result: str | None = None

    def run(self, book: Book) -> None:
        game = imported_game(book, self.game)
        new = as_it_stands(game)
        if game.throwers and (self.name, self.result) != (None, None):
            raise BowlMatchError(Text("book.shared-game", id=self.game))
        if self.name is not None:
            new = new._replace(name=clean_name(self.name))
        if self.date is not None:
            new = new._replace(date=read_date(self.date).isoformat() if self.date else None)
        if self.result is not None:
            total, entries, _ = read_result(game.variant, self.result)
            new = new._replace(entries=entries, total=total)
        keep_correction(book, game, new)

    def doubts(self, book: Book) -> list[Text]:
        return doubts_about(self.date and str(read_date(self.date)))


class RevertGame(Command[None], frozen=True):
    """Back to what its file said."""

    game: str

    def run(self, book: Book) -> None:
        game = imported_game(book, self.game)
        keep_correction(book, game, as_imported(game) or as_it_stands(game))


class NoteGame(Command[None], frozen=True):
    """An empty text takes the note away."""

    item: int
    number: int
    text: str

    def run(self, book: Book) -> None:
        games = games_from(book, find_item(book, self.item).id, min(self.number, LAST_ID), 1)
        if [game.row.number for game in games] != [self.number]:
            raise BowlNotFound(Text("book.no-game", id=f"{self.item}.{self.number + 1}"))
        set_note(book, self.item, self.number, read_note(self.text))
