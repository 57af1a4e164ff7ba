"""Whether the book stays quick as it grows."""

import subprocess
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from measure import COMMAND, best_times, random_games, report

from bowlgame.book.matches import enter, start_match
from bowlgame.book.opening import change_book
from bowlgame.book.store import Book
from bowlgame.match.lineup import make_lineup
from bowlgame.rules.catalogue import TENPIN


def run(book: Path, *line: str, typed: str = "") -> None:
    subprocess.run(
        [*COMMAND, *line, "--book", book], input=typed.encode(), check=True, capture_output=True
    )


def book_of(folder: str, games: int) -> Path:
    book = Path(folder, f"{games}.sqlite")
    rows = (
        f"P{n % 200},{','.join(map(str, game))}\n" for n, game in enumerate(random_games(games))
    )
    if games:
        run(book, "book", "import", "-", typed="".join(rows))
    return book


def play_one_game(book: Book) -> None:
    match = start_match(book, TENPIN, *make_lineup(TENPIN.rules, ["P1"], None, False, None))
    for _ in range(20):
        match = enter(book, match.id, "4", match.revision)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as books:
        empty, small, large = (book_of(folder, games) for games in (0, 10_000, 100_000))
        opened = [books.enter_context(change_book(str(path), print)) for path in (large, empty)]
        times = best_times(*(partial(play_one_game, book) for book in opened), rounds=15)
        report("a shot, 100,000 games against none", *(t / 20 for t in times), at_most=1.5)
        times = best_times(
            *(partial(run, path, "play", "P1", typed="4") for path in (large, empty))
        )
        report("the same as a whole process, which checks the book", *times, at_most=1.5)
        times = best_times(partial(run, large, "stats"), partial(run, small, "stats"), rounds=3)
        report("stats, 100,000 games against 10,000", *times, at_most=10)


if __name__ == "__main__":
    main()
