"""Seeing to it that each evening keeps the prices and settings under which it was played."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from bowlgame.book.exchange.merging.rows import Merger
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.terms import hold_terms, load_timeline
from bowlgame.club.terms import MATCH_PRICES, Held, Timeline, price_key, price_label
from bowlgame.locale import Text


@contextmanager
def keeping_evenings_terms(merger: Merger) -> Iterator[None]:
    """This book's evenings keep its terms, and the others those of the other book."""
    book = merger.book
    own = _terms_by_evening(book)
    theirs = _terms_by_evening(merger.other)
    wanted, their_timeline = theirs | own, load_timeline(merger.other)
    yield
    merged = load_timeline(book)
    differing = {day: _differences(merged, day, terms) for day, terms in wanted.items()}
    for day in sorted(wanted):
        # An evening of both books is named for as long as they disagree on it.
        other = their_timeline if day in own and day in theirs else merged
        if kept := _differences(other, day, wanted[day]):
            _tell(merger, other, day, kept, is_own=day in own)
    if not any(differing.values()):
        return
    # The day after each run of such evenings has the merged terms again.
    keys = {key for terms in differing.values() for key in terms}
    evenings = sorted(wanted)
    for day, following in zip(evenings, [*evenings[1:], ""], strict=True):
        if differing[day] and not differing.get(following):
            after = str(date.fromisoformat(day) + timedelta(1))
            wanted.setdefault(after, {})
    hold_terms(book, {day: merged.on(day).held(keys) | terms for day, terms in wanted.items()})


def _terms_by_evening(book: Book) -> dict[str, Held]:
    """Of a club's own fines, only those that were given matter."""
    timeline, fines = load_timeline(book), dict[str, list[str]]()
    for day, name in book.all("SELECT date, text FROM lines WHERE kind = 'fine' AND NOT cancelled"):
        fines.setdefault(day, []).append(price_key(name))
    days = (day for (day,) in book.all("SELECT date FROM evenings"))
    return {day: timeline.on(day).of_an_evening(fines.get(day, ())) for day in days}


def _differences(timeline: Timeline, day: str, wanted: Held) -> Held:
    now = timeline.on(day).held(wanted)
    return {key: value for key, value in wanted.items() if now[key] != value}


def _tell(merger: Merger, other: Timeline, day: str, kept: Held, is_own: bool) -> None:
    prices = other.on(day).prices
    names = [_label(kind, prices[key].name if key in prices else key) for kind, key in kept]
    if not is_own:
        merger.tell("merge.keeps-their-terms", date=day, names=names)
    elif all(kind == "prices" and key in MATCH_PRICES for kind, key in kept):
        amounts = ((key, other.on(day).price(key).explain("en")) for _, key in kept)
        flags = " ".join(f"--price {key}={amount}" for key, amount in amounts)
        merger.conflict("book.price-conflict", date=day, prices=flags)
    else:
        merger.conflict("merge.keeps-own-terms", date=day, names=names)


def _label(kind: str, key: str) -> Text | str:
    return Text(f"club.setting-{key}") if kind == "settings" else price_label(key)
