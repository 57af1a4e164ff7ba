"""A secretary's season on the pages: what was played stays played."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from bowlgame.values.clock import tonight
from tests.support import LONG_NAMES
from tests.web.tools import follow, new_season, press, unfold

DUEL = "Reds\nAl 150\n\nBlues\nCy 160"


@pytest.fixture
def post(server):
    """The answer's message."""

    def send(path, status=200, **body):
        answer = server.scorer.post(f"/league/1/{path}", json=body)
        assert answer.status_code == status, answer.text
        return answer.json().get("message")

    return send


@pytest.fixture
def enter(server, post):
    """Types a week's first fixture. `r0` is the Reds' first row, and `r0_name` its name."""

    def send(week, status=200, **values):
        page = unescape(server.scorer.get(f"/league/1/week/{week}").text)
        teams = re.search(r'"fixtures": {"\w+": \["(\w+)", "(\w+)"', page).groups()
        sides, body = {team[0].lower(): at for at, team in enumerate(teams)}, {}
        for key, value in values.items():
            if key in ("confirmed", "start"):
                body[key] = teams[0] if key == "start" else value
            elif re.fullmatch(r"[a-z]\d", key):
                cells = enumerate(str(value).split())
                body |= {f"cell-{sides[key[0]]}-{key[1]}-{at}@{teams[0]}": v for at, v in cells}
            else:
                own = key if key == "date" else f"{sides[key[0]]}-{key[1:].strip('_')}"
                body[f"cell-{own.replace('_', '-')}@{teams[0]}"] = value
        return post(f"week/{week}", status, fixtures={teams[0]: teams}, **body)

    return send


def fixtures(cli):
    return cli("league table Winter --json").json["fixtures"]


def text_of(server, path):
    return " ".join(re.sub("<[^>]*>", " ", unescape(server.scorer.get(path).text)).split())


def test_a_make_up_match_with_its_date_changes_nothing_and_one_without_asks(server, cli, enter):
    new_season(server, teams=DUEL, weeks="3", games="1", establish="1", start="2026-01-08")
    enter(1, r0=150, b0=160)
    enter(3, r0=165, b0=160)
    before = fixtures(cli)[-1]
    assert "Week 2 · Thu, Jan 15" in text_of(server, "/league/1").partition("Still to be")[2]
    assert re.search("Week 3: .*, from . : . to", enter(2, 422, r0=210, b0=160))
    enter(2, date="2026-01-24")
    enter(2, r0=210, b0=160)
    assert fixtures(cli)[-1] == before


def test_a_fixture_cannot_be_postponed_in_a_season_without_dates(server, enter, post):
    new_season(server, teams=DUEL)
    assert "first give this week its date" in enter(1, 422, date="2026-01-24")
    post("week/1/date", day="2026-01-08", moves_later="1")
    enter(1, date="2026-01-24")


def test_a_break_moves_the_later_weeks(server, post):
    new_season(server, teams=DUEL, weeks="4", start="2026-01-08")
    post("week/2/date", day="2026-01-16")
    post("week/3/date", day="2026-02-05", moves_later="1")
    days = re.findall(r"Week \d · \w+, (\w+ \d+)", text_of(server, "/league/1/team?name=Reds"))
    assert days == ["Jan 8", "Jan 16", "Feb 5", "Feb 12"]


def test_rosters_change_from_a_day(server, cli, enter, post):
    new_season(server, teams=DUEL, weeks="3", games="1", start="2026-01-08")
    enter(1, r0=100, b0=200)
    before, day = fixtures(cli), {"day": "2026-01-12"}
    replaced = {"team-0-name": "Zoe", "team-0-average": "90"} | day
    assert "Al is no longer in Reds" in post("roster?name=Reds", 422, **replaced)
    post("roster?name=Reds", confirmed=True, **replaced)
    moved = {"team-1-name": "Cy"} | day
    assert "Cy moves from Blues to Reds" in post("roster?name=Reds", 422, **moved)
    post("roster?name=Reds", confirmed=True, **moved)
    post("roster?name=Blues", **{"team-0-name": "Al"}, **day)
    assert fixtures(cli) == before
    enter(2, r0=90, r1=160, b0=150, confirmed=True)
    players = [p for side in fixtures(cli)[1]["sides"] for p in side["players"]]
    assert {p["name"]: p["average"] for p in players} == {"Zoe": 90, "Cy": 160, "Al": 150}
    assert "Zoe joined Reds" in text_of(server, "/league/1/setup")


def test_the_lanes_stay_until_the_night_is_over(server, enter):
    schedule = "1: Reds - Blues; Greens - Golds"
    new_season(server, teams=f"{DUEL}\n\nGreens\n\nGolds", schedule=schedule, games="1")
    enter(1, r0=100, b0=100)
    assert "3–4 Greens Golds" in (page := text_of(server, "/league/1")) and "Enter week 1" in page


def test_a_late_team_takes_the_bye(server, enter, post):
    new_season(server, teams=f"{DUEL}\n\nGreens\nGus", weeks="3", games="1")
    assert re.search(r"3–4 \w+ bye", text_of(server, "/league/1"))
    enter(1, b0=100, g0=100)
    assert "from week 2" in post("roster", **{"team-team": "Limes", "team-0-name": "Lu 140"})
    assert "Week 2" in (page := text_of(server, "/league/1/team?name=Limes")) and "Lu 140" in page


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ({"r0": "1 1", "r1": "1", "b0": "1 1", "b1": "1 1"}, "Bo has an empty game"),
        ({"r0": "1 1", "b0": "1 1", "b1": "1 1"}, "Bo is in the line-up without a score"),
        ({"r0": "1 1", "r1": "1 1"}, "Blues has no scores"),
        ({"r0_name": "Adda"}, "Did you mean Ada?"),
    ],
)
def test_slips_are_pointed_out_before_saving(server, cli, enter, typed, doubt):
    new_season(server, teams="Reds\nAda\nBo\n\nBlues\nCy\nDi", games="2")
    assert doubt in enter(1, 422, **typed) and fixtures(cli) == []
    enter(1, confirmed=True, **typed)


def test_one_absentee_a_side_decides_nothing(server, cli, enter):
    new_season(server, teams="Reds\nAda 200\nBo\n\nBlues\nCy 100\nDi", games="1")
    for typed in ({"r0": "b", "b0": "b"}, {"r1": "150", "confirmed": True}):
        enter(1, **typed)
        assert fixtures(cli)[0]["sides"][0]["points"] is None


def test_a_classic_match_is_undecided_while_its_last_duel_is_played(server, cli, enter):
    new_season(server, format="classic-120", teams="Reds\nAl\nBo\n\nBlues\nCy\nDi")
    enter(1, r0="9 9 9 9", b0="8 8 8 8")
    enter(1, r1="9 9", b1="8 8")
    assert fixtures(cli)[0]["sides"][0]["points"] is None
    assert "Di has not all lanes" in enter(1, 422, r1="9 9 9 9")
    enter(1, r1="9 9 9 9", b1="8 8 8 8")
    assert {side["points"] for side in fixtures(cli)[0]["sides"]} == {4, 0}


def test_importing_again_keeps_what_was_set_since(server, cli, post, tmp_path):
    def load(more=""):
        file.write_text(f'name = "Winter"\nformat = "four-point"\npercent = 90\n{more}')
        assert cli("league", "import", file, "-", stdin=rows).code == 0
        return fixtures(cli)[0]["sides"][0]["players"][0]["handicap"]

    file, rows = tmp_path / "s.toml", "Week,Team,Opponent,Name,G1\n1,R,B,Al,120\n1,B,R,Cy,120"
    assert load() == 90
    post("setup", percent="50")
    assert (load(), load("basis = 200")) == (50, 40)
    assert cli("league import Winter -", stdin=rows).code == 0 and load("basis = 200") == 40
    said = cli("league import Winter -", stdin=rows.replace("Cy,120", "Cy,130")).err
    assert "Week 1: R – B, from 1 : 1 to 0 : 2" in said


def test_a_team_that_forfeits_is_not_put_on_the_lane(server, enter):
    new_season(server, teams=DUEL, start="2026-01-08")
    assert "now has today's date" in enter(1, b_forfeit0="1", start=True)
    assert [s["name"] for s in server.guest.get("/api/matches/1").json()["standings"]] == ["Reds"]


@pytest.mark.parametrize(
    "change", ["sub Al=Sam", "leave Al\njoin Reds=Sam", "join Reds=Sam\nleave Al", "leave Al"]
)
def test_a_change_in_mid_game_gives_the_lane_and_the_season_the_same_pins(
    server, cli, enter, change
):
    teams = "Reds\nAl 150\nBo 140\n\nBlues\nCy 160\nSam 190"
    new_season(server, teams=teams, games="1", game='tenpin {"frames":2,"pins":10}')
    enter(1, b1="-", start=True)
    cli("play --match 1", stdin="3\n" * 6 + change + "\n" + "4\n" * 12)
    match = server.guest.get("/api/matches/1").json()
    at_lane = {side["name"]: side["score"] + side["handicap"] for side in match["standings"]}
    assert {side["team"]: side["pins"] for side in fixtures(cli)[0]["sides"]} == at_lane


def test_a_lane_game_that_is_ended_or_corrected_says_what_follows(server, cli, enter):
    new_season(server, teams=DUEL, games="1", percent="0", game='tenpin {"frames":1,"pins":10}')
    enter(1, start=True)
    cli("play --match 1", stdin="3\nend")
    assert "ended early, so the shots of" in text_of(server, "/league/1/week/1")
    enter(1, start=True)
    cli("play --match 2", stdin="3\n3\n4\n4")
    assert "ended early" not in text_of(server, "/league/1/week/1")
    first = server.guest.get("/api/matches/2").json()["sheets"][0]["name"]
    answer = server.scorer.post(
        "/matches/2/score", json={"entry": f"fix {first} 1 9 0", "revision": 4}
    )
    assert "from 0 : 2 to 2 : 0" in answer.json()["message"]


def test_teams_in_rows_figures_while_typing_and_the_next_season(screen, server):
    phone = screen(f"/?key={server.key}", width=360)
    press(phone, "A league")
    phone.fill("[name=name]", "Winter")
    phone.fill("[name=weeks]", "1")
    phone.fill("[name=teams]", "Reds\tSue Brown\t184")
    expect(phone.locator("[data-part=pasted] tbody tr")).to_have_text(["Sue Brown 184"])
    press(phone, "Save")
    phone.get_by_label("Team's name", exact=True).fill("Blues")
    phone.get_by_label("Name 1").click()
    phone.keyboard.type("Cy\n150")
    press(phone, "Save")
    phone.goto(f"{server.url}/league/1")
    follow(phone, "Enter week 1")
    for name, pins in (("Sue Brown", 200), ("Cy", 170)):
        for game in (1, 2, 3):
            phone.get_by_label(f"{name}, {game}").fill(str(pins - 10 * game * (name == "Cy")))
    grid = phone.locator(".grid")
    for figure in ("Avg 184 · Hdcp 32 · Total 600", "With handicap 696", "With handicap 639"):
        expect(grid).to_contain_text(figure)
    expect(grid.locator("strong")).to_contain_text(re.compile("4 : 0|0 : 4"))
    phone.get_by_label("Cy, 3").fill("400")
    expect(phone.locator("[data-part=problem]")).to_contain_text('"400" is no score')
    phone.get_by_label("Cy, 3").fill("140")
    press(phone, "Save")
    phone.goto(f"{server.url}/league/1")
    follow(phone, "Winners and awards")
    follow(phone, "Begin the next season")
    expect(phone.locator("[data-part=pasted] tbody tr")).to_have_text(["Sue Brown 200", "Cy 150"])


def test_one_scorer_enters_a_classic_match(screen, server, cli):
    phone = screen(f"/?key={server.key}", width=360, locale="de")
    phone.goto(f"{server.url}/league/new?single=&format=classic-120")
    for side, team, names in (("home", "Heim", LONG_NAMES[:7]), ("guests", "Gast", LONG_NAMES[7:])):
        phone.fill(f"[name={side}-team]", team)
        for row, name in enumerate(names):
            phone.fill(f"[name={side}-{row}-name]", name)
    phone.fill("[name=home-0-number]", "D 4711")
    press(phone, "Speichern")
    expect(phone.locator(".grid")).to_contain_text(f"Ersatzbank: {LONG_NAMES[6]}")
    assert not re.search("Spieltag|blind|Handicap", phone.locator("main").inner_text())
    tv = screen("/league/1/tv", width=1280, height=720, locale="de")
    for name, typed in ((LONG_NAMES[0], "91\n44\n1\n88\n53\n0"), (LONG_NAMES[7], "90\n35\n3")):
        phone.get_by_label(f"{name}, Volle 1").click()
        phone.keyboard.type(typed)
    unfold(phone, "Für den Spielbericht")
    phone.get_by_label("Bahnanlage").fill("Sportheim")
    expect(phone.locator(".grid")).to_contain_text("Gesamt 276")
    press(phone, "Speichern")
    expect(tv.locator(".newest")).to_contain_text("Hochrechnung 3312 : 2500")
    follow(phone, "Spielbericht")
    for text in ("Sportheim", "D 4711", "179 97 1 276"):
        expect(phone.locator("main")).to_contain_text(text)
    assert phone.pdf(format="A4").count(b"/Type /Page\n") == 1
    phone.goto(f"{server.url}/league/1/week/1")
    phone.get_by_label(f"{LONG_NAMES[0]}, 1", exact=True).fill("140")
    press(phone, "Speichern")
    expect(phone.locator(".notice.bad")).to_contain_text("140 und 135")
    assert tonight() in cli("book export --json").out


def test_what_a_save_would_bring_along_unseen_is_asked_about(server, enter, post):
    new_season(
        server,
        teams="Reds\nAl 150\nBo 175\n\nBlues\nCy 160\nDi 160",
        players="2",
        weeks="3",
        start="2026-01-08",
    )
    full = {"r0": "99 99 99", "b0": "99 99 99", "b1": "99 99 99"}
    assert "a vacancy counts" in enter(2, 422, r1="99 99", **full)
    enter(2, r1="99 99 99", **full)
    assert "up to week 2" in post("week/1/date", 422, day="2026-01-09", moves_later="1")


def test_two_substitutes_are_asked_about_and_nobody_plays_two_duels(server, enter):
    new_season(server, teams="Reds\nAl\nBo\n\nBlues\nCy\nDi", format="classic-120", players="2")
    late = {"r2_name": "Sub", "r2_2": "150", "r2_3": "150"}
    assert '"Al / Sub"' in enter(1, 422, r0="150 150", r1="140 140", **late)
    both = {"r0_name": "Al / Bo", "r0": "1 1 1 1", "r1": "2 2 2 2", "confirmed": True}
    assert "Bo" in enter(1, 422, **both)
