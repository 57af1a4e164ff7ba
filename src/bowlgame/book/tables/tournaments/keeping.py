"""Storing what has changed in a tournament, and telling whom that affects."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from bowlgame.book.storage.histories import keep, remove, revise
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.people import person_id
from bowlgame.book.tables.tournaments.loading import Cell, Tournament, load_tournament
from bowlgame.tournament.changes import consequences
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.event import Event
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import Entrant, Record, Score, Spot


def new_tournament(book: Book, event: Event) -> int:
    uid = {"uid": str(uuid.uuid4())}
    keep(book, "tournaments", uid, {"definition": json.dumps(event.as_definition())})
    return int(book.find("tournaments", uid)["id"])


@contextmanager
def changing_tournament(book: Book, number: int) -> Iterator[tuple[Tournament, Play, Draft]]:
    """It gives the tournament as it is, and stores the draft."""
    stored = load_tournament(book, number)
    before, draft = Play(stored.record), Draft(stored.record)
    yield stored, before, draft
    keep_record(book, stored, record := draft.record())
    book.changed_results += consequences(before, Play(record))


@contextmanager
def noting_consequences(book: Book, number: int) -> Iterator[None]:
    """For a change at the lane."""
    before = Play(load_tournament(book, number).record)
    yield
    book.changed_results += consequences(before, Play(load_tournament(book, number).record))


def keep_record(book: Book, stored: Tournament, new: Record) -> None:
    old, definition = stored.record, json.dumps(new.event.as_definition())
    revise(book, "tournaments", {"id": stored.id}, {"definition": definition})
    for key in old.entrants.keys() - new.entrants.keys():
        remove(book, "entrants", {"tournament": stored.id, "key": key})
    for entrant in (each for key, each in new.entrants.items() if old.entrants.get(key) != each):
        _keep_entrant(book, stored.id, entrant)
    ids = dict(map(tuple, book.all("SELECT key, id FROM entrants WHERE tournament = ?", stored.id)))
    for spot in sorted(old.sheets.keys() | new.sheets.keys()):
        was, now = old.sheets.get(spot, {}), new.sheets.get(spot, {})
        for at in (at for at in sorted(was.keys() | now.keys()) if was.get(at) != now.get(at)):
            _keep_score(book, stored, ids[spot.entrant], (spot, *at), was.get(at), now.get(at))
    for spot in sorted({*old.opponents, *new.opponents, *old.roll_offs, *new.roll_offs}):
        if _round(old, spot) != _round(new, spot):
            revise(book, "entrant_rounds", _identity(ids[spot.entrant], spot), _round(new, spot))


def follow_lane(book: Book, stored: Tournament, cell: Cell) -> None:
    """A cell that was blanked takes the lane's score again."""
    spot, game, member = cell
    entrant = book.find("entrants", {"tournament": stored.id, "key": spot.entrant})["id"]
    remove(book, "entrant_scores", _identity(entrant, spot) | {"game": game, "member": member})


def _identity(entrant: int, spot: Spot) -> dict[str, int]:
    return {"entrant": entrant, "stage": spot.stage, "round": spot.round}


def _round(record: Record, spot: Spot) -> dict[str, str]:
    counts = " ".join(map(str, record.roll_offs.get(spot, ())))
    return {"opponent": record.opponents.get(spot, ""), "roll_off": counts}


def _keep_entrant(book: Book, tournament: int, entrant: Entrant) -> None:
    identity = {"tournament": tournament, "key": entrant.key}
    values = {key: value for key, value in entrant._asdict().items() if key != "members"}
    keep(book, "entrants", identity, values | {"seats": " ".join(map(str, entrant.seats))})
    row = book.find("entrants", identity)["id"]
    book.run(
        "DELETE FROM entrant_members WHERE entrant = ? AND number >= ?", row, len(entrant.members)
    )
    for number, (person, average) in enumerate(entrant.members):
        who = {
            "player": person.id or person_id(book, person.name),
            "average": average and str(average),
        }
        revise(book, "entrant_members", {"entrant": row, "number": number}, who)


def _keep_score(
    book: Book, stored: Tournament, entrant: int, cell: Cell, was: Score | None, now: Score | None
) -> None:
    spot, game, member = cell
    earlier = [*stored.earlier.get(cell, ()), *([was.pins] if was else [])]
    at_lane = stored.at_lane[cell].score if cell in stored.at_lane else None
    values = now._asdict() if now else dict.fromkeys(Score._fields)
    values["earlier"] = " ".join(str(n) for n in dict.fromkeys(earlier) if not now or n != now.pins)
    identity = _identity(entrant, spot) | {"game": game, "member": member}
    revise(book, "entrant_scores", identity, values | {"removed": now == at_lane})
