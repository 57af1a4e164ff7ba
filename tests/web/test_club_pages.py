"""A club's year from a phone."""

from playwright.sync_api import expect

from tests.support import LONG_NAMES
from tests.web.tools import double_tap, follow, press, problem, scorer, tap, unfold

DAY = "2025-03-07"


def balances(cli):
    return {row["name"]: row["balance"] for row in cli("club cash --json").json["people"]}


def test_from_an_empty_book_to_the_worked_example_in_german(screen, server, cli):
    phone = screen(f"/?key={server.key}", width=320, locale="de")
    expect(phone.locator(".top")).not_to_contain_text("Kasse")
    press(phone, "Ein Club")
    phone.get_by_label("Neue Mitglieder").fill("Anna\nBen\nCleo\nDirk")
    typed = {"price-dues": "5", "price-guest": "2,-", "price-last": "1,00", "fine-1": "Klingel"}
    for name, text in typed.items():
        phone.fill(f"[name={name}]", text)
    unfold(phone, "Regeln")
    phone.select_option("[name=set-absentees]", "average")
    phone.select_option("[name=set-losers]", "half")
    phone.get_by_role("button", name="Speichern").click()
    problem(phone).to_contain_text("braucht Namen und Betrag")
    assert balances(cli) == {}
    phone.fill("[name=amount-1]", "0,5")
    press(phone, "Speichern")

    follow(phone, "Den ersten Abend")
    press(phone, "Alle sind da")
    phone.check('[name="is-Dirk"][value=absent]')
    phone.get_by_label("Einen Gast").fill("Gus")
    press(phone, "Hinzufügen")
    follow(phone, "Abend")
    follow(phone, "Ergebnis")
    for name, total in {"Anna": "54", "Ben": "61", "Cleo": "40", "Gus": "50"}.items():
        phone.get_by_role("textbox", name=name).fill(total)
    press(phone, "Speichern")
    follow(phone, "Strafen")
    for _ in range(2):
        phone.get_by_role("radio", name="Ben").check()
        press(phone, "Klingel")

    follow(phone, "Abend")
    follow(phone, "Kassieren")
    double_tap(phone, phone.get_by_role("button", name="3,00 € kassieren"))
    unfold(phone, "Anna")
    phone.get_by_label("Anderer Betrag").first.fill("10")
    press(phone, "Buchen")
    expect(phone.locator(".account").first).to_contain_text("5,00 € Guthaben")
    assert balances(cli) == {"Anna": 500, "Ben": -600, "Cleo": -600, "Dirk": -567, "Gus": 0}
    follow(phone, "Ausgabe oder Einnahme")
    phone.get_by_label("Wofür").fill("Bahn")
    phone.get_by_label("Betrag").fill("8")
    press(phone, "Ausgabe", exact=True)
    expect(phone.locator(".figures dd")).to_have_text(["5,00 €", "17,67 €"])

    phone.goto(f"{server.url}/new/volle")
    expect(phone.locator("#order bdi")).to_have_text(["Anna", "Ben", "Cleo", "Gus"])


def test_a_fine_from_the_scorer_takes_two_taps_and_leaves_the_match_alone(screen, server, cli):
    cli("club join Ann Ben")
    cli("club price Bell 0.50")
    phone = scorer(screen, server, "7", game="volle")
    follow(phone, "Fine")
    double_tap(phone, phone.get_by_role("button", name="Bell"))
    tap(phone, "3")
    assert balances(cli) == {"Ann": -50, "Ben": 0}
    assert server.guest.get("/api/matches/1").json()["revision"] == 2


def test_a_repeated_request_counts_once_and_a_stale_one_not_at_all(server, cli):
    cli(f"club join Ann Ben --date {DAY}")
    payment = {"kind": "payment", "date": DAY, "name": "Ann", "amount": "5", "paid": 0}
    result = {"game": "volle", "who-0": "Ann", "result-0": "5", "who-1": "Ben", "result-1": "5"}
    terms = {"price-last": "1", "opening": "9", "was": {"price-last": ""}}
    requests = [
        ("/club/lines", payment, 409),
        (f"/evening/{DAY}/fines", {"name": "Ben", "price": "last"}, 200),
        (f"/evening/{DAY}/result", result, 200),
        (f"/evening/{DAY}/result", result | {"result-1": "6", "replaces": 1}, 409),
        (f"/club/setup?date={DAY}", terms, 422),
    ]
    for number, (address, body, anew) in enumerate(requests):
        ids = (f"a{number}", f"a{number}", f"b{number}")[: 2 + (anew != 200)]
        answers = [server.scorer.post(address, json=body | {"request_id": each}) for each in ids]
        assert [answer.status_code for answer in answers] == [200, 200, anew][: len(ids)], address
    stale = {"price-last": "2", "was": {"price-last": ""}}
    assert server.scorer.post(f"/club/setup?date={DAY}", json=stale).status_code == 409
    assert balances(cli) == {"Ann": 400, "Ben": -100}


def test_money_needs_the_key_but_an_evenings_dues_do_not(server, cli):
    for line in ("join Ann", "price dues 5", "attend Ann", "pay Ann 77.77", "debt Ann 88.88"):
        cli(f"club {line} --date {DAY}")
    private = ["cash", "person?name=Ann", "report", "report.xlsx", "setup"]
    steps = [
        f"/evening/{DAY}/{step}"
        for step in ("settle", "fines", "fines?part", "attendance", "result")
    ]
    for address in [f"/club/{page}" for page in private] + steps:
        assert [who.get(address).status_code for who in (server.guest, server.scorer)] == [401, 200]
    for address in [
        "/club/lines",
        "/club/lines/1",
        "/club/close",
        "/club/rename",
        "/club/setup",
        *steps[1:],
    ]:
        assert server.guest.post(address, json={}).status_code == 401
    public = ["/club?year=2025", f"/evening/{DAY}?part=once", "/history", "/players", "/export.csv"]
    text = "".join(server.guest.get(address).raise_for_status().text for address in public)
    assert "5.00" in text and not any(sum in text for sum in ("77.77", "88.88", "16.11"))


def test_twelve_long_names_fit_a_small_phone_and_the_report_one_sheet(screen, server, cli):
    cli("club", "join", *LONG_NAMES, "--date", DAY)
    cli("club", "price", "Zu spät gekommen und nichts gesagt", "1", "--others", "--date", DAY)
    cli(f"club price dues 5 --date {DAY}")
    for day in (DAY, "2025-03-14"):
        cli(
            "book",
            "add",
            *(f"{n}={len(n) // 4}" for n in LONG_NAMES),
            "--game=volle",
            "--date",
            day,
        )
    phone = screen(f"/?key={server.key}", width=320, locale="de")
    steps = [f"/evening/{DAY}/{step}" for step in ("settle", "fines", "attendance", "result")]
    pages = [f"/club{page}?year=2025" for page in ("", "/cash", "/setup", "/report")]
    for address in [f"/evening/{DAY}", "/matches/1", *steps, *pages]:
        assert phone.goto(server.url + address).ok
        assert phone.evaluate("document.documentElement.scrollWidth") == 320, address
    assert phone.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_a_changed_result_keeps_its_throw_off_and_the_start_can_move(server, cli):
    for line in ("club join A B C", "club price last 1", f"book add A=5 B=5 C=9 --date {DAY}"):
        cli(line)
    cli("book throw-off 1 A=7 B=3")
    server.scorer.post(f"/club/setup/begin?date={DAY}", json={}).raise_for_status()
    rows = {
        f"{key}-{at}": text
        for at, row in enumerate(["A5", "B5", "C8"])
        for key, text in zip(("who", "result"), row, strict=True)
    }
    server.scorer.post(f"/evening/{DAY}/result", json=rows | {"game": "tenpin", "replaces": 1})
    assert balances(cli) == {"A": 0, "B": -100, "C": 0}
    ahead = server.scorer.post("/evening/2162-02-06/attendance", json={"is-A": "present"})
    assert "Is the year right?" in ahead.text


def test_a_league_match_costs_the_club_nothing(server, cli):
    for line in ("join Ann Cleo", "price dues 5", "price guest 2", "price nine 1"):
        cli(f"club {line}")
    teams = {"format": "classic-120", "teams": "H\nAnn\n\nG\nBen"}
    server.scorer.post("/league/new?single", json=teams).raise_for_status()
    start = {"fixtures": {"H": ["H", "G"]}, "start": "H"}
    server.scorer.post("/league/1/week/1", json=start).raise_for_status()
    server.enter(server.guest.get("/api/matches/1").json(), 9)
    assert not any(balances(cli).values()) and "/matches/1" in server.guest.get("/evening").text
    cli("club attend Ann")
    assert balances(cli) == {"Ann": -500, "Cleo": -500}
    for path in ("/matches/1", "/matches/1/score"):
        assert 'href="/league/1/week/1"' in server.scorer.get(path).text
    lineup = server.scorer.get("/new/volle").text.split('name="lineup"')[1].split(">")[0]
    assert "Ann" in lineup and "Ben" not in lineup


def test_old_debts_that_are_typed_later_get_the_day_of_the_opening_cash(server, cli):
    server.scorer.post("/club/setup", json={"date": DAY, "joining": "Ann", "opening": "10"})
    server.scorer.post("/club/setup", json={"debt-Ann": "12,30"}).raise_for_status()
    assert cli(f"club cash --date {DAY} --json").json["people"][0]["balance"] == -1230


def test_booking_one_amount_leaves_the_one_typed_for_another(screen, server, cli):
    for line in ("join Ann Ben", "price dues 5", "attend Ann Ben"):
        cli(f"club {line} --date {DAY}")
    phone = screen(f"/?key={server.key}")
    phone.goto(f"{server.url}/evening/{DAY}/settle")
    amounts = phone.get_by_label("Another amount")
    for name in ("Ann", "Ben"):
        unfold(phone, name)
    for field, text in zip(amounts.all(), ("2", "3"), strict=True):
        field.fill(text)
    press(phone, "Book")
    expect(amounts.last).to_have_value("3")
    expect(amounts.first).to_have_value("")
    assert balances(cli) == {"Ann": -300, "Ben": -500}
    for text, is_taken in (("645", False), ("645,00", True), ("20", True)):  # a forgotten comma
        amounts.last.fill(text)
        assert amounts.last.evaluate("field => field.checkValidity()") == is_taken


def test_the_cash_book_counts_no_cancelled_payment(server, cli):
    cli(f"club join Ann --date {DAY}")
    payment = {"kind": "payment", "date": DAY, "name": "Ann", "amount": "5"}
    for _ in range(3):
        server.scorer.post("/club/lines", json=payment).raise_for_status()
    server.scorer.post("/club/lines/1", json={"cancelled": True}).raise_for_status()
    assert "2 payments" in server.scorer.get("/club/cash?year=2025").text
