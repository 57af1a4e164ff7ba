"""A made-up club and league, so that a newcomer sees full pages at once."""

import random
from dataclasses import replace
from datetime import date, timedelta

from bowlgame.app.cash import AddMoney, GiveFine
from bowlgame.app.event_files import EventFiles
from bowlgame.app.reports import settling
from bowlgame.app.seasons.importing import ImportSeason
from bowlgame.app.terms import Join, SetPrice, SetSettings
from bowlgame.app.tournaments.reports import standing_of
from bowlgame.app.tournaments.setup import ImportResults, NewTournament
from bowlgame.app.typed_results import AddResults
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import enter, show_chances, start_match
from bowlgame.club.terms import read_price
from bowlgame.engine.record import Record
from bowlgame.files.tournament.form import from_template
from bowlgame.league.fixture import Entry, Fixture, Side
from bowlgame.league.season import read_season
from bowlgame.locale import say
from bowlgame.match.lineup import make_lineup
from bowlgame.match.stored import StoredMatch
from bowlgame.odds.skill import Model, lane_of
from bowlgame.rules.base import Action
from bowlgame.rules.choose import find_game
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import Variant
from bowlgame.tournament.entering import ScoreRow
from bowlgame.tournament.record import Score
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money

_NAMES = "Anna Bernd Cleo Dirk Eva Falk Greta Hans Ida Jörg Kim Lutz Mia Nils Olga Paul Rosa Sven"
_MEMBERS = _NAMES.split()[:8]
_EVENINGS, _WEEKS_PLAYED = 12, 6


def fill_with_demo(book: Book, lang: str) -> None:
    rng, today = random.Random(1), date.fromisoformat(tonight())
    days = [today - timedelta(weeks=2 * ago) for ago in reversed(range(_EVENINGS))]
    name, bell, lane, season = say("serve.demo-words", lang).split("|")
    with book.writing():
        Join(days[0], _MEMBERS).run(book)
        SetSettings(days[0], {"name": name, "absentees": "average", "round": "10"}).run(book)
        for price in (("dues", "5"), ("pudel", "0.10"), ("last", "0.50"), (bell, "0.20")):
            SetPrice(days[0], read_price(*price)).run(book)
        AddMoney(days[0], "opening", Money(12000)).run(book)
        for day in days:
            _evening(book, day, rng, bell, lane)
        _league(book, season, today, rng)
        _tournament(book, lang, rng)
        show_chances(book, _running_match(book, rng).id, True)


def _thrown(variant: Variant, name: str, record: Record, rng: random.Random) -> Action:
    lane = lane_of(variant.rules)
    model = Model(lane, lane.usual_ability + 0.25 - 0.06 * _MEMBERS.index(name))
    chances = model.next_shot(variant.rules, record.state)
    return rng.choices(list(chances), list(chances.values()))[0]


def _evening(book: Book, day: date, rng: random.Random, bell: str, lane: str) -> None:
    here = rng.sample(_MEMBERS, 7)
    for variant in (find_game("volle"), find_game("abraeumen"), TENPIN):
        records = {name: Record(variant.rules) for name in here}
        for name, record in records.items():
            while not record.is_over:
                record.apply(_thrown(variant, name, record, rng))
        AddResults(day, variant, [(n, " ".join(r.entries())) for n, r in records.items()]).run(book)
    GiveFine(day, here[0], bell).run(book)
    AddMoney(day, "expense", Money(2800), text=lane).run(book)
    for account in settling(book, str(day)).accounts if str(day) != tonight() else ():
        if account.name in here and account.due.cents > 0:
            AddMoney(day, "payment", account.due, account.name).run(book)


def _league(book: Book, name: str, today: date, rng: random.Random) -> None:
    names, teams = _NAMES.split(), ("Alpha", "Bravo", "Delta", "Echo", "Lima", "Tango")
    rosters = {team: names[3 * at : 3 * at + 3] for at, team in enumerate(teams)}
    definition = {"name": name, "format": "four-point", "teams": rosters, "weeks": 10}
    definition["start"] = today - timedelta(weeks=_WEEKS_PLAYED)

    def side(team: str) -> Side:
        scores = (tuple(int(rng.triangular(90, 240, 150)) for _ in range(3)) for _ in rosters[team])
        return Side(
            team, [Entry(n, "bowler", own) for n, own in zip(rosters[team], scores, strict=True)]
        )

    season = read_season(definition)
    weeks = list(season.schedule.items())[:_WEEKS_PLAYED]
    fixtures = [Fixture(week, [*map(side, pair)]) for week, pairs in weeks for pair in pairs or ()]
    ImportSeason(season, fixtures, definition).run(book)


def _tournament(book: Book, lang: str, rng: random.Random) -> None:
    """Its qualifying is over, and its knockout has begun."""
    event = replace(from_template("knockout", tonight(), lang), fee=Money(2000), lanes=(1, 8))

    def row(name: str, stage: str, games: int) -> ScoreRow:
        scores = {game: Score(int(rng.triangular(110, 260, 170))) for game in range(games)}
        return ScoreRow(("", None, 0), name, stage=stage, scores=scores)

    number, files = NewTournament(event).run(book), EventFiles(lambda note: None)
    ImportResults(number, {}, [row(name, "1", 4) for name in _NAMES.split()], files).run(book)
    play = standing_of(book, number).play
    first = [row(play.record.name(spot.entrant), "2", 1) for spot in play.outcomes[-1].due[:5]]
    ImportResults(number, {}, first, files).run(book)


def _running_match(book: Book, rng: random.Random) -> StoredMatch:
    match = start_match(book, TENPIN, *make_lineup(TENPIN.rules, _MEMBERS[:4], None, False, None))
    for _ in range(45):
        log = match.require_log()
        record = log.position.seats[log.position.next_seat() or 0].record.copy()
        entry = record.entry_of(record.apply(_thrown(TENPIN, log.next_name() or "", record, rng)))
        match = enter(book, match.id, entry, match.revision)
    return match
