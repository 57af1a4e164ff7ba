"""The book's tables as SQLite describes them, so that work on all tables can forget none."""

from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from bowlgame.book.storage.store import Book


class Table(NamedTuple):
    name: str
    types: dict[str, type]
    """Of each column."""
    primary_key: list[str]
    references: dict[str, str]
    """The columns that hold the id of another table's row, with that table."""
    natural_key: list[str]
    """The columns by which the same row is known in another book."""

    @property
    def has_own_ids(self) -> bool:
        """Whether `id` is just a number that this book has given out."""
        return self.primary_key == ["id"] and "id" not in self.references

    def key_of(self, row: Mapping[str, object]) -> tuple[object, ...]:
        return tuple(row[column] for column in self.natural_key)

    def rows(self, book: Book) -> list[dict[str, Any]]:
        return list(self.each_row(book))

    def each_row(self, book: Book) -> Iterator[dict[str, Any]]:
        order = ", ".join(self.primary_key or self.types)
        return map(dict, book.db.execute(f"SELECT * FROM {self.name} ORDER BY {order}"))


def tables_of(book: Book) -> list[Table]:
    """Each after those that it refers to."""
    names = book.all(
        "SELECT name FROM sqlite_master"
        " WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'cached_*'"
        " AND name != 'local_settings'"
    )
    tables = {name: _describe(book, name) for (name,) in names}
    parents = {
        name: sorted({*table.references.values()} - {name}) for name, table in tables.items()
    }
    return [tables[name] for name in TopologicalSorter(parents).static_order()]


def columns_referring_to(book: Book, parent: str) -> list[tuple[str, str]]:
    """Each as its table and its name."""
    return [
        (table.name, column)
        for table in tables_of(book)
        for column, target in table.references.items()
        if target == parent
    ]


def remove_unused(book: Book, table: str, row: int) -> None:
    uses = (f"SELECT 1 FROM {t} WHERE {c} = ?" for t, c in columns_referring_to(book, table))
    if not any(book.one(use, row) for use in uses):
        book.run(f"DELETE FROM {table} WHERE id = ?", row)


def _describe(book: Book, name: str) -> Table:
    columns = book.all("SELECT * FROM pragma_table_info(?)", name)
    types: dict[str, type] = {c["name"]: int if c["type"] == "INTEGER" else str for c in columns}
    primary_key = [c["name"] for c in sorted(columns, key=lambda c: c["pk"]) if c["pk"]]
    links = book.all("SELECT * FROM pragma_foreign_key_list(?)", name)
    required = {c["name"] for c in columns if c["notnull"]}
    unique_keys = (
        [column for (column,) in book.all("SELECT name FROM pragma_index_info(?)", index["name"])]
        for index in book.all('SELECT name FROM pragma_index_list(?) WHERE "unique"', name)
    )
    all_values = [column for column in types if column != "id"]
    natural_key = next((key for key in unique_keys if required.issuperset(key)), all_values)
    return Table(
        name, types, primary_key, {link["from"]: link["table"] for link in links}, natural_key
    )
