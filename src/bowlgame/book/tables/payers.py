"""What the treasurer has said of the names on bank statements."""

from typing import NamedTuple

from bowlgame.book.storage.histories import keep, remove
from bowlgame.book.storage.store import Book
from bowlgame.money.bank import BankLine


class Payer(NamedTuple):
    key: str
    pays_in: bool
    meaning: str
    """`person`; `club` for its other income and its expenses; or `box` for a transfer."""
    person: str | None


def known_payers(book: Book) -> list[Payer]:
    rows = book.all(
        "SELECT p.key, pays_in, meaning, players.name FROM payers p"
        " LEFT JOIN players ON id = player WHERE NOT removed ORDER BY p.key, pays_in"
    )
    return [Payer(key, bool(pays_in), *rest) for key, pays_in, *rest in rows]


def remember_payer(book: Book, line: BankLine, meaning: str, person: int | None) -> None:
    identity = {"key": line.payer_key, "pays_in": line.pays_in}
    keep(book, "payers", identity, {"meaning": meaning, "player": person})


def forget_payer(book: Book, key: str, pays_in: bool) -> None:
    remove(book, "payers", {"key": key, "pays_in": pays_in})
