"""A season's money: a worked example, and seeded seasons against a naive count."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowlgame.money.shares import by_place, split
from tests.league.naive import Model
from tests.league.test_random_seasons import Maker
from tests.league.tools import SCRATCH

TEAMS = """
[teams]
Reds = ["Al", "Bo"]
Blues = ["Cy", "Di"]
Golds = ["Ed", "Fay"]
"""
ROWS = """Week,Team,Opponent,Name,Game 1
1,Reds,Blues,Al,200
1,Reds,Blues,Bo,blind
1,Blues,Reds,Cy,100
1,Blues,Reds,Vacant,
2,Golds,Blues,Ed,200
2,Golds,Blues,Sub,150
2,Blues,Golds,Cy,100
2,Blues,Golds,Di,100"""
FEES = "[fees]\nlineage = 9.5\nprizes = 5.01\nexpenses = '0,49'\n"


@pytest.fixture
def cash(cli, tmp_path):
    def run(
        money,
        season=f'name = "W"\n{SCRATCH}ties = []\nleast_games = 1\n{TEAMS}',
        rows=ROWS,
        fails=False,
    ):
        (tmp_path / "w.toml").write_text(f"{season}\n{money}", encoding="utf-8")
        (tmp_path / "w.csv").write_text(rows, encoding="utf-8")
        outcome = cli("league", "import", tmp_path / "w.toml", tmp_path / "w.csv")
        assert bool(outcome.code) == fails, outcome.err
        return outcome.err if fails else cli("league cash W --json").json

    return run


def charged(found):
    return {each["name"]: each["charged"] for each in found["people"] if each["charged"]}


@pytest.mark.parametrize(
    ("setting", "nights"),
    [
        ("", "Al Bo Cy Cy Di Ed Sub"),
        ("absentee_pays = false", "Al Cy Cy Di Ed Sub"),
        ("substitute_pays = false", "Al Bo Cy Cy Di Ed Fay"),
        ("[[fees.changes]]\nweek = 2\nlineage = 24.5", "Al Bo Cy" + " Cy Di Ed Sub" * 2),
    ],
)
def test_who_pays(cash, setting, nights):
    assert charged(cash(FEES + setting)) == {
        n: 1500 * c for n, c in Counter(nights.split()).items()
    }


def test_tied_places_share_and_arrears_are_kept_back(cash, cli):
    cash(FEES + "[prizes]\nper_point = 1\nplaces = [50, 30, 20]\nawards = { game = [3, 1] }")
    assert cli("league pay W al 15").code == cli("league pay W Bo 12").code == 0
    found = cli("league cash W --json").json
    assert found["funds"] == {"lineage": 6650, "prizes": 3507, "expenses": 343}
    # 4.00 go to the points and 4.00 to Al and Ed. Of the other 27.07, two share 80%.
    prizes = [(each.get("name", each["team"]), each["amount"]) for each in found["prizes"]]
    assert prizes == [("Golds", 1283), ("Reds", 1283), ("Blues", 541), ("Al", 200), ("Ed", 200)]
    payouts = {each["name"]: (each["prize"], each["amount"]) for each in found["payouts"]}
    assert [payouts[name] for name in ("Al", "Bo", "Cy", "Di")] == [
        (842, 842),
        (641, 341),
        (361, 0),
        (180, 0),
    ]


def test_a_fund_that_is_too_small_is_never_overdrawn(cash, cli):
    found = cash(FEES + "[prizes]\nper_point = 100\nplaces = [100]")
    assert [each["amount"] for each in found["prizes"]] == [1754, 1753, 0]
    assert "too small" in cli("league cash W").err


def test_the_leagues_money_is_not_the_clubs(cash, cli):
    cash(FEES + "iban = 'DE89370400440532013000'\nholder = 'Liga'\ncurrency = 'EUR'")
    cli("league pay W Al 4 --date 2020-01-01")
    assert cli("club cash --json").json == {"cash": 0, "box": 0, "bank": 0, "people": []}
    for line in ("join Al", "opening 10", "pay Al 7", "close 2025"):
        assert cli(f"club {line} {'' if 'close' in line else '--date 2025-01-01'}").code == 0
    assert cli("league pay W Al 1 --back --date 2025-01-01").code == 0
    assert cli("club cash --json").json["cash"] == 1700
    (al,) = cli("league remind W Al --json").json
    assert (al["owes"], al["girocode"].splitlines()[-4:]) == (1200, ["EUR12.00", "", "", "Al, W"])
    assert "Week 1 → 11.00 still open" in al["text"]


@pytest.mark.parametrize(
    ("money", "cause"),
    [
        ("[fees]\nlineage = 0.125", "lineage"),
        ("[fees]\nlineage = -1", "lineage"),
        ("[fees]\nlinage = 1", "lineage"),
        ("[fees]\nabsentee_pays = 'no'", "absentee_pays"),
        ("[prizes]\nplaces = [50, 30]", "80"),
        ("[prizes]\nawards = { game = [4, 3, 2, 1] }", "3 places"),
    ],
)
def test_bad_terms_are_named(cash, money, cause):
    assert cause in cash(money, fails=True)


def test_a_bad_payment_books_nothing(cash, cli):
    cash(FEES)
    for line in ("W Zed 5", "W Al 0", "W Al 1.234", "Summer Al 5"):
        assert cli(f"league pay {line}").code
    assert not any(each["paid"] for each in cli("league cash W --json").json["people"])


@pytest.mark.parametrize("seed", range(12))
def test_every_cent_of_a_random_season(cash, cli, tmp_path, seed):
    made, absentee_pays = Maker(seed), seed % 2 == 0
    rng, nights = made.random, set()
    prizes, per_point = rng.randint(1000, 2000), rng.randint(0, 33)
    money = f"[fees]\nlineage = 7.77\nprizes = {prizes / 100}"
    money += f"\nabsentee_pays = {str(absentee_pays).lower()}"
    money += f"\n[prizes]\nper_point = {per_point / 100}\nplaces = [45.5, 30, 24.5]"
    cash(money, made.toml().replace('"Random"', '"W"'), "\n".join(made.csv()))
    for fixture in made.fixtures:
        for side in fixture["sides"]:
            for at, (names, cells) in enumerate(side["rows"]):
                # A forfeit is written over the first row's score.
                own = [c for game, c in enumerate(cells) if at or game not in side["forfeits"]]
                if (
                    any(isinstance(c, int) or (c and absentee_pays) for c in own)
                    and names != "Vacant"
                ):
                    nights |= {
                        (fixture["week"], fixture["day"], name) for name in names.split(" / ")
                    }
    due, paid = Counter(name for *_, name in nights), Counter()
    cli(f"book backup {tmp_path / 'copy.sqlite'}")
    for name in rng.choices(sorted(due), k=8):
        cents, where = rng.randint(1, 9999), rng.choice(["", f"--book {tmp_path / 'copy.sqlite'}"])
        line = cli(f"league pay W {name} {cents / 100:.2f} --json {where}").json
        if rng.random() < 0.3:
            cli(f"club cancel {line['id']} {where}")
        else:
            paid[name] += cents
    cli(f"book export {tmp_path / 'copy.json'} --book {tmp_path / 'copy.sqlite'}")
    assert cli(f"book import {tmp_path / 'copy.json'}").code == 0
    found, fund = cli("league cash W --json").json, prizes * len(nights)
    balances = {p["name"]: p["balance"] for p in found["people"] if p["charged"] or p["paid"]}
    assert balances == {name: paid[name] - due[name] * (777 + prizes) for name in due}
    assert found["funds"] == {"lineage": 777 * len(nights), "prizes": fund, "expenses": 0}

    table = Model(made.season).table(range(1, made.weeks + 1))
    rest = fund - per_point * sum(Fraction(row[2]) for row in table.values())
    percents = [Fraction(455, 10), 30, Fraction(245, 10), 0, 0][: len(table)]
    for prize in found["prizes"]:
        place, _, points, *_ = table[prize["team"]]
        tied = sum(row[0] == place for row in table.values())
        share = Fraction(sum(percents[place - 1 : place - 1 + tied]), tied * sum(percents))
        assert abs(prize["amount"] - per_point * points - rest * share) < 1
    assert sum(prize["amount"] for prize in found["prizes"]) == fund
    assert sum(each["amount"] + each["withheld"] for each in found["payouts"]) == fund


@given(st.integers(0, 10**8), st.lists(st.integers(0, 99), min_size=1, max_size=30))
def test_shares_add_up_and_are_within_a_cent(cents, weights):
    shares = split(cents, weights)
    assert sum(shares) == cents
    assert all(
        abs(s * sum(weights) - cents * w) <= sum(weights)
        for s, w in zip(shares, weights, strict=True)
    )


def test_a_tie_on_the_last_paid_place_shares_it():
    assert by_place([1, 2, 2, 2, 5], [50, 30]) == [50, 10, 10, 10, 0]
