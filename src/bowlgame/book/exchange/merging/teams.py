"""Finding each of the other book's teams in this one, whatever it is called by now."""

from bowlgame.book.exchange.merging.rows import Merger, Row
from bowlgame.book.storage.histories import includes
from bowlgame.book.storage.schema import Table
from bowlgame.book.tables.seasons.teams import find_team
from bowlgame.match.lineup import spellings_of
from bowlgame.text import name_key


def merge_teams(merger: Merger, table: Table) -> None:
    """A shared history is surer than a name, and a name is surer than a former one."""
    known, open_rows = table.rows(merger.book), list(merger.rows_of_other(table))
    pairs: list[tuple[Row, Row, Row]] = []
    for marks_of in (_words, _key, _all_keys):
        by_mark = {(own["season"], mark): own for own in known for mark in marks_of(own)}
        for theirs, row in list(open_rows):
            found = (by_mark.get((row["season"], mark)) for mark in marks_of(row))
            if own := next((each for each in found if each in known), None):
                known.remove(own)
                open_rows.remove((theirs, row))
                pairs.append((theirs, row, own))
    for theirs, row, own in pairs:
        namesake = merger.book.find("teams", {"season": row["season"], "key": row["key"]})
        if namesake and namesake["id"] != own["id"]:
            merger.ids["teams"][theirs["id"]] = own["id"]
            if not includes(own["history"], row["history"]):
                merger.conflict("merge.name-taken", old=own["name"], new=row["name"])
        else:
            same = {"former_keys": own["former_keys"]} if row["name"] == own["name"] else {}
            merger.merge_row(table, theirs, row | same, own)
    for theirs, row in open_rows:
        name = next(
            n for n in spellings_of(row["name"]) if not find_team(merger.book, row["season"], n)
        )
        merger.add(table, theirs, row | {"name": name, "key": name_key(name)}, tells=False)


def _words(team: Row) -> list[str]:
    return str(team["history"]).split()


def _key(team: Row) -> list[str]:
    return [team["key"]]


def _all_keys(team: Row) -> list[str]:
    return [team["key"], *team["former_keys"].splitlines()]
