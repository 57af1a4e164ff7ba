"""Starting a fixture's next game at the lane, with its line-ups and handicaps."""

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import start_match
from bowlgame.book.tables.seasons.links import Link, keep_link
from bowlgame.book.tables.seasons.records import load_record
from bowlgame.book.tables.seasons.teams import team_id
from bowlgame.bowlexception import BowlMatchError
from bowlgame.league.averages import Bowlers
from bowlgame.league.fixture import Entry, Side
from bowlgame.league.format import Format
from bowlgame.league.recap import SAT_OUT, Lineup, Recap, RecapRow
from bowlgame.league.standings import Standings
from bowlgame.locale import Text
from bowlgame.match.lineup import for_points, make_lineup, read_lane, spellings_of
from bowlgame.model.person import Person
from bowlgame.rules.specified import TENPIN
from bowlgame.text import name_key


def start_fixture(book: Book, season: int, recap: Recap, before: Standings, lane: str) -> int:
    """Returns the match, or the one that is running. `before` has the averages."""
    record = load_record(book, season, [recap.week])
    for match in record.matches_of(recap):
        if not match.is_over:
            return match.id
    form, recap = record.format, record.with_lane_scores(recap)
    games, variant = range(form.games or 1), form.game or TENPIN
    game = next((n for n in games if all(_due(form, each, n) for each in recap.lineups)), None)
    if game is None:
        raise BowlMatchError(Text("league.nothing-to-play"))
    due = [_due(form, lineup, game) for lineup in recap.lineups]
    names = {name_key(person.name) for own in due for person in own}
    teams, handicaps = {}, dict[str, int]()
    for side, own in zip(recap.fixture(form).sides, due, strict=True):
        team = next(each for each in spellings_of(side.team) if name_key(each) not in names)
        teams[team] = [person.name for person in own]
        handicaps |= {
            p.name: _handicap(before.bowlers, side.team, p, row) for p, row in own.items()
        }
        handicaps[team] = _filled_in(before.bowlers, side, own, game)
    players, lineup = make_lineup(variant.rules, list(teams), teams, False, handicaps)
    if len(teams) == 2 and len(games) == 1 and not any(handicaps[team] for team in teams):
        lineup = for_points(variant.rules, lineup, form.scoring)
    started = start_match(book, variant, players, lineup, read_lane(lane)).id
    home, guests, *_ = *(team_id(book, season, team) for team in recap.teams), None
    keep_link(book, Link(started, season, recap.week, game, home, guests))
    return started


def _due(form: Format, lineup: Lineup, game: int) -> dict[Person, RecapRow]:
    """Those who have no score for that game yet and do not sit it out, as many as are lacking."""
    waiting, done = [], 0
    for row in lineup.rows:
        mark = row.total if row.mark(game) is None else row.mark(game)
        if row.kind == "bowler" and row.person and mark is None:
            waiting.append((row.person, row))
        elif row.name(lineup.team) and mark != SAT_OUT:
            done += 1
    return dict(waiting[: form.players and max(0, form.players - done)])


def _handicap(bowlers: Bowlers, team: str, person: Person, row: RecapRow) -> int:
    if row.handicap is not None:
        return row.handicap
    bowler = bowlers.find(team, Entry(person.short_name, "bowler", (), person=person))
    average = row.average or bowler.average(bowlers.format)
    return 0 if average is None else bowlers.format.handicap(average)


def _filled_in(bowlers: Bowlers, side: Side, due: dict[Person, RecapRow], game: int) -> int:
    """The scores of absentees and vacancies, which go into the team's handicap at the lane."""
    form = bowlers.format
    others = (bowlers.rate(side.team, entry) for entry in side.entries if entry.person not in due)
    given = [pins + each.handicap for each in others if (pins := each.scores[game]) is not None]
    empty = max(0, (form.players or 0) - len(due) - len(given))
    return sum(given) + empty * (form.vacancy + form.handicap(form.vacancy))
