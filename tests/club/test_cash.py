import shutil
from datetime import date

import openpyxl
import pytest

from bowlgame.app.commands import perform
from bowlgame.app.reports import settling, year_report
from bowlgame.app.scorebook import change_book, open_book
from bowlgame.app.terms import BeginEarlier, SetUpClub
from bowlgame.bowlexception import BowlBadOption
from bowlgame.club.terms import read_price
from bowlgame.values.money import Money
from bowlgame.views.club import report_tables
from tests.book.tools import DATA
from tests.club.tools import DAY, balances


def owed(club, day=""):
    evening = club(f"book evening {day}")
    return {row["name"]: row["owes"] for row in evening["players"] + evening["absent"]}


def test_the_worked_example(club, example):
    assert owed(club) == {"Anna": 500, "Ben": 600, "Cleo": 600, "Gus": 300, "Dirk": 567}
    assert balances(club) == {"Anna": 500, "Ben": -600, "Cleo": -600, "Dirk": -567, "Gus": 0}
    year = club("club year 2025")
    table = [(row["place"], row["name"], row["points"]) for row in year.pop("table")]
    assert table == [(1, "Ben", 3), (2, "Anna", 2), (3, "Cleo", 0), (3, "Dirk", 0)]
    assert year == {"opening": 0, "income": 1300, "spent": 800, "closing": 500}
    assert balances(club, "--date 2025-03-06") == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"club pay Anna {amount}", "no amount") for amount in ("0", "-5", "1.234", "x", "1e3")),
        ("club pay Ana 5", 'mean "Anna"'),
        ("club pay Anna 5 --date 30.2.2025", "no date"),
        ("club pay Anna 5 --date 0025-03-07", "no date"),
        ("club fine Anna Klingl", 'mean "Klingel"'),
        ("club fine Anna Klingel --date 2025-03-06", "no fine"),
        ("club fine Anna dues", "no fine"),
        ("club fine Anna Klingel --times 0", "1 to 999"),
        ("club price dues 1 --others", "own fines"),
        ("club set losers=last points=many", "25,18,15"),
        ("club leave Anna Gus", "Gus is no member"),
        ("club attend Anna Gus --unexcused", "Gus is no member"),
        ("club cancel 99", "no fine or payment 99"),
        ("book add Zoe=50 Anna=91 --game volle", "Anna"),
        ("book add Zoe Anna --title Lotto --lost Ben", "Ben"),
        ("book add Zoe Anna --title Lotto --lost Zoe --lost Anna", "somebody not"),
        ("book throw-off 1 Anna=5", "neither the first nor the last"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(cli, club, example, line, cause):
    before, outcome = club("book export"), cli(line)
    assert outcome.code == 1 and cause in outcome.err and club("book export") == before


def test_a_closed_year_refuses_every_change_until_it_is_opened(cli, club, example, tmp_path):
    cli(f"play Anna Ben --game volle {DAY}", stdin="7")
    cli("book", "backup", other := tmp_path / "other.sqlite")
    club(f"club pay Ben 1 {DAY} --book {other}", "club close 2025")
    cli("book", "export", export := tmp_path / "other.json", "--book", other)
    changes = [
        *(
            f"club {line} {DAY}"
            for line in ("pay Ben 1", "fine Ben pudel", "attend Dirk", "join Z")
        ),
        "club price dues 9 --date 2024-01-01",
        "club cancel 1",
        "book void 1",
        "book evening 2025-03-07 --price last=2",
        f"book add Anna=1 {DAY}",
        "play --match 2",
        "book rename Dirk Cleo",
        f"book import {export}",
    ]
    before = club("book export")
    for line in changes:
        assert "2025 is closed" in cli(line, stdin="5").err, line
    assert club("book export") == before
    club("club pay Ben 6 --date 2026-01-01", "book rename Dirk Derk", "club close 2025 --undo")
    club(*changes[:9])


def test_a_throw_off_decides_who_pays_until_a_correction_ends_the_tie(cli, club):
    club("club price last 1")
    cli("play A B C D --game volle --set shots=1", stdin="9\n2\n2\n2")
    assert "missing for D" in cli("book throw-off 1 B=7 C=3").err
    standings = club("book throw-off 1 B=7 C=3,5 D=3,G")["standings"]
    assert [(side["name"], side["place"]) for side in standings] == list(
        zip("ABCD", (1, 2, 3, 4), strict=True)
    )
    assert owed(club) == {"A": 0, "B": 0, "C": 0, "D": 100}
    cli("play --match 1", stdin="fix A 1 2")
    assert owed(club) == dict.fromkeys("ABCD", 0)


def test_where_only_the_losers_are_known_they_pay_and_the_others_beat_them(club):
    club("club join A B C D", "club price last 1", "club set losers=all-but-first")
    club("book add A B C D --title Lotto --lost c --lost D")
    assert owed(club) == {"A": 0, "B": 0, "C": 100, "D": 100}
    assert [row["points"] for row in club("club year")["table"]] == [2, 2, 0, 0]
    assert club("stats")["players"] == []


def test_monthly_dues_old_debts_and_the_opening_cash(cli, club):
    start = ["join A", "price monthly 10", "opening 1.234,50", "debt A 7"]
    club(*(f"club {line} --date 2024-11-20" for line in start))
    club(
        "club join B --date 2024-12-31",
        "club debt B 3 --credit",
        "club leave A B --date 2025-02-01",
    )
    assert balances(club) == {"A": -700 - 3 * 1000, "B": 300 - 2 * 1000}
    assert [club(f"club year {year}")["opening"] for year in (2023, 2024, 2025)] == [
        0,
        123450,
        123450,
    ]
    assert "already" in cli("club opening 5").err


def test_a_price_for_one_evening_spares_later_ones_and_a_clubs_price_does_not(club):
    days = ("2025-03-07", "2025-03-14", "2025-03-21")
    club(
        *(f"club attend A --date {day}" for day in days),
        *(f"club fine A pudel --date {day}" for day in days),
    )
    club("club price pudel 0.10 --date 2025-03-10")
    assert [owed(club, day)["A"] for day in days] == [0, 10, 10]
    club("book evening 2025-03-14 --price pudel=0.25")
    assert [owed(club, day)["A"] for day in days] == [0, 25, 10]


def test_merging_two_people_carries_their_money_membership_and_attendance(club, example):
    club(
        "club join Dirck --date 2025-01-01",
        f"club attend Dirck {DAY}",
        f"club attend Dirk --unexcused {DAY}",
    )
    club("club pay Dirck 2", "club leave Dirck --date 2025-04-01", "book rename Dirck Dirk")
    club("club attend Anna --date 2025-05-01")
    assert balances(club)["Dirk"] == 200 - 500 - 500


def test_an_export_brings_back_every_figure_and_counts_once(cli, club, example, tmp_path):
    club("club cancel 3", "club close 2025")
    cli("book", "export", export := tmp_path / "all.json")
    other = f"--book {tmp_path / 'other.sqlite'}"
    assert [club(f"book import {export} {other}")["added"] for _ in range(2)] == [5, 0]
    for line in ("club cash Gus", "club year 2025", "book evening", "book export"):
        assert club(f"{line} {other}") == club(line)
    assert [line["cancelled"] for line in club("club cash Gus")["lines"]] == [False, True]


def test_names_stay_text_in_workbooks(cli, club, tmp_path):
    names = ["007", "=1+1", "Mai 5"]
    cli("club", "join", *names)
    cli("book", "add", *(f"{name}=50" for name in names))
    club("club pay 007 1.10", f"club year --output {tmp_path / 'report.xlsx'}")
    cli("book", "export", tmp_path / "games.xlsx")
    for file in ("games.xlsx", "report.xlsx"):
        cells = [cell for row in openpyxl.load_workbook(tmp_path / file).active for cell in row]
        assert [
            cell.value for cell in cells if cell.value in names and cell.data_type == "s"
        ] == names
    assert 1.1 in [cell.value for cell in cells]
    assert [row["player"] for row in cli("check", "--json", tmp_path / "games.xlsx").lines] == names


def test_a_book_of_release_1_keeps_its_dues_when_a_club_begins(club, book_path):
    shutil.copy(DATA / "book-v1.sqlite", book_path)
    before = club("book evening")
    club("club join Anna --date 2030-01-01", "club price pudel 9 --date 2030-01-01")
    assert club(f"book evening {before['date']}") == before and before["total"] > 0


def test_a_fine_for_an_absentee_adds_to_the_bill_of_an_absentee(club, example):
    club(f"club fine Dirk klingel {DAY}")
    assert owed(club)["Dirk"] == 567 + 50
    club(f"club attend Dirk {DAY}")
    assert owed(club)["Dirk"] == 500 + 50


def test_whoever_was_only_fined_can_be_marked_absent(club):
    lines = ["club join Anna Ben", "club price absent 3", "club price Klingel 1"]
    club(*(f"{line} {DAY}" for line in [*lines, "club fine Anna klingel", "club fine Ben klingel"]))
    assert owed(club) == {"Anna": 100, "Ben": 100}
    club(f"club attend Ben --absent {DAY}")
    assert owed(club) == {"Anna": 100, "Ben": 400}


def test_an_evening_is_not_charged_before_its_day(club):
    club("club join Anna --date 2025-01-01", "club price dues 5 --date 2025-01-01")
    club("club attend Anna --date 2150-01-01")
    assert balances(club) == {"Anna": 0}
    assert balances(club, "--date 2150-01-01") == {"Anna": -500}


def test_settling_an_earlier_evening_asks_for_nothing_that_was_paid_since(club, example, book_path):
    club("club pay Ben 4 --date 2025-03-14", "club pay Cleo 20 --date 2025-03-14")
    with open_book(book_path) as book:
        shown = settling(book, "2025-03-07")
    still_open = {account.name: account.open.cents for account in shown.accounts}
    assert still_open == {"Anna": 0, "Ben": 200, "Cleo": 0, "Gus": 0, "Dirk": 567}
    assert shown.open.cents == 767


def test_an_earlier_start_takes_the_opening_cash_and_old_debts_along(club, book_path):
    with change_book(book_path, print) as book:
        starts = {None: Money(10000), "Anna": Money(700)}
        perform(book, SetUpClub(date(2025, 3, 7), ["Anna"], [], [], [], {}, starts))
        perform(book, BeginEarlier(date(2024, 6, 1)))
    assert club("club year 2024")["closing"] == club("club year 2025")["opening"] == 10000
    assert balances(club, "--date 2024-12-31") == {"Anna": -700}


@pytest.mark.parametrize("names", [["Gast"], ["pudel"], ["KLINGEL"], ["Neu", "neu"]])
def test_a_new_fine_overwrites_no_price(club, example, book_path, names):
    fines = [read_price(name, "9") for name in names]
    with (
        change_book(book_path, print) as book,
        pytest.raises(BowlBadOption, match="has a price already"),
    ):
        perform(book, SetUpClub(date(2025, 3, 7), [], [], [], fines, {}, {}))


def test_the_tables_of_the_report_agree_on_what_was_paid(example, book_path):
    with open_book(book_path) as book:
        year = year_report(book, 2025).year
    assert report_tables(year, "en")[2].rows[-1][-1] == Money(1300) == Money(year.income.total())
