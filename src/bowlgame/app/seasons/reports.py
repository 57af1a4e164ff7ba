"""One fixture as its match report and its TV show it."""

from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.seasons.links import Link
from bowlgame.book.tables.seasons.records import load_record
from bowlgame.book.tables.seasons.teams import team_names
from bowlgame.book.tables.seasons.versions import StoredSeason, find_season
from bowlgame.bowlexception import BowlNotFound
from bowlgame.league.fixture import Slot
from bowlgame.league.format import Format
from bowlgame.league.planned import recaps_in, roster_for
from bowlgame.league.recap import Recap
from bowlgame.locale import Text
from bowlgame.match.log import MatchLog


class Report(NamedTuple):
    stored: StoredSeason
    form: Format
    recap: Recap
    """With its scores from the lane, its date, and the season's name where it names no league."""
    numbers: dict[str, dict[str, str]]
    """By team, the pass numbers of its roster."""
    log: MatchLog | None
    """That of its latest match at the lane, unless scores were typed over it."""


def report_of(book: Book, number: int, slot: Slot, team: str | None = None) -> Report:
    """Of that team's fixture, or else of the first."""
    with book.reading():
        stored = find_season(book, number)
    record = load_record(book, number)
    recap = next((r for r in recaps_in(record, slot) if team in (None, *r.teams)), None)
    if recap is None:
        raise BowlNotFound(Text("web.not-found"))
    matches = [match for match in record.matches_of(recap) if len(match.teams) == 2]
    log = load_match(book, matches[-1].id).log if matches and not recap.has_scores() else None
    details = ({} if stored.is_single else {"league": stored.name}) | dict(recap.details)
    day = record.date_of(recap) or next((match.date for match in matches), None)
    numbers = {
        own: {
            member.name: member.number for member in roster_for(record, recap, own) if member.number
        }
        for own in recap.teams
    }
    whole = record.with_lane_scores(recap)._replace(date=day, details=tuple(details.items()))
    return Report(stored, record.format, whole, numbers, log)


def report_of_match(book: Book, link: Link) -> Report | None:
    with book.reading():
        team = team_names(book, link.season).get(link.home or 0)
    try:
        return report_of(book, link.season, Slot(link.week, link.round), team) if team else None
    except BowlNotFound:  # the match is void, and its fixture is gone
        return None
