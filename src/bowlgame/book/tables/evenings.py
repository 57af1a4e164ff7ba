"""Evenings in the book: who played, came and was fined."""

from collections import defaultdict
from itertools import groupby

from bowlgame.book.storage.histories import keep, remove
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.terms import load_timeline
from bowlgame.book.tables.years import begin_change
from bowlgame.club.evening import Contest, Entrant, Evening, EveningRecord, Fine, settle
from bowlgame.club.terms import Timeline
from bowlgame.match.tallies import TALLIES
from bowlgame.match.throw_off import after_throw_off
from bowlgame.values.clock import tonight

MATCHES_OF_EVENTS = (
    "(SELECT match FROM fixture_matches UNION ALL SELECT match FROM tournament_matches)"
)
NO_FIXTURE = f"matches.id NOT IN {MATCHES_OF_EVENTS}"
"""A league's or a tournament's match is none of the club's, and costs no dues."""
_COUNTED = [tally for tally in TALLIES if tally != "stayed"]
_MATCHES = "evenings CROSS JOIN matches ON evening = evenings.id"
"""CROSS fixes the order, or SQLite would go through all matches to spare itself a sort."""

_SPAN = "date BETWEEN ? AND ?"


def latest_evening(book: Book) -> str:
    return book.value("SELECT max(date) FROM evenings") or tonight()


def evening_after(book: Book, date: str) -> str | None:
    later: str | None = book.value("SELECT min(date) FROM evenings WHERE date > ?", date)
    return later


def evening_id(book: Book, date: str) -> int:
    """Of an evening that is about to change."""
    begin_change(book, date)
    found: int | None = book.value("SELECT id FROM evenings WHERE date = ?", date)
    return found or book.insert("evenings", {"date": date})


def set_mark(book: Book, date: str, person: int, presence: str | None) -> None:
    """None takes the mark away, which makes no evening of an empty day."""
    if presence:
        identity = {"evening": evening_id(book, date), "player": person}
        keep(book, "attendance", identity, {"presence": presence})
    elif book.find("evenings", {"date": date}):
        remove(book, "attendance", {"evening": evening_id(book, date), "player": person})


def load_evening(book: Book, date: str) -> Evening:
    with book.reading():
        return settle(date, load_timeline(book).on(date), record_of(book, date))


def record_of(book: Book, date: str) -> EveningRecord:
    return _records(book, date, date)[date]


def load_evenings(book: Book, timeline: Timeline, first: str, last: str) -> list[Evening]:
    records = sorted(_records(book, first, last).items())
    return [settle(date, timeline.on(date), each) for date, each in records]


def _records(book: Book, first: str, last: str) -> defaultdict[str, EveningRecord]:
    records: defaultdict[str, EveningRecord] = defaultdict(lambda: EveningRecord([], [], {}))
    rounds: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    sql = f"SELECT match, side, counts FROM {_MATCHES} JOIN throw_offs ON match = matches.id"
    for match, side, counts in book.all(f"{sql} WHERE {_SPAN} AND NOT removed", first, last):
        rounds[match][side] = list(map(int, counts.split()))
    rows = book.all(
        f"SELECT date, p.match, over, typed, name, side, place, stayed, {', '.join(_COUNTED)}"
        f" FROM {_MATCHES} JOIN items ON items.id = matches.id"
        " CROSS JOIN match_players p ON p.match = matches.id JOIN players ON players.id = player"
        " JOIN sides ON sides.match = p.match AND sides.number = side"
        f" WHERE {_SPAN} AND NOT void AND {NO_FIXTURE}"
        " ORDER BY p.match, p.number",
        first,
        last,
    )
    for (date, match, is_over, typed), group in groupby(rows, lambda row: row[:4]):
        entrants = [
            Entrant(name, side, place, stayed, dict(zip(_COUNTED, counts, strict=True)))
            for name, side, place, stayed, *counts in (row[4:] for row in group)
        ]
        if is_over and match in rounds:
            scored = sorted({(entrant.side, entrant.place) for entrant in entrants})
            places = after_throw_off([place for _, place in scored], rounds[match])
            entrants = [entrant._replace(place=places[entrant.side]) for entrant in entrants]
        records[date].contests.append(Contest(match, bool(is_over), typed == "losers", entrants))
    for date, *fine in book.all(
        "SELECT date, name, text, times, in_absence FROM lines JOIN players ON players.id = player"
        f" WHERE {_SPAN} AND kind = 'fine' AND NOT cancelled ORDER BY lines.id",
        first,
        last,
    ):
        records[date].fines.append(Fine(*fine))
    for date, name, presence in book.all(
        "SELECT date, name, presence FROM evenings JOIN attendance ON evening = evenings.id"
        f" JOIN players ON players.id = player WHERE {_SPAN} AND NOT removed ORDER BY key",
        first,
        last,
    ):
        records[date].marks[name] = presence
    return records
