"""What a page changes, the terminal sees; and the page can take it back."""

import pytest


@pytest.fixture
def post(server):
    return lambda path, **body: server.scorer.post(path, json=body).status_code


@pytest.fixture
def club(cli):
    for line in ("join Ann Ben", "price last 1", "pay Ann 5"):
        cli(f"club {line} --date 2025-03-07")
    cli("book add Ann=30 Ben=30 --game volle --date 2025-03-07")
    return lambda: {p["name"]: p["balance"] for p in cli("club cash --json").json["people"]}


def test_a_payment_is_cancelled_unless_its_year_is_closed(post, club):
    assert post("/club/close", year=2025, closed=True) == 200
    assert post("/club/lines/1", cancelled=True) == 422 and club()["Ann"] == 500
    assert post("/club/close", year=2025, closed=False) == 200
    assert post("/club/lines/1", cancelled=True) == 200 and club()["Ann"] == 0
    assert post("/club/lines/1", cancelled=False) == 200 and club()["Ann"] == 500


def test_a_throw_off_finds_a_loser_who_pays_until_the_price_is_removed(post, club):
    assert post("/matches/1/throw-off", **{"pins-Ann": "7", "pins-Ben": "3"}) == 200
    assert post("/club/rename", old="Ben", new="Benno") == 200
    assert club() == {"Ann": 500, "Benno": -100}
    assert post("/club/setup/forget", date="2025-03-07", kind="prices", key="last") == 200
    assert club() == {"Ann": 500, "Benno": 0}


def test_an_import_is_taken_out_and_put_back(post, cli):
    cli("book import -", stdin="Name,Score\nAnn,150")
    for is_void, games in ((True, 0), (False, 1)):
        assert post("/imports/1/void", void=is_void) == 200
        assert cli("stats --json").json["all"]["games"] == games


def test_a_season_gets_another_team(post, cli):
    teams = "Reds\nAda\n\nBlues\nCy"
    assert post("/league/new", name="Winter", format="four-point", teams=teams, weeks="2") == 200
    assert post("/league/1/paste", teams="Greens\nGus") == 200
    table = cli("league table Winter --json").json["table"]
    assert {row["team"] for row in table} == {"Reds", "Blues", "Greens"}
