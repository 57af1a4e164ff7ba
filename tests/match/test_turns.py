import pytest

from bowlgame.book.storage.opening import change_book, open_book
from bowlgame.book.tables.matches import enter, load_match, start_match
from bowlgame.bowlexception import BowlMatchError
from bowlgame.match.lineup import make_lineup
from bowlgame.rules.catalogue import CATALOGUE

CLASSIC = CATALOGUE["classic"].with_options({"lanes": 2, "shots_per_half": 1})


def started(book, order):
    names, lineup = make_lineup(CLASSIC.rules, ["A", "B"], None, False, None)
    return start_match(book, CLASSIC, names, lineup._replace(order=order)).id


def test_side_by_side_each_seat_throws_at_its_own_pace(book_path):
    with change_book(str(book_path), print) as book:
        match = started(book, "side-by-side")
        for seat, entry in ((1, 5), (0, 1), (1, 6), (1, 7), (1, 8), (None, "fix B 1 9 9")):
            enter(book, match, entry, None, seat=seat)
        with pytest.raises(BowlMatchError, match="not up, but A"):
            enter(book, match, 1, None, seat=1)
        enter(book, match, 2, None)
    with open_book(book_path) as book:
        log = load_match(book, match).log
    assert [seat.score for seat in log.position.seats] == [3, 33]


def test_in_rotation_only_one_seat_may_throw(book_path):
    with change_book(str(book_path), print) as book:
        match = started(book, "rotation")
        enter(book, match, 1, None, seat=0)
        with pytest.raises(BowlMatchError, match="not up, but A"):
            enter(book, match, 1, None, seat=1)
