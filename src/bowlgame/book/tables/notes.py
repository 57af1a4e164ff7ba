"""Notes on games."""

from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.store import Book


def notes_on_games(book: Book) -> dict[tuple[int, int], str]:
    """By a game's item and number."""
    with book.reading():
        rows = book.all("SELECT item, number, text FROM game_notes WHERE text != ''")
    return {(item, number): text for item, number, text in rows}


def set_note(book: Book, item: int, number: int, text: str) -> None:
    revise(book, "game_notes", {"item": item, "number": number}, {"text": text})
