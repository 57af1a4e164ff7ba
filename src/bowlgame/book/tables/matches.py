"""Matches in the book: starting one, entering, and loading it again."""

import json
from collections.abc import Callable
from typing import Any

from bowlgame.book.storage.schema import remove_unused
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.entries import EntryRow, replay, row_of
from bowlgame.book.tables.evenings import NO_FIXTURE, evening_id
from bowlgame.book.tables.house_games import keep_house_rules
from bowlgame.book.tables.items import LAST_ID, item_of_request, new_item
from bowlgame.book.tables.match_results import keep_results
from bowlgame.book.tables.people import require_apart
from bowlgame.book.tables.years import OF_THE_CLUB, begin_change
from bowlgame.bowlexception import BowlError, BowlNotFound, BowlStaleRevision
from bowlgame.locale import Text
from bowlgame.match.commands import read_command
from bowlgame.match.events import Join, Undo
from bowlgame.match.lineup import Lineup, Side
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import SideResult, results_of
from bowlgame.match.stored import FIRST_LANE, StoredMatch
from bowlgame.match.throw_off import after_throw_off, ties_of
from bowlgame.rules.stored import OTHER_GAME, stored_options, stored_variant
from bowlgame.rules.variant import Variant
from bowlgame.values.clock import timestamp, tonight

_MOST_LOGS_KEPT = 200


def start_match(
    book: Book,
    variant: Variant,
    names: list[str],
    lineup: Lineup,
    lane: str = FIRST_LANE,
    request_id: str | None = None,
    date: str | None = None,
) -> StoredMatch:
    date = date or tonight()
    with book.writing():
        if earlier := item_of_request(book, request_id):
            return load_match(book, earlier)
        sides = [side._asdict() for side in lineup.sides]
        setup = json.dumps(lineup._asdict() | {"sides": sides})
        match = new_match(book, variant, date, request_id, lane=lane, lineup=setup)
        keep_results(book, match, date, MatchLog(variant, lineup, names))
        return load_match(book, match)


def new_match(
    book: Book, variant: Variant, date: str, request_id: str | None, **more: object
) -> int:
    is_house_game = variant.house_name and variant.id != OTHER_GAME.id
    row = {
        "evening": evening_id(book, date),
        "id": new_item(book, request_id),
        "game": variant.id,
        "options": stored_options(variant),
        "house_name": keep_house_rules(book, variant) if is_house_game else variant.house_name,
        "description": variant.house_text,
        "rules_version": variant.rules.version,
        "revision": 0,
        "over": False,
    }
    return book.insert("matches", row | more)


def discard_if_empty(book: Book, match_id: int) -> bool:
    """Takes back the start of a match that has no entry, with all that only it had brought."""
    with book.writing():
        evening = book.value("SELECT evening FROM matches WHERE id = ? AND NOT revision", match_id)
        if evening is None:
            return False
        players = book.all("SELECT player FROM match_players WHERE match = ?", match_id)
        for table, column in (("match_players", "match"), ("sides", "match"), ("matches", "id")):
            book.run(f"DELETE FROM {table} WHERE {column} = ?", match_id)
        remove_unused(book, "items", match_id)
        for (player,) in players:
            remove_unused(book, "players", player)
        dated = (
            "SELECT 1 FROM prices WHERE date = ?1"
            f" UNION ALL SELECT 1 FROM lines WHERE date = ?1 AND {OF_THE_CLUB}"
        )
        begin_change(book, date := book.value("SELECT date FROM evenings WHERE id = ?", evening))
        if not book.one(dated, date):
            remove_unused(book, "evenings", evening)
        return True


def enter(
    book: Book,
    match_id: int,
    entry: object,
    revision: int | None,
    request_id: str | None = None,
    seat: int | None = None,
    on_join: Callable[[MatchLog, Join], Join] | None = None,
) -> StoredMatch:
    """Makes an entry on the match as it was at `revision`. It is on the disk on return."""
    with book.writing():
        match = load_match(book, match_id)
        sql = "SELECT 1 FROM entries WHERE match = ? AND request_id = ?"
        if book.one(sql, match_id, request_id):
            return match
        oldest = match.revision if seat is None else seat_revision(book, match, seat)
        if revision is not None and not oldest <= revision <= match.revision:
            raise BowlStaleRevision(Text("book.stale"))
        begin_change(book, match.date)
        log = match.require_log()
        event = read_command(log, entry, seat)
        event = on_join(log, event) if on_join and isinstance(event, Join) else event
        what = row_of(log, event)._asdict()
        log.add(event)
        place = {"match": match_id, "revision": match.revision + 1, "at": timestamp()}
        book.insert("entries", place | what | {"request_id": request_id})
        book.run("UPDATE matches SET revision = revision + 1 WHERE id = ?", match_id)
        keep_results(book, match_id, match.date, log)
        if isinstance(event, Undo):  # it may bring a join back
            require_apart(book, match_id)
        book.logs[match_id] = match.revision + 1, log
        return load_match(book, match_id)


def show_chances(book: Book, match_id: int, is_on: bool) -> None:
    book.update("matches", {"id": load_match(book, match_id).id}, {"shows_chances": is_on})


def seat_revision(book: Book, match: StoredMatch, seat: int) -> int:
    """The last that concerns this seat. Side by side, the other seats' shots do not."""
    if not (match.log and match.log.position.is_side_by_side):
        return match.revision
    sql = (
        "SELECT revision FROM entries WHERE match = ?"
        " AND (kind = 'join' OR seat IS NULL OR seat = ?) ORDER BY revision DESC"
    )
    return book.value(sql, match.id, min(abs(seat), LAST_ID)) or 0


def load_match(book: Book, match_id: int, with_log: bool = True) -> StoredMatch:
    with book.reading():
        row = 0 < match_id <= LAST_ID and book.one(
            "SELECT matches.*, date, created, void FROM matches JOIN items USING (id)"
            " JOIN evenings ON evenings.id = evening WHERE matches.id = ?",
            match_id,
        )
        if not row:
            raise BowlNotFound(Text("book.no-match", id=match_id))
        players = book.all(
            "SELECT name, number, side FROM match_players JOIN players ON id = player"
            " WHERE match = ? ORDER BY number",
            match_id,
        )
        results = [
            SideResult(
                side["team"],
                tuple(player["number"] for player in players if player["side"] == side["number"]),
                side["score"],
                side["handicap"],
                side["place"],
                bool(side["has_left"]),
            )
            for side in book.all("SELECT * FROM sides WHERE match = ? ORDER BY number", match_id)
        ]
        variant = stored_variant(
            row["game"], row["options"], row["house_name"], row["rules_version"]
        )._replace(house_text=row["description"])
        names = [player["name"] for player in players]
        log = _log(book, row, variant, names, results) if with_log and not row["typed"] else None
        sql = "SELECT side, counts FROM throw_offs WHERE match = ? AND NOT removed"
        thrown = book.all(sql, match_id) if row["over"] else []
    rounds, places = {s: list(map(int, c.split())) for s, c in thrown}, [r.place for r in results]
    ties = ties_of(results) if row["over"] and not row["broken_off"] else []
    settled = after_throw_off(places, rounds)
    results = [result._replace(place=p) for result, p in zip(results, settled, strict=True)]
    state = row["revision"], bool(row["over"]), bool(row["broken_off"]), bool(row["void"])
    return StoredMatch(
        match_id, row["date"], row["created"], row["lane"], variant, *state, names, results, log
    )._replace(
        typed=row["typed"],
        throw_off=rounds,
        ties=[] if row["typed"] == "losers" else ties,
        shows_chances=bool(row["shows_chances"]),
    )


def load_summaries(book: Book, ids: list[int]) -> list[StoredMatch]:
    """The stored standings alone, without replaying any log."""
    return [load_match(book, match_id, with_log=False) for match_id in ids]


def find_matches(
    book: Book,
    most: int,
    before: int = LAST_ID,
    lane: str | None = None,
    only_open: bool = False,
    no_fixtures: bool = False,
) -> list[int]:
    """The newest first, without the void ones."""
    wanted = {"NOT over": only_open, "lane = ?": lane is not None, NO_FIXTURE: no_fixtures}
    conditions = "".join(f" AND {own}" for own, is_wanted in wanted.items() if is_wanted)
    rows = book.all(
        f"SELECT id FROM matches JOIN items USING (id) WHERE id < ? AND NOT void{conditions}"
        " ORDER BY matches.id DESC LIMIT ?",
        before,
        *([lane] if lane is not None else []),
        most,
    )
    return [row["id"] for row in rows]


def match_on(book: Book, lane: str) -> int | None:
    """The newest; once that is over, an open one that has had an entry since."""
    newest = next(iter(find_matches(book, 1, lane=lane)), None)
    resumed = book.value(
        "SELECT id FROM matches JOIN items USING (id) CROSS JOIN entries USING (revision)"
        " WHERE lane = ?2 AND NOT over AND NOT void AND match = id"
        " AND at >= (SELECT max(at) FROM entries WHERE match = ?1)"
        " AND (SELECT over FROM matches WHERE id = ?1) ORDER BY at DESC",
        newest,
        lane,
    )
    return resumed or newest


def lanes_in_use(book: Book) -> list[str]:
    return [
        row["lane"]
        for row in book.all(
            "SELECT DISTINCT lane FROM matches WHERE lane > '' ORDER BY lane + 0, lane"
        )
    ]


def _log(
    book: Book, row: Any, variant: Variant, names: list[str], results: list[SideResult]
) -> MatchLog | None:
    revision, log = book.logs.get(row["id"], (None, None))
    if log and revision == row["revision"] > 0:  # the number of an empty match may be given again
        log.names = list(names)
        return log
    events = book.all(
        "SELECT kind, thrower, seat, turn, text FROM entries WHERE match = ? ORDER BY revision",
        row["id"],
    )
    try:
        setup = json.loads(row["lineup"])
        sides = (Side(tuple(s["members"]), s["team"], s["handicap"]) for s in setup["sides"])
        handicaps = tuple(map(int, setup["handicaps"]))
        lineup = Lineup(**setup | {"sides": tuple(sides), "handicaps": handicaps})
        log = MatchLog(variant, lineup, list(names))
        replay(log, (EntryRow(*event) for event in events))
        replayed = [r._replace(members=tuple(sorted(r.members))) for r in results_of(log.position)]
        is_same = replayed == results and log.position.is_over == row["over"]
    except (BowlError, LookupError, TypeError, ValueError, StopIteration, RecursionError):
        return None  # The stored standings hold, whatever became of the log or the rules.
    if not is_same or len(events) != row["revision"]:
        return None
    if len(book.logs) >= _MOST_LOGS_KEPT:
        book.logs.clear()
    book.logs[row["id"]] = row["revision"], log
    return log
