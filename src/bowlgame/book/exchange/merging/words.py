"""A row of any table in a few words, for the list of what a merge changes."""

import json
from collections.abc import Mapping
from typing import Any

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.items import date_of_match
from bowlgame.club.terms import price_label
from bowlgame.limits import MOST_STAGES
from bowlgame.locale import Text
from bowlgame.values.money import Money


def in_words(book: Book, table: str, row: Mapping[str, Any]) -> Text:
    """The row has this book's ids, but need not be stored."""
    words = _what(book, table, row)
    if table not in ("closed_years", "items") and any(
        row.get(c) for c in ("removed", "void", "cancelled")
    ):
        return Text("merge.taken-back", what=words)
    return words


def _what(book: Book, table: str, row: Mapping[str, Any]) -> Text:
    person = book.value("SELECT name FROM players WHERE id = ?", row.get("player"))
    date = row.get("date") or book.value(
        "SELECT date FROM evenings WHERE id = ?", row.get("evening")
    )
    what: list[object]
    match table:
        case "players":
            return Text("merge.person", name=row["name"])
        case "teams":
            return Text("merge.team", name=row["name"])
        case "items":
            return _item(book, row)
        case "house_rules":
            return Text("merge.house-game", name=row["name"])
        case "closed_years":
            return Text(
                "merge.open-year" if row["removed"] else "merge.closed-year", year=row["year"]
            )
        case "throw_offs":
            return Text("merge.throw-off", id=row["match"], counts=row["counts"])
        case "games":
            what = [
                Text("merge.game", id=f"{row['item']}.{row['number'] + 1}"),
                person,
                row["total"],
            ]
        case "game_notes":
            what = [Text("web.note"), row["text"]]
        case "prices":
            what = [price_label(row["name"]), Money(row["cents"])]
        case "settings":
            what = [Text(f"club.setting-{row['key']}"), row["value"]]
        case "memberships":
            what = [Text("club.joins" if row["is_member"] else "club.leaves", name=person)]
        case "attendance":
            what = [person, Text(f"club.is-{row['presence']}")]
        case "lines" if row["kind"] == "fine":
            what = [person, Text("merge.fine", times=row["times"], name=price_label(row["text"]))]
        case "lines":
            where = "league.league" if row["season"] else "club.bank" if row["in_bank"] else ""
            where = "tournament.tournament" if row["tournament"] else where
            kind = Text(f"club.kind-{row['kind']}")
            what = [where and Text(where), person, kind, row["text"], Money(row["cents"])]
        case "payers":
            what = [
                Text("bank.payer", name=row["key"].title()),
                person or Text(f"bank.is-{row['meaning']}"),
            ]
        case "tournaments":
            return Text("tournament.called", name=json.loads(row["definition"])["name"])
        case "entrants" | "entrant_members" | "entrant_scores" | "entrant_rounds":
            what = [*_of_entrant(book, row), person]
        case _:
            what = [table, person]
    day = date and Text("merge.day", date=date)
    return Text("merge.parts", parts=[part for part in (day, *what) if part not in (None, "")])


def _of_entrant(book: Book, row: Mapping[str, Any]) -> list[object]:
    entrant = book.find("entrants", {"id": row["entrant"]}) if "entrant" in row else row
    definition = json.loads(book.find("tournaments", {"id": entrant["tournament"]})["definition"])
    stages = [own["name"] for own in definition["stages"]][row.get("stage", MOST_STAGES) :]
    game = "game" in row and Text("league.game-number", game=row["game"] + 1)
    details = (row.get(key) for key in ("pins", "opponent", "roll_off", "average", "division"))
    return [definition["name"], entrant["key"].title(), *stages[:1], game or None, *details]


def _item(book: Book, row: Mapping[str, Any]) -> Text:
    date = date_of_match(book, row["id"])
    what = Text("merge.item-match" if date else "merge.item-import", id=row["id"], date=date)
    return Text("merge.is-void" if row["void"] else "merge.counts", what=what)
