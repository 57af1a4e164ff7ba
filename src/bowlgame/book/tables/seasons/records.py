"""Loading a season with its games from the lane, and keeping the two together as it changes."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import load_match
from bowlgame.book.tables.people import load_person, people_in_match, seat_people
from bowlgame.book.tables.results import stored_games
from bowlgame.book.tables.seasons.teams import team_names
from bowlgame.book.tables.seasons.versions import current_versions, find_season, keep_recap
from bowlgame.bowlexception import BowlBadOption
from bowlgame.engine.lanes import lanes_of
from bowlgame.league.doubts import changed_results
from bowlgame.league.fixture import Slot
from bowlgame.league.problems import new_problems, problems_of
from bowlgame.league.recap import Lineup, Recap
from bowlgame.league.record import LaneGame, LaneMatch, SeasonRecord
from bowlgame.league.season import Season
from bowlgame.league.successors import successors
from bowlgame.locale import Text
from bowlgame.match.stored import StoredMatch


def load_record(
    book: Book, number: int, weeks: Collection[int] | None = None, season: Season | None = None
) -> SeasonRecord:
    """Of all weeks, or of some. A `season` takes the place of its definition."""
    with book.reading():
        definition, *fixtures = current_versions(book, find_season(book, number).id, weeks)
        at_lanes = list(_lane_matches(book, number, weeks))
        games = [game for own, match in at_lanes for game in _lane_games(book, own, match)]
    recaps = [recap for version in fixtures if not (recap := version.recap()).is_empty()]
    matches = [own for own, _ in at_lanes]
    return SeasonRecord(season or definition.content.season(weeks), recaps, matches, games)


@contextmanager
def changing_season(
    book: Book, number: int, weeks: Collection[int] | None, notes: list[Text]
) -> Iterator[SeasonRecord]:
    """It gives these weeks as they are, and refuses a change that brings a problem into them."""
    before = load_record(book, number, weeks)
    with noting_results(book, number, book.changed_results):
        yield before
        after = settle(book, number, weeks, before, notes)
        if problems := new_problems(problems_of(before), problems_of(after)):
            raise BowlBadOption(problems[0].text)


@contextmanager
def noting_results(book: Book, number: int, changes: list[Text]) -> Iterator[None]:
    """It adds a line for each decided fixture whose points the block changes."""
    before = _played(book, number).play.outcomes
    yield
    if any(outcome.points for outcome in before):
        after = _played(book, number)
        changes += changed_results(after.season, before, after.play.outcomes)


def _played(book: Book, number: int) -> SeasonRecord:
    """Without the weeks that have nothing but their schedule, which may be long."""
    sql = (
        "SELECT week FROM season_versions WHERE season = ?1"
        " UNION SELECT week FROM fixture_matches WHERE season = ?1"
    )
    return load_record(book, number, [1, 2, *(week for (week,) in book.all(sql, number))])


def settle(
    book: Book, number: int, weeks: Collection[int] | None, before: SeasonRecord, notes: list[Text]
) -> SeasonRecord:
    """Gives lane games to whoever has taken their place since `before`, and returns the season."""
    after, told = load_record(book, number, weeks), len(notes)
    lineups = {(r.slot, each.team): each for r in after.typed for each in r.lineups}
    for recap in before.recaps if before.lane_matches else ():
        for typed, old in zip(recap.lineups, before.with_lane_scores(recap).lineups, strict=True):
            if (new := lineups.get((recap.slot, old.team))) and new != typed:
                notes += _hand_over(book, after, recap.slot, old, new)
    return after if len(notes) == told else load_record(book, number, weeks)


def _hand_over(
    book: Book, record: SeasonRecord, slot: Slot, old: Lineup, new: Lineup
) -> list[Text]:
    """A match that is still open has players who have no game yet."""
    matches = [m for m in record.lane_matches if m.slot == slot and new.team in m.teams]
    playing = {match.id: people_in_match(book, match.id) for match in matches}
    played = [load_person(book, each) for own in playing.values() for each in own]
    games = record.lane_games(slot, new.team)
    owners = dict.fromkeys(game.people[0] for game in games)
    carried_on = {person for game in games for person in game.people[1:]} - owners.keys()
    heirs = {
        gone: heir for gone, heir in successors(old, new, played).items() if gone not in carried_on
    }
    notes = [
        Text("league.lane-games-stay", name=person.short_name, week=slot.week)
        for person in owners
        if person not in heirs and new.place_of(person) is None
    ]
    for gone, heir in heirs.items():
        for match, people in playing.items():
            if gone.id in people and heir.id:
                seat_people(book, match, {people.index(gone.id): heir.id})
        notes.append(
            Text("league.handed-over", old=gone.short_name, new=heir.short_name, week=slot.week)
        )
    return notes


def _lane_matches(
    book: Book, season: int, weeks: Collection[int] | None
) -> Iterator[tuple[LaneMatch, StoredMatch]]:
    names = team_names(book, season)
    for number, week, round_, game, *teams in book.all(
        "SELECT match, week, round, game, home, guests FROM fixture_matches"
        " JOIN items ON id = match WHERE season = ? AND NOT void AND home NOT NULL"
        " AND (? OR week IN (SELECT value FROM json_each(?))) ORDER BY match",
        season,
        weeks is None,
        json.dumps(list(weeks or ())),
    ):
        match, own = load_match(book, number, with_log=False), [names[t] for t in teams if t]
        if match.is_over and len(match.names) > book.value(
            "SELECT count(*) FROM games WHERE item = ?", number
        ):
            match = load_match(book, number)  # only its log knows who has left or not finished
        about = (
            match.variant,
            match.date,
            match.is_over,
            tuple(map(match.names.__getitem__, _unfinished(match))),
        )
        yield LaneMatch(number, Slot(week, round_), game, (*own,), *about), match


def _unfinished(match: StoredMatch) -> list[int]:
    if not (match.log and match.is_broken_off):
        return []
    return [seat.members[0] for seat in match.log.position.seats if not seat.record.is_over]


def _lane_games(book: Book, own: LaneMatch, match: StoredMatch) -> Iterator[LaneGame]:
    people = [load_person(book, person) for person in people_in_match(book, match.id)]
    by_name, rules = {person.name: person for person in people}, match.variant.rules
    sides = {member: min(at, 1) for at, side in enumerate(match.results) for member in side.members}
    for game in stored_games(book, match.id):
        number = game.row.number
        if sides[number] < len(own.teams):
            who = dict.fromkeys([people[number], *(by_name[name] for name in game.throwers)])
            lanes = lanes_of(rules, game.played().moves) if rules.volle_shots else []
            yield LaneGame(
                own, number, own.teams[sides[number]], (*who,), game.row.total, (*lanes,)
            )
    for seat in match.log.position.seats if match.log and not match.is_broken_off else ():
        if seat.played and not seat.record.is_over and seat.side < len(own.teams):
            left, lanes = [people[m] for m in seat.members], lanes_of(rules, seat.record.moves)
            yield LaneGame(
                own, seat.members[0], own.teams[seat.side], (*left,), seat.score, (*lanes,), False
            )


def keep_fixtures(
    book: Book, season: int, before: SeasonRecord, recaps: list[Recap], notes: list[Text]
) -> list[Recap]:
    """Each takes the place of its teams' fixtures that week. Returns those that differ.

    A team that so loses its opponent keeps its scores, and stands alone.
    """
    homes = {(recap.slot, recap.teams[0]) for recap in recaps}
    named = {(r.slot, team) for r in recaps for team in r.teams if not r.is_empty()}
    for old in before.typed:
        left = [each for each in old.lineups if (old.slot, each.team) not in named]
        if len(left) == len(old.lineups):
            continue
        alone = [
            Recap(old.week, (each,), True, date=old.date, round=old.round)
            for each in left
            if each.has_scores()
        ]
        if (old.slot, old.teams[0]) not in homes and old.teams[:1] not in [r.teams for r in alone]:
            keep_recap(book, season, old.emptied())
        for recap in alone:
            keep_recap(book, season, recap)
            notes.append(Text("league.left-alone", name=recap.teams[0], week=old.week))
    return [recap for recap in recaps if keep_recap(book, season, recap)]
