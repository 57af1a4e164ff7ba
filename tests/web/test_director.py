"""A tournament on the pages."""

import pytest
from playwright.sync_api import expect

from tests.book.tools import games_by_player, sql
from tests.tournament.tools import places
from tests.web.tools import agree, follow, press, press_and_agree, problem, tap, unfold


@pytest.fixture
def post(server):
    def send(path, **body):
        return server.scorer.post(f"/tournaments/{path}", json=body)

    return send


@pytest.fixture
def cup(post):
    """Two of three go on, after one game."""

    def set_up(entrants="Ada\nBo\nCy", **more):
        rules = {"name": "Cup", "0-games": "1", "0-advance": "2"} | more
        fields = {f"set-{key}": text for key, text in rules.items()}
        answer = post("new?template=knockout", entrants=entrants, **fields)
        assert answer.is_success, answer.text

    return set_up


def scores(**pins):
    return {f"set-pins-0-0-0-{key}": str(own) for key, own in pins.items()}


def table(cli):
    return cli("tournament table Cup --json").json


def director(screen, server, path):
    (phone := screen(f"/?key={server.key}", 360)).goto(server.url + path)
    return phone


def test_from_a_template_through_a_roll_off_to_the_certificates(screen, server, cli):
    phone = screen(f"/?key={server.key}", 360)
    press(phone, "A tournament")
    follow(phone, "Qualifying and knockout")
    for name, text in {"name": "Cup", "0-games": "1", "0-advance": "2"}.items():
        phone.fill(f"[name=set-{name}]", text)
    phone.fill("[name=entrants]", "1. Ada 180\n2. <b>Bo\n3. Cy")
    press(phone, "Save")
    follow(phone, "Scores: Qualifying")
    phone.get_by_label("Ada: Game 1").focus()
    phone.keyboard.type("200\n150\n150\n")
    expect(phone.locator(".tie")).to_contain_text("<b>Bo and Cy are tied on the cut")
    for field, count in zip(phone.locator(".tie input").all(), ("8", "9"), strict=True):
        field.fill(count)
    press(phone, "Save the roll-off")
    follow(phone, "On to: Knockout")
    expect(phone.locator(".bracket p")).to_have_text(["Ada", "Cy"])
    follow(phone, "Scores: Knockout")
    phone.get_by_label("Ada: Game 1").fill("186")
    press(phone, "Save")
    assert "needs 187" in server.guest.get("/tournaments/1/entrants").text
    phone.get_by_label("Cy: Game 1").fill("187")
    press(phone, "Save")
    follow(phone, "Places")
    follow(phone, "Certificates")
    expect(phone.locator(".certificate .winner")).to_have_text(["Cy", "Ada", "<b>Bo"])


def test_a_late_correction_asks_and_later_scores_stay_until_set_aside(
    screen, server, cli, cup, post
):
    cup()
    post("1/stage/1", **scores(ada=200, bo=190, cy=180))
    post("1/stage/2", **scores(ada=150, bo=160))
    phone = director(screen, server, "/tournaments/1/stage/1")
    phone.get_by_label("Cy: Game 1").fill("195")
    press_and_agree(phone, "Save", "by the scores before it Cy would")
    expect(phone.locator(".scores")).to_contain_text("was 180")
    assert places(table(cli)) == "1.Bo 2.Ada 3.Cy"
    phone.get_by_role("button", name="Set the later scores of Bo aside").press("Enter")
    expect(phone.locator("#question")).to_contain_text("no longer count")
    phone.locator("#question .primary").press("Enter")
    agree(phone, "Ada against Bo becomes Ada against Cy")
    assert [side["total"] for side in table(cli)["stages"][1]["matches"][0]["sides"]] == [150, None]
    assert "Bo" in (page := server.scorer.get("/tournaments/1/stage/2").text) and "160" in page


def test_a_game_tapped_at_the_lane_counts_once_and_costs_no_dues(screen, server, cli, cup, post):
    server.scorer.post("/club/setup?date=2025-01-01", json={"joining": "Ada", "price-dues": "5"})
    cup("Ada 120\nBo", percent="100")
    phone = director(screen, server, "/tournaments/1/stage/1")
    press(phone, "Score the next game at the lane")
    tap(phone, *["X", "0", "0"] * 9, "X", "X", "X", "0", "0")
    follow(phone, "To the scores")
    expect(phone.get_by_label("Ada: Game 1")).to_have_value("300")
    assert [own["total"] for own in table(cli)["stages"][0]["standings"]] == [400, 0]
    assert games_by_player(cli) == {"Ada": 1, "Bo": 1}
    assert cli("club cash --json").json["people"][0]["charged"] == 0
    assert post("1/stage/1", **scores(ada=299)).is_success
    assert [own["high"] for own in cli("stats --json").json["players"]] == [299, 0]
    post("1/stage/2", **scores(ada=100))
    assert server.scorer.post("/matches/1/void", json={"void": True}).is_success
    assert games_by_player(cli) == {"Ada": 2}


def test_a_second_phone_overwrites_nothing_unseen(screen, server, cup, post, cli):
    cup()
    phone = director(screen, server, "/tournaments/1/stage/1")
    post("1/stage/1", **scores(ada=200, bo=190))
    phone.get_by_label("Ada: Game 1").fill("100")
    press(phone, "Save")
    problem(phone).to_contain_text("Ada, game 1")
    assert table(cli)["stages"][0]["standings"][0]["total"] == 200


def test_no_score_gets_past_an_open_tie_or_into_a_stage_that_was_not_reached(cup, post):
    cup()
    post("1/stage/1", **scores(ada=200, bo=190, cy=190))
    assert "Bo is not in Knockout" in post("1/stage/2", **scores(bo=100)).text
    assert "is no score" in post("1/stage/1", **scores(ada=301)).text


def test_a_withdrawal_lets_the_next_move_up_until_the_stage_has_begun(cup, post, cli):
    cup()
    post("1/stage/1", **scores(ada=200, bo=190, cy=180))
    assert "now in: Cy" in post("1/withdraw", keys=["bo"]).text
    post("1/withdraw", keys=["bo"], confirmed=True)
    post("1/stage/2", **scores(cy=100))
    assert post("1/withdraw", keys=["ada"]).is_success
    assert places(found := table(cli)) == "1.Cy 2.Ada 3.Bo" and found["over"]
    assert "can only withdraw" in post("1/entrant/remove", key="ada", removed=True).text


def test_lanes_are_drawn_evenly_in_each_squad_and_kept_for_a_latecomer(cup, post, book_path):
    cup("\n".join(f"P{at}\t150\tA\t{at % 2}" for at in range(16)))
    post("1/lanes", lanes="3-6")
    crowds = "SELECT squad, lane, count(*) FROM entrants GROUP BY 1, 2"
    assert sql(book_path, crowds) == [(squad, lane, 2) for squad in "01" for lane in range(3, 7)]
    before = sql(book_path, "SELECT lane FROM entrants ORDER BY id")
    post("1/entrants", entrants="Late")
    post("1/lanes", lanes="3–6")
    assert sql(book_path, "SELECT lane FROM entrants ORDER BY id") == [*before, (3,)]


def test_fees_stay_apart_from_the_club_and_follow_a_corrected_name(screen, server, cup, post, cli):
    cup("Ada 150 / Bo 160\nReds: Cy / Di", size="2", fee="10", expenses="2.50")
    for _ in range(2):
        assert post("1/cash", **{"set-Ada": "10", "set-Bo": "4"}).is_success
    assert (
        "takes the place of Ada" in post("1/entrant?who=ada+/+bo", **{"set-0-name": "Adele"}).text
    )
    post("1/entrant?who=ada+/+bo", confirmed=True, **{"set-0-name": "Adele"})
    phone = director(screen, server, "/tournaments/1/cash")
    expect(phone.locator(".figures")).to_contain_text("26.00")
    expect(phone.get_by_label("Adele")).to_have_value("10.00")
    assert [(own["name"], own["prize"]) for own in table(cli)["places"]] == [
        ("Adele / Bo", 1500),
        ("Reds", 1500),
    ]
    assert cli("club cash --json").json["cash"] == 0
    assert server.guest.get("/tournaments/1/cash").status_code == 401


def test_a_file_is_previewed_with_what_it_changes(screen, server, cup, cli, tmp_path):
    cup()
    phone = director(screen, server, "/tournaments/1/import")
    (path := tmp_path / "a.csv").write_text("Stage,Name,Score\nsemi,Ada,200\nQualifying,Bo,100")
    phone.set_input_files("[type=file]", path)
    expect(phone.locator("#preview")).to_contain_text('line 2: there is no stage "semi"')
    (path := tmp_path / "b.csv").write_text("Name,Score\nAda,200\nDi,100")
    phone.set_input_files("[type=file]", path)
    expect(phone.locator("#preview")).to_contain_text("1 new entrant, and 2 new or changed scores")
    press(phone, "Save")
    expect(phone.locator("h1")).to_have_text("Cup")
    unfold(director(screen, server, "/tournaments/1/stage/1"), "2 have games left")


def test_the_tv_pages_through_a_long_field_and_follows_a_score(screen, server, cup, post):
    cup("\n".join(f"P{at}" for at in range(30)), **{"0-games": "2", "0-advance": "8"})
    post("1/stage/1", **scores(**{f"p{at}": 200 - at for at in range(30)}))
    tv = screen("/more", 1280, 720)
    tv.clock.install()
    tv.goto(f"{server.url}/tournaments/1/tv")
    shown = tv.locator("[data-screen].shown")
    expect(shown.locator("tr").nth(9)).to_have_class("cut")
    expect(shown.locator("tr").nth(10)).to_contain_text("needs 195")  # 2 × 193 + 1 − 192
    post("1/stage/1", **scores(p29=300))
    expect(shown.locator("tr").nth(1)).to_contain_text("P29")
    tv.clock.fast_forward(8_000)
    expect(shown).to_contain_text("2/3")
    expect(shown.locator("tr").nth(1)).to_contain_text("P11")
    expect(tv.locator("[data-screen]:visible")).to_have_count(1)


def test_typing_over_a_running_game_asks_and_the_lanes_total_stays_in_sight(server, cup, post):
    cup("Ada")
    post("1/stage/1", play='[["ada", 0, 0]]')
    assert "is running at the lane" in post("1/stage/1", **scores(ada=147)).text
    post("1/stage/1", confirmed=True, **scores(ada=147))
    server.enter(server.guest.get("/api/matches/1").json(), *["X"] * 12)
    assert "lane: 300" in server.scorer.get("/tournaments/1/stage/1").text
