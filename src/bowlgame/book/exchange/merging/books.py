"""The steps of a merge, in their order."""

from collections.abc import Iterator

from bowlgame.book.exchange.merging.cash import merge_closed_years, merge_lines
from bowlgame.book.exchange.merging.house_games import merge_house_games
from bowlgame.book.exchange.merging.items import catch_up, merge_items
from bowlgame.book.exchange.merging.people import merge_former_names, merge_people
from bowlgame.book.exchange.merging.rows import Merger
from bowlgame.book.exchange.merging.terms import keeping_evenings_terms
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.schema import tables_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import Ledger, keeping_closed_years
from bowlgame.book.tables.results import doubled_games
from bowlgame.club.ledger import Sums
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.values.money import Money

_OWN_STEPS = {
    "players": merge_people,
    "former_names": merge_former_names,
    "house_rules": merge_house_games,
    "items": merge_items,
    "lines": merge_lines,
}


def merge_books(book: Book, other: Book, outcome: Outcome) -> None:
    """Call it within a transaction. Numbers are kept where they are free."""
    merger, tables = Merger(book, other, outcome), {t.name: t for t in tables_of(other)}
    outcome.is_merge = True
    if not any(book.one(f"SELECT 1 FROM {name}") for name in tables):
        merger.copy_all(tables.values())
        outcome.changes += _effects(book, Sums())
        return
    before, years = Ledger(book).sums(), tables.pop("closed_years")
    merge_closed_years(merger, years, closings=False)
    with keeping_closed_years(book), keeping_evenings_terms(merger):
        for name, table in tables.items():
            _OWN_STEPS.get(name, Merger.merge_table)(merger, table)
        catch_up(merger)
    merge_closed_years(merger, years, closings=True)
    outcome.doubts += doubled_games(book, [merger.ids["items"][i] for i in merger.added["items"]])
    outcome.changes += _effects(book, merger.with_new_names(before))


def _effects(book: Book, before: Sums) -> Iterator[Text]:
    after = Ledger(book).sums()
    if before.cash != after.cash:
        yield Text("merge.cash", before=Money(before.cash), after=Money(after.cash))
    for name in sorted({*before.charged, *before.paid, *after.charged, *after.paid}, key=name_key):
        old, new = before.balance(name), after.balance(name)
        if old != new:
            yield Text("merge.balance", name=name, before=old, after=new)
