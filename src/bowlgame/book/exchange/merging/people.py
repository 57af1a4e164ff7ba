"""Finding each of the other book's people in this one, whatever they are called by now."""

from bowlgame.book.exchange.merging.rows import Merger, Row
from bowlgame.book.storage.histories import includes, united
from bowlgame.book.storage.schema import Table
from bowlgame.book.tables import people
from bowlgame.match.lineup import spellings_of
from bowlgame.text import name_key


def merge_people(merger: Merger, table: Table) -> None:
    """A shared history is surer than a name, and a name is surer than a former one."""
    book, ids, rows = merger.book, merger.ids["players"], table.rows(merger.other)
    owners = {word: own["id"] for own in table.rows(book) for word in own["history"].split()}
    survivors: dict[int, int] = {}
    still_apart: list[Row] = []
    for row in rows:
        found = (owners[word] for word in row["history"].split() if word in owners)
        if same := list(dict.fromkeys(survivors.get(person, person) for person in found)):
            same.sort(key=lambda person: person != people.find_person(book, row["name"]))
            ids[row["id"]] = same[0]
            survivors |= {p: same[0] for p in same[1:] if _unite(merger, table, row, p, same[0])}
            if not survivors.keys() >= set(same[1:]):
                still_apart.append(row)
    ids.update({theirs: survivors.get(own, own) for theirs, own in ids.items()})
    _take_new_names(merger, table, [r for r in rows if r["id"] in ids and r not in still_apart])
    for find in (_by_name, _by_former_name):
        for row in (row for row in rows if row["id"] not in ids):
            if own := find(merger, row):
                ids[row["id"]] = own
                _share_history(merger, own, row)
    for row in (row for row in rows if row["id"] not in ids):
        name = next(n for n in spellings_of(row["name"]) if not people.find_person(book, n))
        merger.add(table, row, row | {"name": name, "key": name_key(name)})
        if name != row["name"]:
            merger.conflict("merge.kept-apart", theirs=row["name"], ours=name)


def merge_former_names(merger: Merger, table: Table) -> None:
    for _, row in merger.rows_of_other(table):
        merger.book.insert(table.name, row, "INSERT OR IGNORE")


def _unite(merger: Merger, table: Table, row: Row, person: int, into: int) -> bool:
    """The other book has made one person of these two."""
    book = merger.book

    def unite() -> None:
        people.require_two_apart(book, person, into)
        gone, kept = (book.find("players", {"id": each}) for each in (person, into))
        people.merge(book, person, into)
        # This repeats the other book's change, and is none of this book's own.
        book.update("players", {"id": into}, {"history": united(kept["history"], gone["history"])})
        merger.tell("merge.united", names=[gone["name"], kept["name"]])

    return merger.tries(unite, table, row)


def _take_new_names(merger: Merger, table: Table, rows: list[Row]) -> None:
    book, renamed = merger.book, {}
    for row in rows:
        own = dict(book.find("players", {"id": merger.ids["players"][row["id"]]}))
        is_newer = includes(row["history"], own["history"]) and row["history"] != own["history"]
        is_taken = people.find_person(book, row["name"]) not in (None, own["id"])
        if is_taken and set(row["history"].split()) == set(own["history"].split()):
            merger.conflict("merge.kept-apart", theirs=row["name"], ours=own["name"])
        elif is_newer and row["key"] != own["key"]:
            renamed[own["id"]] = row, own
        else:
            merger.merge_row(table, row, row, own)
    # A name may be free once its holder has a new one too, as when two were swapped.
    while blocked := [
        person
        for person, (row, _) in renamed.items()
        if people.find_person(book, row["name"]) not in (None, *renamed)
    ]:
        for row, own in map(renamed.pop, blocked):
            merger.conflict("merge.name-taken", old=own["name"], new=row["name"])
    for person in renamed:
        book.update("players", {"id": person}, {"key": f" {person}"})  # no key starts with a space
    for person, (row, own) in renamed.items():
        book.update("players", {"id": person}, row | {"id": person})
        merger.tell("book.renamed", old=own["name"], new=row["name"])


def _by_name(merger: Merger, row: Row) -> int | None:
    return _unless_other(merger, people.find_person(merger.book, row["name"]))


def _by_former_name(merger: Merger, row: Row) -> int | None:
    """One of the two books has renamed somebody who was typed into both."""
    former = merger.other.all("SELECT key FROM former_names WHERE player = ?", row["id"])
    found = [
        merger.book.value("SELECT player FROM former_names WHERE key = ?", row["key"]),
        *(people.find_person(merger.book, key, also_former=True) for (key,) in former),
    ]
    return next(filter(None, (_unless_other(merger, own) for own in found)), None)


def _unless_other(merger: Merger, own: int | None) -> int | None:
    """Two people of the other book stay two, as a wrong merge could not be undone."""
    return None if own in merger.ids["players"].values() else own


def _share_history(merger: Merger, own: int, row: Row) -> None:
    """From now on the person is known by it, and no longer by a name."""
    known = merger.book.find("players", {"id": own})
    history = united(known["history"], row["history"])
    if known["key"] != row["key"]:
        merger.tell("merge.same-person", theirs=row["name"], ours=known["name"])
    merger.book.update("players", {"id": own}, {"history": history})
