"""A club's prices, settings and members in the book."""

from collections.abc import Iterable, Mapping

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import known_person, person_id
from bowlgame.book.tables.years import begin_change
from bowlgame.bowlexception import BowlMatchError
from bowlgame.club.terms import PRICES, Change, Price, Timeline, price_key, read_setting
from bowlgame.locale import Text
from bowlgame.match.lineup import clean_name
from bowlgame.values.money import Money

_IDENTITIES = {
    "prices": "key = ?",
    "settings": "key = ?",
    "memberships": "player = (SELECT id FROM players WHERE name = ?)",
}


def load_timeline(book: Book) -> Timeline:
    with book.reading():
        prices = book.all("SELECT date, key, name, cents, others FROM prices")
        settings = book.all("SELECT date, 'settings', key, value FROM settings")
        members = book.all(
            "SELECT date, 'memberships', name, is_member"
            " FROM memberships JOIN players ON id = player"
        )
    changes = [
        Change(date, "prices", key, Price(name, Money(cents), bool(others)))
        for date, key, name, cents, others in prices
    ]
    return Timeline(changes + [Change(*row) for row in settings + members])


def has_club(book: Book) -> bool:
    return bool(book.one("SELECT 1 FROM memberships UNION ALL SELECT 1 FROM lines"))


def has_own_fines(book: Book) -> bool:
    return any(
        key not in PRICES for (key,) in book.all("SELECT DISTINCT key FROM prices WHERE cents")
    )


def set_price(book: Book, date: str, price: Price) -> None:
    row = {"name": price.name, "cents": price.amount.cents, "others": price.others}
    _keep(book, "prices", date, {"key": price_key(price.name), **row})


def hold_prices(book: Book, wanted: Mapping[str, Mapping[str, Money]]) -> None:
    """Sees to it that these days have these prices."""
    timeline = load_timeline(book)
    for date, prices in sorted(wanted.items()):
        for key, amount in prices.items():
            if timeline.on(date).price(key) != amount:
                set_price(book, date, Price(key, amount))
                timeline = load_timeline(book)


def set_settings(book: Book, date: str, typed: Mapping[str, str]) -> dict[str, str]:
    settings = dict(read_setting(*pair) for pair in typed.items())
    with book.writing():
        for key, value in settings.items():
            _keep(book, "settings", date, {"key": key, "value": value})
    return settings


def join(book: Book, date: str, names: Iterable[str]) -> None:
    with book.writing():
        for name in map(clean_name, names):
            _keep(book, "memberships", date, {"player": person_id(book, name), "is_member": True})


def leave(book: Book, date: str, names: Iterable[str]) -> None:
    with book.writing():
        for player, name in (known_person(book, name) for name in names):
            sql = "SELECT is_member OR date = ?1 FROM memberships WHERE date <= ?1 AND player = ?2"
            if not book.value(f"{sql} ORDER BY date DESC", date, player):
                raise no_member(name, date)
            _keep(book, "memberships", date, {"player": player, "is_member": False})


def no_member(name: str, date: str) -> BowlMatchError:
    return BowlMatchError(Text("club.no-member", name=name, date=date))


def first_day(book: Book) -> str | None:
    """The first on which the club had members."""
    day: str | None = book.value("SELECT min(date) FROM memberships")
    return day


def begin_earlier(book: Book, date: str) -> None:
    """What was set up for the club's first day holds from this one."""
    with book.writing():
        if (first := first_day(book)) and date < first:
            begin_change(book, date, lasts=True)
            for table in _IDENTITIES:
                book.run(f"UPDATE OR IGNORE {table} SET date = ? WHERE date = ?", date, first)


def forget_change(book: Book, date: str, kind: str, key: str) -> None:
    """What held before it holds on."""
    with book.writing():
        begin_change(book, date, lasts=True)
        if kind in _IDENTITIES:
            book.run(f"DELETE FROM {kind} WHERE date = ? AND {_IDENTITIES[kind]}", date, key)


def _keep(book: Book, table: str, date: str, row: Mapping[str, object]) -> None:
    with book.writing():
        begin_change(book, date, lasts=True)
        book.insert(table, {"date": date, **row}, "REPLACE")
