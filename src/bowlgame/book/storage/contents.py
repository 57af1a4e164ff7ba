"""What a book holds, over every kind of fact."""

from bowlgame.book.storage.histories import includes
from bowlgame.book.storage.schema import Table, tables_of
from bowlgame.book.storage.store import Book
from bowlgame.locale import Text

_COUNTED = {
    "items": "items",
    "lines": "lines",
    "members": "(SELECT DISTINCT player FROM memberships WHERE NOT removed)",
    "terms": "(SELECT 1 FROM prices UNION ALL SELECT 1 FROM settings)",
    "marks": "attendance WHERE NOT removed",
    "seasons": "seasons",
    "tournaments": "tournaments",
    "house-games": "house_rules",
}
KINDS = tuple(_COUNTED)


def contents_in_words(book: Book) -> Text:
    with book.reading():
        counts = {k: book.value(f"SELECT count(*) FROM {rows}") for k, rows in _COUNTED.items()}
        latest = book.value(
            "SELECT max(day) FROM (SELECT max(created) AS day FROM items"
            " UNION ALL SELECT max(created) FROM lines"
            " UNION ALL SELECT max(at) FROM season_versions)"
        )
    parts = [Text(f"book.contents-{kind}", count=count) for kind, count in counts.items() if count]
    if latest:
        return Text("book.contents", parts=parts, day=latest[:10])
    return Text("book.contents-undated", parts=parts) if parts else Text("book.contents-none")


def has_latest_facts_of(book: Book, earlier: Book) -> bool:
    """Whether the last row of each table there that has an identity is in this book too."""
    own = {table.name: table for table in tables_of(book)}
    return all(
        _has_last_row(book, earlier, own[t.name]) for t in tables_of(earlier) if t.name in own
    )


def _has_last_row(book: Book, earlier: Book, table: Table) -> bool:
    order = ", ".join(f"{column} DESC" for column in table.primary_key or table.natural_key)
    row = dict(earlier.one(f"SELECT * FROM {table.name} ORDER BY {order} LIMIT 1") or {})
    if "uid" in row:
        return bool(book.find(table.name, {"uid": row["uid"]}))
    if not row.get("history"):
        return True
    sql = f"SELECT history FROM {table.name} WHERE instr(history, ?)"
    return any(includes(own, row["history"]) for (own,) in book.all(sql, row["history"].split()[0]))
