"""Evenings in the book: their prices, and who came."""

from bowlgame.book.clock import tonight
from bowlgame.book.store import Book
from bowlgame.club.fines import PRICES, Evening, Guest, Prices
from bowlgame.match.tallies import TALLIES
from bowlgame.values.money import Money


def latest_evening(book: Book) -> str:
    return book.value("SELECT max(date) FROM evenings") or tonight()


def evening_id(book: Book, date: str) -> int:
    """A new evening takes over the prices of the one before."""
    found: int | None = book.value("SELECT id FROM evenings WHERE date = ?", date)
    return found or book.insert(
        "evenings",
        {"date": date} | {name: price.cents for name, price in prices_on(book, date).items()},
    )


def prices_on(book: Book, date: str) -> Prices:
    row = book.one("SELECT * FROM evenings WHERE date <= ? ORDER BY date DESC", date)
    return {name: Money(row[name] if row else 0) for name in PRICES}


def has_own_prices(book: Book, evening: int) -> bool:
    """Whether they differ from those that it took over."""
    day = book.value("SELECT date FROM evenings WHERE id = ?", evening)
    return prices_on(book, day) != prices_on(book, book.value("SELECT date(?, '-1 day')", day))


def set_prices(book: Book, date: str, prices: Prices) -> None:
    with book.writing():
        evening = evening_id(book, date)
        for name in PRICES:
            if name in prices:
                book.run(
                    f"UPDATE evenings SET {name} = ? WHERE id = ?", prices[name].cents, evening
                )


def load_evening(book: Book, date: str) -> Evening:
    with book.reading():
        prices = prices_on(book, date)
        rows = book.all(
            "SELECT p.*, players.name, over, place"
            " FROM evenings JOIN matches ON evening = evenings.id"
            " JOIN items ON items.id = matches.id"
            " JOIN match_players p ON p.match = matches.id JOIN players ON players.id = player"
            " JOIN sides ON sides.match = p.match AND sides.number = side"
            " WHERE date = ? AND NOT void ORDER BY p.match, p.number",
            date,
        )
    guests: dict[int, Guest] = {}
    for row in rows:
        guest = guests.setdefault(row["player"], Guest(row["name"]))
        guest.counts.update({name: row[name] for name in TALLIES})
        if row["over"]:
            guest.places.append(row["place"])
    return Evening(date, prices, sorted({row["match"] for row in rows}), list(guests.values()))
