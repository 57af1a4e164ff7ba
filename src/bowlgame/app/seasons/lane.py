"""A fixture's games at the lane: starting the next with its line-ups, and changes during one."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import load_match, start_match
from bowlgame.book.tables.people import find_person, load_person
from bowlgame.book.tables.seasons.links import Link, keep_link
from bowlgame.book.tables.seasons.records import load_record, noting_results
from bowlgame.book.tables.seasons.teams import team_id, team_names
from bowlgame.bowlexception import BowlMatchError
from bowlgame.league.averages import Bowlers
from bowlgame.league.fixture import Entry, Side
from bowlgame.league.format import Format
from bowlgame.league.recap import SAT_OUT, Lineup, Recap, RecapRow, games_of
from bowlgame.locale import Text
from bowlgame.match.events import Join
from bowlgame.match.lineup import for_points, make_lineup, read_lane, spellings_of
from bowlgame.match.log import MatchLog
from bowlgame.match.stored import StoredMatch
from bowlgame.model.person import Person
from bowlgame.rules.specified import TENPIN
from bowlgame.text import name_key


def start_fixture(book: Book, season: int, recap: Recap, bowlers: Bowlers, lane: str) -> int:
    """Returns the match, or the one that is running. The bowlers have that day's averages."""
    record = load_record(book, season, [recap.week])
    for match in record.matches_of(recap):
        if not match.is_over:
            return match.id
    form, recap = record.format, record.with_lane_scores(recap)
    game, playing = _next_game(form, recap)
    variant, due = form.game or TENPIN, [_due(form, lineup, game) for lineup in playing]
    names = {name_key(person.name) for own in due for person in own}
    teams, handicaps = {}, dict[str, int]()
    for side, own in zip((each.side(games_of(form)) for each in playing), due, strict=True):
        team = next(each for each in spellings_of(side.team) if name_key(each) not in names)
        teams[team] = [person.name for person in own]
        handicaps |= {p.name: _handicap(bowlers, side.team, p, row) for p, row in own.items()}
        handicaps[team] = _filled_in(bowlers, side, own, game)
    players, lineup = make_lineup(variant.rules, list(teams), teams, False, handicaps)
    if len(teams) == 2 and form.games == 1 and not any(handicaps[team] for team in teams):
        lineup = for_points(variant.rules, lineup, form.scoring)
    started = start_match(book, variant, players, lineup, read_lane(lane)).id
    home, guests, *_ = *(team_id(book, season, each.team) for each in playing), None
    keep_link(book, Link(started, season, recap.week, game, home, guests, recap.round))
    return started


def _next_game(form: Format, recap: Recap) -> tuple[int, list[Lineup]]:
    """With the teams that bowl it. One that forfeits it, or has only absentees, does not."""
    for game in range(form.games or 1):
        playing = [
            each
            for each in recap.lineups
            if not (each.forfeits or game in each.forfeited) and _due(form, each, game)
        ]
        # Where one side has its scores, the other's blank is a gap, unless its game was broken off.
        others = (each for each in recap.lineups if each not in playing)
        is_bowled = any(isinstance(row.mark(game), int) for each in others for row in each.rows)
        is_fresh = not any(isinstance(r.mark(game), int) for each in playing for r in each.rows)
        if playing and (is_fresh or not is_bowled):
            return game, playing
    raise BowlMatchError(Text("league.nothing-to-play"))


def _due(form: Format, lineup: Lineup, game: int) -> dict[Person, RecapRow]:
    """Those who have no score for that game yet and do not sit it out, as many as are lacking."""
    waiting, done = [], 0
    for row in lineup.rows:
        mark = row.total if row.mark(game) is None else row.mark(game)
        if row.kind == "bowler" and row.person and mark is None:
            waiting.append((row.person, row))
        elif row.name(lineup.team) and mark != SAT_OUT:
            done += 1
    return dict(waiting[: form.sheets and max(0, form.sheets - done)])


def _handicap(bowlers: Bowlers, team: str, person: Person, row: RecapRow) -> int:
    entry = Entry(person.short_name, "bowler", (), (), None, row.average, row.handicap, person)
    return bowlers.rate(team, entry).handicap


def _filled_in(bowlers: Bowlers, side: Side, due: dict[Person, RecapRow], game: int) -> int:
    """The scores of absentees and vacancies, which go into the team's handicap at the lane."""
    form = bowlers.format
    others = (bowlers.rate(side.team, entry) for entry in side.entries if entry.person not in due)
    given = [pins + each.handicap for each in others if (pins := each.scores[game]) is not None]
    empty = max(0, (form.players or 0) - len(due) - len(given))
    return sum(given) + empty * _vacancy(form)


def _vacancy(form: Format) -> int:
    return form.vacancy + form.handicap(form.vacancy)


def enter_in_fixture(book: Book, link: Link, enter: Callable[..., StoredMatch]) -> StoredMatch:
    """Only a finished game counts in its season, so only an entry in that can change a result."""
    is_over = load_match(book, link.match, with_log=False).is_over
    with noting_results(book, link.season, book.changed_results) if is_over else nullcontext():
        return enter(partial(_as_in_season, book, link))


def _as_in_season(book: Book, link: Link, log: MatchLog, join: Join) -> Join:
    """A newcomer carries on the game of a teammate who has left, or else brings their handicap."""
    position, teams = log.position, [link.home, link.guests]
    if join.seat is not None or position.side_of(join.player) is not None or join.side > 1:
        return join
    own = [(at, seat) for at, seat in enumerate(position.seats) if seat.side == join.side]
    for at, seat in own:
        if seat.played and not (position.present(seat) or seat.record.is_over):
            return replace(join, seat=at)
    record, name = load_record(book, link.season), log.names[join.player]
    team = team_names(book, link.season).get(teams[join.side] or 0, "")
    recap = next(
        (r for r in record.recaps if r.slot == (link.week, link.round) and team in r.teams), None
    )
    if not (recap and (form := record.format).percent):
        return join
    known = find_person(book, name)
    person = load_person(book, known) if known else Person.called(name)
    handicap = _handicap(record.play.bowlers_for(recap.fixture(form)), team, person, RecapRow())
    absent = [
        e
        for e in recap.lineups[recap.teams.index(team)].side(games_of(form)).entries
        if e.scores[link.game] is not None
    ]
    has_vacancy = sum(bool(position.present(seat)) for _, seat in own) + len(absent) < (
        form.players or 0
    )
    return replace(join, handicap=handicap - (_vacancy(form) if has_vacancy else 0))
