"""The cash box and the bank account, one-off charges, and reminders."""

import shutil

import pytest
import segno.helpers

from tests.book.tools import DATA
from tests.club.tools import DAY, balances

IBAN = "DE89 3704 0044 0532 0130 00"


def where(club, flags=""):
    cash = club(f"club cash {flags}")
    return cash["cash"], cash["box"], cash["bank"]


def test_money_is_in_the_box_or_in_the_bank(club, cli):
    club(
        "club join Anna --date 2024-01-01",
        "club opening 100 --date 2024-01-01",
        "club opening 500 --bank --date 2025-01-01",
        f"club pay Anna 20 --bank {DAY}",
        f"club pay Anna 5 {DAY}",
        f"club spend 60 Bahn --bank {DAY}",
        f"club earn 0.37 Zinsen --bank {DAY}",
        f"club transfer 80 --to bank {DAY}",
        "club transfer 30 --to box --date 2025-04-01",
    )
    assert where(club) == (56537, 5500, 51037)
    assert where(club, DAY) == (56537, 2500, 54037)
    year = club("club year 2025")
    assert [year[key] for key in ("opening", "income", "spent")] == [60000, 2537, 6000]
    report = " ".join(cli("club year 2025").out.split())
    assert "Cash box 100.00 5.00 0.00 -50.00 55.00" in report
    assert "Bank 500.00 20.37 60.00 50.00 510.37" in report
    club("club cancel 7")
    assert where(club) == (56537, 13500, 43037)


def test_each_opening_holds_the_earlier_money_of_its_own_account(club, cli):
    club("club opening 500 --bank --date 2025-01-01", "club earn 1 Los --date 2024-05-01")
    for refused in ("earn 1 Los --bank", "transfer 1 --to bank", "opening 7 --bank"):
        assert cli(f"club {refused} --date 2024-06-01").code
    assert "count again" in cli("club opening 9 --date 2024-06-01").err
    assert where(club) == (50100, 100, 50000)


def test_a_closed_year_refuses_a_transfer_and_a_charge(club, cli, example):
    club("club close 2025")
    for line in ("transfer 1 --to bank", "charge Anna 1 Fahrt"):
        assert "closed" in cli(f"club {line} {DAY}").err


def test_the_money_of_an_earlier_release_is_in_the_box(club, tmp_path):
    path = shutil.copy(DATA / "book-v2.sqlite", tmp_path)
    cash, box, bank = where(club, f"--book {path}")
    assert (box, bank) == (cash, 0) != (0, 0)


@pytest.mark.parametrize(
    ("counted", "difference", "words"),
    [("5", 0, "is right"), ("0", -500, "5.00 short"), ("7,10", 210, "2.10 too much")],
)
def test_counting_the_box(club, cli, example, counted, difference, words):
    club(f"club pay Ben 6 --bank {DAY}")
    assert club(f"club count {counted}")["difference"] == difference
    assert words in cli(f"club count {counted}").out


def test_a_charge_touches_nobody_else_and_makes_no_evening(club, cli, example):
    before = balances(club)
    club("club charge Anna 42.50 Startgeld --date 2025-05-01")
    club("club charge Dirk 5.67 Erlass --credit --date 2025-05-02")
    club("club charge Ben 2 'Gast Gus' --from Gus --date 2025-05-02")
    changes = {name: own - before[name] for name, own in balances(club).items()}
    assert changes == {"Anna": -4250, "Ben": -200, "Cleo": 0, "Dirk": 567, "Gus": 200}
    assert where(club) == (500, 500, 0)
    assert {row["evenings"] for row in club("club year 2025")["table"]} == {0, 1}
    assert "Dirk: Credit (Erlass)" in cli("club year 2025").out


@pytest.mark.parametrize(
    "line",
    [
        "Anna 0 x",
        "Anna 1.234 x",
        "Anna 5 \u200b",
        "Nobody 5 x",
        "Anna 5 x --from Nobody",
        "Anna 5 x --from anna",
    ],
)
def test_a_bad_charge_books_nothing(club, cli, example, line):
    before = balances(club)
    assert cli(f"club charge {line}").code
    assert balances(club) == before


def test_a_reminder_names_what_is_still_open_and_how_to_pay(club, example):
    club(
        f"club set name=Pudel currency=eur 'iban={IBAN.lower()}'",
        "club set 'holder=Jörg Weiß' paypal=paypal.me/kcpudel",
        "club charge Ben 9 Fahrt --date 2024-12-01",
        "club charge Ben 1 Alt --date 2023-12-01",
        "club pay Ben 5.40 --date 2025-04-01",
    )
    assert [each["name"] for each in club("club remind")] == ["Ben", "Cleo", "Dirk"]
    (ben,) = club("club remind ben")
    assert (ben["owes"], ben["paypal"]) == (1060, "https://paypal.me/kcpudel/10.60EUR")
    head, rest, evening, _, _, transfer, _ = ben["text"].splitlines()
    assert ("10.60" in head, rest) == (True, "• 2024-12-01, Fahrt → 4.60 still open")
    assert ("Klingel" in evening, evening[-4:], IBAN in transfer) == (True, "6.00", True)
    theirs = segno.helpers._make_epc_qr_data(
        "Jörg Weiß", IBAN.replace(" ", ""), 10.6, "Ben, Pudel", encoding="utf-8"
    )
    assert ben["girocode"] == theirs.decode().replace("EUR10.6", "EUR10.60")
    assert club("club remind Anna") == []
    club("club set currency=CHF")
    assert club("club remind Ben")[0]["girocode"] is None


def test_a_long_list_of_debts_adds_up(club, example):
    club(*(f"club charge Cleo 1 Los --date 2025-04-{day:02}" for day in range(1, 15)))
    lines = club("club remind Cleo")[0]["text"].splitlines()
    assert (len(lines), lines[1]) == (14, "• From earlier: 8.00")


@pytest.mark.parametrize(
    "pair",
    [
        "iban=DE89370400440532013001",
        "iban=DE89370400440532031000",
        "iban=DE8937040044053201300",
        "iban=Sparkasse",
        "paypal=kasse@example.org",
        "paypal=a/b",
        f"holder={'x' * 71}",
    ],
)
def test_a_wrong_way_to_pay_is_refused(cli, pair):
    assert pair.partition("=")[2][:20] in cli(f"club set {pair}").err


@pytest.mark.parametrize(
    "iban", ["GB82WEST12345698765432", "AT611904300234573201", "CH9300762011623852957"]
)
def test_the_published_examples_of_other_countries_are_ibans(club, iban):
    assert club(f"club set iban={iban}")["settings"] == {"iban": iban}
