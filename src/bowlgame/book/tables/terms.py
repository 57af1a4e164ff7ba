"""A club's prices, settings and members in the book."""

from collections.abc import Mapping

from bowlgame.book.storage.histories import keep, remove
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import find_person
from bowlgame.book.tables.years import OF_THE_CLUB, begin_change
from bowlgame.club.terms import PRICES, Change, Held, Price, Timeline, price_key
from bowlgame.values.money import Money

_KEYS = {"prices": "key", "settings": "key", "memberships": "player"}
"""The column that, with the date, is a row's identity."""


def load_timeline(book: Book) -> Timeline:
    with book.reading():
        prices = book.all("SELECT date, key, name, cents, others FROM prices WHERE NOT removed")
        settings = book.all("SELECT date, 'settings', key, value FROM settings WHERE NOT removed")
        members = book.all(
            "SELECT date, 'memberships', name, is_member"
            " FROM memberships JOIN players ON id = player WHERE NOT removed"
        )
    changes = [
        Change(date, "prices", key, Price(name, Money(cents), bool(others)))
        for date, key, name, cents, others in prices
    ]
    return Timeline(changes + [Change(*row) for row in settings + members])


def has_club(book: Book) -> bool:
    members = "SELECT 1 FROM memberships WHERE NOT removed"
    return bool(book.one(f"{members} UNION ALL SELECT 1 FROM lines WHERE {OF_THE_CLUB}"))


def latest_setting(book: Book, key: str) -> str:
    query = "SELECT value FROM settings WHERE key = ? AND NOT removed ORDER BY date DESC"
    return str(row[0]) if (row := book.one(query, key)) else ""


def has_own_fines(book: Book) -> bool:
    return any(
        key not in PRICES
        for (key,) in book.all("SELECT DISTINCT key FROM prices WHERE cents AND NOT removed")
    )


def set_price(book: Book, date: str, price: Price) -> None:
    row = {"name": price.name, "cents": price.amount.cents, "others": price.others}
    _keep(book, "prices", date, {"key": price_key(price.name), **row})


def hold_terms(book: Book, wanted: Mapping[str, Held]) -> None:
    """Sees to it that these days have these prices and settings."""
    timeline = load_timeline(book)
    for date, terms in sorted(wanted.items()):
        for (kind, key), value in terms.items():
            if timeline.on(date).held([(kind, key)])[kind, key] == value:
                continue
            if isinstance(value, Price):
                set_price(book, date, value)
            else:
                set_setting(book, date, key, value)
            timeline = load_timeline(book)


def set_setting(book: Book, date: str, key: str, value: str) -> None:
    _keep(book, "settings", date, {"key": key, "value": value})


def set_member(book: Book, date: str, person: int, is_member: bool) -> None:
    _keep(book, "memberships", date, {"player": person, "is_member": is_member})


def first_day(book: Book) -> str | None:
    """The first on which the club had members."""
    day: str | None = book.value("SELECT min(date) FROM memberships WHERE NOT removed")
    return day


def begin_earlier(book: Book, date: str) -> None:
    """What was set up for the club's first day holds from this one."""
    with book.writing():
        if (first := first_day(book)) and date < first:
            begin_change(book, date, lasts=True)
            for table, key in _KEYS.items():
                for row in book.all(f"SELECT * FROM {table} WHERE date = ? AND NOT removed", first):
                    if not book.find(table, {"date": date, key: row[key], "removed": False}):
                        values = {
                            c: v for c, v in dict(row).items() if c not in ("date", "history")
                        }
                        _keep(book, table, date, values)
                        remove(book, table, {"date": first, key: row[key]})


def forget_change(book: Book, date: str, kind: str, key: str) -> None:
    """What held before it holds on."""
    with book.writing():
        begin_change(book, date, lasts=True)
        if kind in _KEYS:
            which = find_person(book, key) if kind == "memberships" else key
            remove(book, kind, {"date": date, _KEYS[kind]: which})


def _keep(book: Book, table: str, date: str, row: Mapping[str, object]) -> None:
    with book.writing():
        begin_change(book, date, lasts=True)
        keep(book, table, {"date": date, _KEYS[table]: row[_KEYS[table]]}, row)
