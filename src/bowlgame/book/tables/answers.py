"""The answers to the latest requests, so that a repeated request changes nothing."""

from bowlgame.book.storage.store import Book

_MOST_KEPT = 5000


def earlier_answer(book: Book, request: str) -> str | None:
    answer: str | None = book.value("SELECT answer FROM cached_answers WHERE request = ?", request)
    return answer


def keep_answer(book: Book, request: str, answer: str) -> None:
    number = book.insert("cached_answers", {"request": request, "answer": answer})
    book.run("DELETE FROM cached_answers WHERE id <= ?", number - _MOST_KEPT)
