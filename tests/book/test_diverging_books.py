"""Seeded random histories of two books that began as one, merged again and again."""

import json
import random
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest

from bowlgame.app import cash, corrections, evenings, reports, terms
from bowlgame.app.backups import write_json_export
from bowlgame.app.commands import perform
from bowlgame.app.matches import Enter, load_match
from bowlgame.app.people import Rename
from bowlgame.app.seasons.renaming import RenameInSeason
from bowlgame.app.seasons.setup import ChangeSeason, NewSeason, PutBack
from bowlgame.app.seasons.tables import season_table
from bowlgame.app.seasons.weeks import FixtureEdit, SaveWeek, week_of
from bowlgame.app.statistics import all_results
from bowlgame.app.typed_results import AddResults
from bowlgame.book.exchange.json_import import read_export
from bowlgame.book.exchange.merging.books import merge_books
from bowlgame.book.exchange.outcome import Outcome
from bowlgame.book.storage.file import copy_of
from bowlgame.book.storage.migrate import memory_book
from bowlgame.book.tables.ledger import cache_sums
from bowlgame.bowlexception import BowlClosedYear, BowlError
from bowlgame.club.terms import read_price
from bowlgame.files.league.team_form import pasted_teams
from bowlgame.league.fixture import Slot
from bowlgame.rules.choose import find_game
from bowlgame.values.money import Money

SEEDS = 10
NAMES = ["Ann", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]
TEAMS = ["Reds", "Blues", "Greens", "Golds", "Rubies", "Limes"]
DAYS = [date(year, month, 7) for year in (2024, 2025) for month in (2, 5, 8)]
ROSTERS = "Reds\nAnn\nBen\n\nBlues\nCy\nDi\n\nGreens\nEve\nAnn\n\nGolds\nFay\nGus"
SEASON = {
    "name": "Winter",
    "format": "four-point",
    "game": 'tenpin {"frames":1,"pins":10}',
    "games": "2",
    "weeks": "3",
}


def column(book, sql):
    return [value for (value,) in book.all(sql)]


def club_command(book, rng):
    day, known = rng.choice(DAYS), column(book, "SELECT name FROM players")
    name, amount = rng.choice(known), Money(rng.choice([100, 500, rng.randint(1, 5000)]))
    price = rng.choice(["dues", "last", "guest", "monthly", "Bell", "unexcused"])
    setting = rng.choice([{"round": "50"}, {"absentees": "average"}, {"losers": "half"}])
    totals = [(each, str(rng.randint(0, 9))) for each in rng.sample(known, 3)]
    return rng.choice(
        [
            terms.Join(day, [rng.choice(NAMES)]),
            terms.Leave(day, [name]),
            terms.SetPrice(day, read_price(price, str(rng.randint(0, 6)))),
            terms.SetSettings(day, setting),
            terms.ForgetChange(day, "prices", price),
            evenings.MarkAttendance(day, {name: rng.choice(["present", "unexcused", None])}),
            AddResults(day, find_game("volle"), totals),
            corrections.VoidItem(rng.randint(1, 6), rng.random() < 0.6),
            cash.GiveFine(day, name, "Bell"),
            cash.AddMoney(day, "payment", amount, name),
            cash.AddMoney(day, "debt", amount, name),
            cash.AddMoney(DAYS[0], "opening", amount),
            cash.CancelLine(rng.randint(1, 6), rng.random() < 0.6),
            cash.CloseYear(2024, rng.random() < 0.2),
            Rename(name, rng.choice(NAMES)),
        ]
    )


def league_command(book, rng):
    week = rng.randint(1, 3)
    teams = rng.choice(week_of(book, 1, Slot(week), []).fixtures)[0].teams
    keys = [f"{side}-{row}" for side in range(len(teams)) for row in (0, 1)]
    cells = {f"{key}-{rng.randint(0, 1)}": rng.choice([*"059b-", ""]) for key in keys}
    retyped = {f"{rng.choice(keys)}-name": rng.choice(NAMES)}
    commands = [
        SaveWeek(1, Slot(week), [FixtureEdit(teams, cells, {})], []),
        SaveWeek(1, Slot(week), [FixtureEdit(teams, retyped, {})], []),
        SaveWeek(1, Slot(week), [FixtureEdit(teams, {}, {})], [], teams[0]),
        RenameInSeason(1, rng.choice(TEAMS), rng.choice(TEAMS)),
        RenameInSeason(1, rng.choice(NAMES), rng.choice(NAMES), rng.choice(["", *teams])),
        ChangeSeason(1, {"games": str(rng.randint(1, 3))}, {}),
        PutBack(1, rng.choice(column(book, "SELECT id FROM season_versions"))),
    ]
    return rng.choice(commands + commands[:3])


def live(book, rng, steps):
    for _ in range(steps):
        with suppress(BowlError):
            perform(book, rng.choice([club_command, club_command, league_command])(book, rng))
        for match in column(book, "SELECT id FROM matches WHERE NOT over"):
            with suppress(BowlError):
                for _ in range(rng.choice([0, 0, 3, 8])):
                    perform(book, Enter(match, rng.randint(0, 4), load_match(book, match).revision))


def export_of(book):
    parts = []
    write_json_export(book, parts.append)
    return "".join(parts)


def merge(book, export):
    outcome = Outcome()
    with book.writing():
        merge_books(book, read_export("copy", lambda: iter([export])), outcome)
    return outcome


def figures(book):
    """All that people see, without anything that is cached."""
    book = copy_of(book)
    book.run("DELETE FROM cached_sums")
    sums, table = reports.balances(book).sums, season_table(book, 1).standings.table
    return (
        (sums.cash, +sums.charged, +sums.paid),
        [(row.team, row.points, row.pins) for row in table],
        sorted((game.name, game.row.total) for game in all_results(book)),
    )


def money_lines(book):
    rows = book.all("SELECT uid, kind, cents FROM lines WHERE NOT cancelled")
    return {uid: (kind, cents) for uid, kind, cents in rows}


def begun(seed):
    rng, book = random.Random(seed), memory_book(Path("book"))
    for command in (terms.Join(DAYS[0], NAMES[:4]), NewSeason(SEASON, pasted_teams(ROSTERS))):
        perform(book, command)
    for price in ("dues", "Bell"):
        perform(book, terms.SetPrice(DAYS[0], read_price(price, "2")))
    live(book, rng, 20)
    return rng, book, copy_of(book)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_book_that_has_not_changed_becomes_its_copy(seed):
    rng, book, copy = begun(seed)
    perform(book, cash.CloseYear(2024, False))
    copy = copy_of(book)
    played = {
        day: evenings.evening_on(book, day).terms
        for day in column(book, "SELECT date FROM evenings")
    }
    live(copy, rng, 30)
    outcome = merge(book, export_of(copy))
    ours, theirs = figures(book), figures(copy)
    assert ours[1:] == theirs[1:] and ours[0][::2] == theirs[0][::2]
    if not outcome.conflicts:
        assert ours == theirs
    for day, was in played.items():
        assert evenings.evening_on(book, day).terms.of_an_evening(()) == was.of_an_evening(())


@pytest.mark.parametrize("seed", range(SEEDS))
def test_diverging_books(seed):
    rng, *books = begun(seed)
    for _ in range(3):
        for each in books:
            live(each, rng, 15)
        rng.shuffle(books)
        book, export = books[0], export_of(books[1])
        cache_sums(book)
        before, known = export_of(book), money_lines(book) | money_lines(books[1])
        try:
            merge(book, export)
        except BowlClosedYear:
            assert export_of(book) == before
            continue
        merged, lines = export_of(book), money_lines(book)
        assert merge(book, export).changes == [] and export_of(book) == merged
        assert lines.items() <= known.items()
        assert [kind for kind, _ in lines.values()].count("opening") <= 1
        in_cash = sum(cents for kind, cents in lines.values() if kind in ("payment", "opening"))
        sums = reports.balances(book).sums
        assert (in_cash, +sums.charged, +sums.paid) == figures(book)[0]
        merge(fresh := memory_book(Path("fresh")), merged)
        assert json.loads(export_of(fresh)) == json.loads(merged) and figures(fresh) == figures(
            book
        )
