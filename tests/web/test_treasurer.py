"""Collecting money on the pages: the club's and a league's."""

import pytest
from playwright.sync_api import expect

from bowlgame.values.clock import tonight
from tests.club.tools import balances
from tests.web.tools import follow, new_season, press, press_and_agree, problem, unfold

DAY = tonight()


@pytest.fixture
def club(cli, server):
    def run(line):
        return cli(f"{line} --json").json

    prices = {"price-dues": "5", "price-pudel": "0.20", "fine-1": "Zu spät", "amount-1": "1"}
    settings = {"set-currency": "EUR", "set-name": "KC", "set-iban": "DE89370400440532013000"}
    body = {"joining": "Anna Roth\nJörg Weiß\nCleo", "opening": "100", **prices, **settings}
    server.scorer.post("/club/setup?date=2025-01-01", json=body).raise_for_status()
    return run


@pytest.fixture
def treasurer(screen, server):
    def open_page(path):
        (phone := screen(f"/?key={server.key}", 360)).goto(server.url + path)
        return phone

    return open_page


def test_a_statement_is_previewed_answered_and_booked(treasurer, server, club, tmp_path):
    rows = ["03.03.2025;ROTH, ANNA;<b>März;10", "04.03.2025;Cleo Meier;;5", "05.03.2025;Bahn;;-60"]
    (path := tmp_path / "bank.csv").write_text("\n".join([*rows, "06.04.2025;Cleo Meier;;5"]))
    phone = treasurer("/club/bank")
    phone.set_input_files("[type=file]", path)
    expect(phone.locator(".unclear")).to_have_count(3)
    expect(phone.locator(".bank-line").first).to_contain_text("<b>März")
    phone.select_option("[name=line-2]", "Cleo")
    expect(phone.locator(".unclear")).to_have_count(1)
    assert club("club cash")["bank"] == 0
    press(phone, "Book", exact=True)
    expect(phone.locator(".bank-line")).to_have_count(1)
    phone.select_option("[name=line-3]", ":club")
    press(phone, "Book", exact=True)
    expect(phone.locator(".figures")).to_contain_text("Bank -€40.00")
    assert balances(club) == {"Anna Roth": 1000, "Cleo": 1000, "Jörg Weiß": 0}
    follow(phone, "Bank statement")
    unfold(phone, "Remembered answers")
    press_and_agree(phone, "Remove", "Bahn")
    expect(phone.locator("#payers form")).to_have_count(1)


def test_charging_passing_on_reminding_and_counting(treasurer, server, club):
    phone = treasurer("/club/charge")
    for name in ("Anna Roth", "Cleo"):
        phone.get_by_label(name).check()
    phone.fill("[name=text]", "Outing")
    phone.fill("[name=amount]", "42.50")
    press(phone, "Charge", exact=True)
    follow(phone, "Cleo")
    unfold(phone, "Pass the bill on")
    phone.get_by_label("Who takes it over").select_option("Anna Roth")
    press(phone, "Book", exact=True)
    expect(phone.locator("#entries")).to_contain_text("Credit (Bill of Cleo)")
    phone.goto(f"{server.url}/club/reminders")
    expect(phone.locator("textarea")).to_contain_text("you owe €85.00")
    expect(phone.locator(".girocode svg")).to_be_visible()
    phone.goto(f"{server.url}/club/count")
    phone.fill("[name=counted]", "97,30")
    press(phone, "Compare")
    expect(phone.get_by_text("€2.70 short")).to_be_visible()
    press(phone, "Book the difference")
    expect(phone.get_by_text("The cash box is right")).to_be_visible()


def test_a_tally_sheet_counts_once_and_can_be_corrected(treasurer, server, club):
    phone, other = (treasurer(f"/evening/{DAY}/tally") for _ in "12")
    phone.get_by_label("Cleo", exact=True).check()
    for label, count in (("Cleo: Pudel", "7"), ("Anna Roth: Zu spät", "1")):
        phone.get_by_label(label).fill(count)
        other.get_by_label(label).fill(count)
    for each in (phone, other):
        press(each, "Save")
        expect(each.locator("h1")).to_contain_text("Settle")
    assert balances(club) == {"Anna Roth": -600, "Cleo": -640, "Jörg Weiß": -500}
    phone.goto(f"{server.url}/evening/{DAY}/tally")
    phone.get_by_label("Cleo: Pudel").fill("x")
    press(phone, "Save")
    problem(phone).to_contain_text("Cleo")
    phone.get_by_label("Cleo: Pudel").fill("2")
    press(phone, "Save")
    expect(phone.locator("h1")).to_contain_text("Settle")
    assert balances(club)["Cleo"] == -540
    stale = {"times-Cleo\tpudel": "9", "was": {"times-Cleo\tpudel": "7"}}
    assert server.scorer.post(f"/evening/{DAY}/tally", json=stale).status_code == 409


def test_only_the_key_gets_old_debts_in_the_chat(server, club):
    club("club charge Cleo 5.60 Fahrt --date 2025-02-01")
    club("club attend Cleo")
    assert "Cleo: €5.00 → €10.60 open in all" in server.scorer.get("/evening").text
    assert "10.60" not in server.guest.get("/evening").text


def test_a_leagues_fee_envelopes_and_payout(treasurer, server, cli):
    def paid():
        return {p["name"]: p["paid"] for p in cli("league cash Winter --json").json["people"]}

    new_season(server, teams="Reds\nAl\nBo\n\nBlues\nCy\nDi", games="1")
    phone = treasurer("/league/1")
    follow(phone, "Fees and prizes")
    follow(phone, "Set fees and prizes")
    for name, text in {"lineage": "10", "prizes": "5", "places": "60, 40"}.items():
        phone.fill(f"[name=set-{name}]", text)
    press(phone, "Save")
    follow(phone, "Envelopes of week 1")
    phone.get_by_label("Reds").fill("30")
    phone.get_by_label("Blues").fill("20")
    unfold(phone, "30.00 due")
    phone.fill("[name=paid-Cy]", "15")
    press(phone, "Save")
    expect(phone.locator("[name=paid-Di]")).to_have_value("5.00")
    assert paid() == {"Al": 1500, "Bo": 1500, "Cy": 1500, "Di": 500}
    cells = {f"cell-{side}-{row}-0@Reds": f"1{side}0" for side in (0, 1) for row in (0, 1)}
    server.scorer.post("/league/1/week/1", json={"fixtures": {"Reds": ["Reds", "Blues"]}, **cells})
    for _ in "12":
        server.scorer.post("/league/1/week/2/envelopes", json={"team-Blues": "38"})
    assert paid() == {"Al": 1500, "Bo": 1500, "Cy": 3000, "Di": 2800}
    stale = {"team-Blues": "1", "was": {"team-Blues": ""}}
    assert server.scorer.post("/league/1/week/2/envelopes", json=stale).status_code == 409
    assert server.scorer.post("/league/1/fees", json={"set-lineage": "11"}).is_success
    assert cli("league cash Winter --json").json["funds"]["lineage"] == 4000
    earlier = server.scorer.post("/league/1/fees", json={"set-week": "1"})
    assert "from €60.00 to €64.00" in earlier.text.replace("$", "€")
    phone.goto(f"{server.url}/league/1/prizes")
    expect(phone.locator(".payout").first).to_contain_text("6.00")


def test_the_next_season_charges_the_last_fee_from_its_first_week(treasurer, server, cli):
    new_season(server, teams="Reds\nAl\n\nBlues\nCy", games="1")
    agreed = {"set-lineage": "10", "set-prizes": "5", "set-places": "60 40", "set-paypal": "liga"}
    for fields in (agreed, {"set-lineage": "11", "set-week": "2"}):
        server.scorer.post("/league/1/fees", json=fields).raise_for_status()
    server.scorer.post("/league/1/week/1/envelopes", json={"team-Reds": "15"}).raise_for_status()
    phone = treasurer("/league/new?after=1")
    phone.fill("[name=name]", "Summer")
    press(phone, "Save")
    expect(phone.locator("h1")).to_contain_text("Summer")
    cells = {"cell-0-0-0@Reds": "100", "cell-1-0-0@Reds": "120"}
    week = {"fixtures": {"Reds": ["Reds", "Blues"]}, **cells}
    server.scorer.post("/league/2/week/1", json=week).raise_for_status()
    cash = cli("league cash Summer --json").json
    assert (cash["funds"]["lineage"], cash["funds"]["prizes"]) == (2200, 1000)
    assert [each["paid"] for each in cash["people"]] == [0, 0]
    phone.goto(f"{server.url}/league/2/fees")
    expect(phone.locator("[name=set-places]")).to_have_value("60 40")
    expect(phone.locator("[name=set-paypal]")).to_have_value("liga")


def test_an_envelope_stays_with_its_team_when_others_have_bowled(treasurer, server, cli):
    def paid():
        people = cli("league cash Winter --json").json["people"]
        return {each["name"]: each["paid"] for each in people if each["paid"]}

    def bowls(name):
        cells = {f"cell-{side}-{row}-0@Reds": "100" for side in (0, 1) for row in (0, 1)}
        body = {
            "fixtures": {"Reds": ["Reds", "Blues"]},
            "cell-0-1-name@Reds": name,
            "confirmed": True,
        }
        server.scorer.post("/league/1/week/1", json=body | cells).raise_for_status()

    new_season(server, teams="Reds\nAl\nBo\n\nBlues\nCy\nDi", games="1")
    server.scorer.post("/league/1/fees", json={"set-lineage": "10"})
    bowls("Sue")
    server.scorer.post("/league/1/week/1/envelopes", json={"team-Reds": "20"})
    bowls("Xaver")
    assert paid() == {"Al": 1000, "Sue": 1000}
    phone = treasurer("/league/1/cash")
    press(phone, "Divide it anew")
    expect(phone.locator(".warning")).to_have_count(0)
    assert paid() == {"Al": 1000, "Xaver": 1000}
