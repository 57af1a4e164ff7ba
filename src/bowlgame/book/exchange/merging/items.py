"""Merging matches and imports: new ones, and matches that went on in the other book."""

from collections.abc import Iterator
from typing import Any

from bowlgame.book.exchange.merging.rows import Merger, Row
from bowlgame.book.exchange.merging.words import in_words
from bowlgame.book.storage.schema import Table
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.history import matches_on
from bowlgame.book.tables.items import date_of_match, files_of
from bowlgame.book.tables.match_results import keep_results
from bowlgame.book.tables.matches import load_match, load_summaries
from bowlgame.book.tables.people import load_person, people_in_match, require_apart
from bowlgame.bowlexception import BowlError
from bowlgame.locale import Text
from bowlgame.match.stored import StoredMatch


def merge_items(merger: Merger, table: Table) -> None:
    book, known = merger.book, merger.known_rows(table)
    for row in table.rows(merger.other):
        own = known.get(table.key_of(row))
        if own is None:
            _add(merger, table, row)
            continue
        told, conflicts = len(merger.outcome.changes), len(merger.outcome.conflicts)
        merger.merge_row(table, row, row, own, lambda kept: _require_fit(book, kept))
        here, there = _entries(book, own["id"]), _entries(merger.other, row["id"])
        if here[: len(there)] != there[: len(here)]:
            merger.conflict(
                "book.match-conflict", id=own["id"], date=date_of_match(book, own["id"])
            )
        elif len(here) < len(there):
            merger.behind.append((own["id"], row["id"]))
        elif (told, conflicts) == (len(merger.outcome.changes), len(merger.outcome.conflicts)):
            merger.outcome.unchanged += 1


def catch_up(merger: Merger) -> None:
    """Once the people are known, the entries that only the other book has are added."""
    for own, theirs in merger.behind:
        try:
            with merger.book.trying():
                count = _add_entries(merger, own, theirs)
        except BowlError as error:
            merger.conflict(
                "merge.refused",
                what=in_words(merger.book, "items", {"id": own, "void": False}),
                cause=error,
            )
            continue
        merger.forget_sums_of_match(own)
        merger.tell("merge.went-on", id=own, count=count)
        merger.outcome.added += 1


def _add(merger: Merger, table: Table, row: Row) -> None:
    book, other = merger.book, merger.other
    sql = "SELECT player FROM match_players WHERE match = ? AND side NOT NULL"
    players = [merger.ids["players"][theirs] for (theirs,) in other.all(sql, row["id"])]
    twice = [load_person(book, each).name for each in players if players.count(each) > 1]
    if twice and not row["void"]:
        cause = Text("book.against-self", name=twice[0], match=row["id"])
        merger.conflict(
            "merge.refused", what=_with_players(other, row["id"], row["id"]), cause=cause
        )
        return
    is_taken = row["request_id"] and book.find("items", {"request_id": row["request_id"]})
    kept = merger.add(table, row, row | {"request_id": None} if is_taken else row, tells=False)
    what = _with_players(other, row["id"], kept["id"])
    merger.tell("merge.added", what=Text("merge.is-void", what=what) if row["void"] else what)
    merger.outcome.added += 1


def _with_players(other: Book, item: int, number: int) -> Text:
    if not other.find("matches", {"id": item}):
        files = files_of(other, item)
        return Text("merge.import", id=number, files=list(files), games=sum(files.values()))
    match = load_match(other, item, with_log=False)
    return Text(
        "merge.match", id=number, date=match.date, game=match.variant.name(), names=match.names
    )


def _require_fit(book: Book, item: Row) -> None:
    if not item["void"]:
        require_apart(book, item["id"])


def _add_entries(merger: Merger, own: int, theirs: int) -> int:
    book, other = merger.book, merger.other
    here, there = load_match(book, own, with_log=False), load_match(other, theirs)
    sql = "SELECT * FROM entries WHERE match = ? AND revision > ?"
    for entry in other.all(sql, theirs, here.revision):
        book.insert("entries", dict(entry) | {"match": own})
    book.update("matches", {"id": own}, {"revision": there.revision})
    log = there.require_log()
    ids = (merger.ids["players"][person] for person in people_in_match(other, theirs))
    log.names = [load_person(book, person).name for person in ids]
    keep_results(book, own, here.date, log)
    if not here.is_void:
        require_apart(book, own)
    return there.revision - here.revision


def _entries(book: Book, match: int) -> list[Any]:
    sql = "SELECT at, kind, thrower, seat, turn, text FROM entries WHERE match = ?"
    return book.all(f"{sql} ORDER BY revision", match)


def matches_typed_twice(merger: Merger) -> Iterator[Text]:
    """A warning for each new match that has the day, game, players and scores of another."""
    book, added = merger.book, {merger.ids["items"][item] for item in merger.added["items"]}
    for match in (
        load_match(book, n, with_log=False)
        for n in sorted(added)
        if book.find("matches", {"id": n})
    ):
        others = (n for n in matches_on(book, match.date) if n not in added)
        for other in load_summaries(book, list(others) if match.is_over else []):
            if _outcome(other) == _outcome(match) and not (match.is_void or other.is_void):
                yield Text("merge.same-match", id=match.id, other=other.id, date=match.date)


def _outcome(match: StoredMatch) -> object:
    sides = (side.standing(match.names) for side in match.results)
    return match.variant.kind, {(side.name, side.score, side.place) for side in sides}
