"""Merging a club's own games, which may have been renamed."""

from bowlgame.book.exchange.merging.rows import Merger
from bowlgame.book.storage.histories import includes
from bowlgame.book.storage.schema import Table
from bowlgame.book.tables.house_games import rename_in_matches


def merge_house_games(merger: Merger, table: Table) -> None:
    book = merger.book
    for row in table.rows(merger.other):
        words, known = set(row["history"].split()), table.rows(book)
        namesake = next((own for own in known if own["key"] == row["key"]), None)
        own = next((own for own in known if words & set(own["history"].split())), namesake)
        is_newer = own and not includes(own["history"], row["history"])
        if own and namesake and namesake is not own and is_newer:
            merger.conflict("merge.name-taken", old=own["name"], new=row["name"])
        elif merger.merge_row(table, row, row, own) and own and is_newer:
            rename_in_matches(book, own, row["name"])
