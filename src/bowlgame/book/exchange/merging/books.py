"""The steps of a merge, in their order."""

from collections import Counter
from collections.abc import Iterator

from bowlgame.book.exchange.merging.cash import merge_closed_years, merge_lines
from bowlgame.book.exchange.merging.house_games import merge_house_games
from bowlgame.book.exchange.merging.items import catch_up, matches_typed_twice, merge_items
from bowlgame.book.exchange.merging.people import merge_former_names, merge_people
from bowlgame.book.exchange.merging.rows import Merger
from bowlgame.book.exchange.merging.seasons import VERSION_TABLES, merge_seasons, merge_versions
from bowlgame.book.exchange.merging.teams import merge_teams
from bowlgame.book.exchange.merging.terms import keeping_evenings_terms
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.schema import Table, tables_of
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.ledger import Ledger, keeping_closed_years
from bowlgame.book.tables.results import doubled_games
from bowlgame.locale import Text
from bowlgame.money.sums import Sums
from bowlgame.text import name_key
from bowlgame.values.money import Money

_MOST_ATTEMPTS = 5
_PEOPLE = "SELECT name, history FROM players WHERE trim(history) != ''"
_OWN_STEPS = {
    "players": merge_people,
    "former_names": merge_former_names,
    "house_rules": merge_house_games,
    "seasons": merge_seasons,
    "teams": merge_teams,
    "items": merge_items,
    "lines": merge_lines,
}


def merge_books(book: Book, other: Book, outcome: Outcome) -> None:
    """Call it within a transaction. Numbers are kept where they are free."""
    merger, tables = Merger(book, other, outcome), {t.name: t for t in tables_of(other)}
    outcome.is_merge = True
    if not any(book.one(f"SELECT 1 FROM {name}") for name in tables):
        merger.copy_all(tables.values())
        outcome.changes += _effects(book, Sums(), {})
        return
    before, years = Ledger(book).sums(), tables.pop("closed_years")
    words = {name: history.split()[0] for name, history in book.all(_PEOPLE)}
    merge_closed_years(merger, years, closings=False)
    with keeping_closed_years(book), keeping_evenings_terms(merger):
        _merge_facts(book, other, list(tables.values()), outcome)
    merge_closed_years(merger, years, closings=True)
    outcome.changes += _effects(book, before, words)


def _merge_facts(book: Book, other: Book, tables: list[Table], outcome: Outcome) -> None:
    """One change may make room for another that was refused, so it goes on until none does."""
    for attempt in range(_MOST_ATTEMPTS):
        merger = Merger(book, other, own := Outcome())
        for table in (table for table in tables if table.name not in VERSION_TABLES):
            _OWN_STEPS.get(table.name, Merger.merge_table)(merger, table)
        catch_up(merger)
        merge_versions(merger)
        added = [merger.ids["items"][item] for item in merger.added["items"]]
        outcome.doubts += own.doubts + (doubled_games(book, added) if added else [])
        outcome.doubts += matches_typed_twice(merger)
        outcome.changes += own.changes
        outcome.added += own.added
        outcome.unchanged += 0 if attempt else own.unchanged
        if not (own.conflicts and own.changes):
            break
    outcome.conflicts += own.conflicts


def _effects(book: Book, earlier: Sums, words: dict[str, str]) -> Iterator[Text]:
    """`words` has one from each earlier name's history, which leads to the name of today."""
    names = {word: name for name, history in book.all(_PEOPLE) for word in history.split()}
    before, after = Counter[str](), Ledger(book).sums()
    for name, word in words.items():
        before[names.get(word, name)] += earlier.balance(name).cents
    if earlier.cash != after.cash:
        yield Text("merge.cash", before=Money(earlier.cash), after=Money(after.cash))
    if earlier.bank != after.bank:
        yield Text("merge.bank", before=Money(earlier.bank), after=Money(after.bank))
    for name in sorted({*before, *after.charged, *after.paid}, key=name_key):
        if Money(before[name]) != after.balance(name):
            yield Text(
                "merge.balance", name=name, before=Money(before[name]), after=after.balance(name)
            )
