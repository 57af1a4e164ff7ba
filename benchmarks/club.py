"""The cash and year pages of thirty years of weekly evenings, against those of one year."""

import random
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from measure import best_times, report, served

from bowlgame.app.cash import AddMoney, GiveFine
from bowlgame.app.terms import Join, SetPrice, SetSettings
from bowlgame.app.typed_results import AddResults
from bowlgame.book.storage.opening import change_book
from bowlgame.club.terms import read_price
from bowlgame.rules.choose import find_game
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money

NAMES = [f"Member {number}" for number in range(11)]
GAMES_AN_EVENING = 6


def fill(path: Path, years: int) -> None:
    rng, this_year = random.Random(1), int(tonight()[:4])
    first = date(this_year - years + 1, 1, 1)
    days = (first + timedelta(weeks=week) for week in range(53 * years))
    with change_book(str(path), print) as book, book.writing():
        Join(first, NAMES).run(book)
        SetSettings(first, {"absentees": "average"}).run(book)
        for name, amount in (("dues", "5"), ("last", "1"), ("Bell", "0.50")):
            SetPrice(first, read_price(name, amount)).run(book)
        for day in (day for day in days if day.year <= this_year):
            here = rng.sample(NAMES, 9)
            for _ in range(GAMES_AN_EVENING):
                totals = [(name, str(rng.randint(30, 80))) for name in here]
                AddResults(day, find_game("volle"), totals).run(book)
            for name in here:
                GiveFine(day, name, "Bell").run(book)
                AddMoney(day, "payment", Money(700), name).run(book)
            AddMoney(day, "expense", Money(3000), text="Lane").run(book)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        books = [Path(folder) / f"{years}.sqlite" for years in (30, 1)]
        for path in books:
            fill(path, int(path.stem))
        with served(books[0]) as long, served(books[1]) as short:
            for page in ("/club/cash", "/club", "/club/report", "/club/person?name=Member 1"):
                times = best_times(partial(long, page), partial(short, page))
                report(f"{page}, 30 years", *times, at_most=3)


if __name__ == "__main__":
    main()
