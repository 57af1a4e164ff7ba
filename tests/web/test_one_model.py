"""One person, one result, whichever way they came in and whatever is changed afterwards."""

import re
from datetime import datetime
from html import unescape

import pytest

from bowlgame.values import clock
from tests.book.tools import games_by_player
from tests.web.tools import new_season

TITLES = "Week,Team,Opponent,Name,Game 1,Game 2\n"
WEEK = (
    TITLES
    + "1,Reds,Blues,Ada,181,160\n1,Reds,Blues,Bo,a140,blind\n"
    + "1,Blues,Reds,Cy,199,170\n1,Blues,Reds,Vacant,,\n"
)
FIXTURE = {"fixtures": {"Reds": ["Reds", "Blues"]}}
ONE_FRAME = 'tenpin {"frames":1,"pins":10}'


def cells(**texts):
    """`c0_1_name` is the cell `0-1-name` of the Reds' fixture."""
    return {f"cell-{key[1:].replace('_', '-')}@Reds": text for key, text in texts.items()}


def save(server, week=1, status=200, **body):
    answer = server.scorer.post(f"/league/1/week/{week}", json=FIXTURE | {"confirmed": True} | body)
    assert answer.status_code == status, answer.text
    return answer.json()


def scores(cli, season="Winter"):
    fixtures = cli("league", "table", season, "--json").json["fixtures"]
    return {
        (side["team"], player["name"]): player["scores"]
        for fixture in fixtures
        for side in fixture["sides"]
        for player in side["players"]
    }


def pins(cli, *flags):
    return {row["player"]: row["pins"] for row in cli("stats", "--json", *flags).json["players"]}


def assert_whole(server, cli, tmp_path):
    for page in ("", "/sheet", "/sheet.xlsx", "/tv", "/week/1", "/setup"):
        assert server.scorer.get(f"/league/1{page}").status_code == 200, page
    export, other = cli("book export --json").out, tmp_path / "other.sqlite"
    assert cli("book", "import", "-", "--book", other, stdin=export).code == 0


def earlier_versions(server, page="week/1"):
    return re.findall(r'"version": (\d+)', unescape(server.scorer.get(f"/league/1/{page}").text))


def put_back(server, version):
    server.scorer.post(
        "/league/1/put-back", json={"version": int(version), "confirmed": True}
    ).raise_for_status()


@pytest.fixture
def lane_game(server):
    """The first of two games has been bowled at the lane: Ada 3, Bo 7 against Cy 5, Di 9."""
    teams = "Reds\nAda\nBo\n\nBlues\nCy\nDi\n\nGreens\nEve\n\nGolds\nFay"
    schedule = "1: Reds - Blues; Greens - Golds"
    new_season(server, games="2", game=ONE_FRAME, teams=teams, weeks="", schedule=schedule)
    save(server, start="Reds")
    server.enter({"id": 1, "revision": 0}, *"12342345")


@pytest.mark.parametrize(
    "ways", ["league", "league book", "book league", "league book league book"]
)
def test_league_games_are_in_the_statistics_once_and_absentees_stay_out(cli, tmp_path, ways):
    (file := tmp_path / "week.csv").write_text(WEEK)
    for way in ways.split():
        assert cli(way, "import", *["four-point"] * (way == "league"), file).code == 0
    assert pins(cli) == {"Ada": 341, "Cy": 369}


def test_a_typed_score_takes_the_place_of_a_lane_game_in_the_statistics(server, cli, lane_game):
    save(server, **cells(c0_0_0="4", c0_0_1="2", c0_1_0="7"))
    assert pins(cli) == {"Ada": 6, "Bo": 7, "Cy": 5, "Di": 9}
    save(server, **cells(c0_0_0=""))
    assert pins(cli)["Ada"] == 5


def test_one_rename_reaches_the_club_the_season_and_its_earlier_versions(server, cli):
    cli("club join Ada")
    cli("league import four-point -", stdin=WEEK)
    save(server, **cells(c0_0_0="100"))
    assert cli("book rename Ada Adele").code == 0
    assert "Ada" not in server.scorer.get("/league/1/week/1").text
    server.scorer.post("/league/1/rename", json={"old": "Reds", "new": "Ruby"}).raise_for_status()
    put_back(server, *earlier_versions(server))
    assert scores(cli, "four-point")["Ruby", "Adele"] == [181, 160]
    server.scorer.post("/league/1/rename", json={"old": "Adele", "new": "Addi"}).raise_for_status()
    assert [each["name"] for each in cli("club cash --json").json["people"]] == ["Addi"]


def test_two_teams_of_one_name_are_not_pooled(cli):
    for members, shots in (("Ann,Ben", "1\n2\n"), ("Cy,Di", "3\n4\n"), ("Ben,Ann", "1\n1\n")):
        cli(
            "play",
            "--team",
            f"Team 1={members}",
            "--shared-sheet",
            "--set=frames=2",
            stdin=shots * 2,
        )
    totals = {name: total for name, total in pins(cli).items() if total}
    assert totals == {"Team 1 (Ann, Ben)": 10, "Team 1 (Cy, Di)": 14}


def test_two_members_of_one_name_are_not_made_one_in_silence(server, cli):
    def join(names):
        return server.scorer.post("/club/setup", json={"joining": names})

    assert "Peter" in join("Peter\nAnna\npeter").json()["message"]
    assert cli("club join Peter Peter").code == 1
    assert join("Peter").is_success and join("Peter").status_code == 422
    assert "member already" in cli("club join Peter").err


def test_a_lane_game_stays_one_when_its_name_is_retyped(server, cli, lane_game):
    answer = save(server, **cells(c0_0_name="Adele", c0_0_1="8"))
    assert "Ada" in answer["message"] and "Adele" in answer["message"]
    assert {name: own for (team, name), own in scores(cli).items() if team == "Reds"} == {
        "Adele": [3, 8],
        "Bo": [7, None],
    }
    assert pins(cli) == {"Adele": 11, "Bo": 7, "Cy": 5, "Di": 9}
    put_back(server, *earlier_versions(server))
    assert pins(cli) == {"Ada": 3, "Bo": 7, "Cy": 5, "Di": 9}


def test_a_lane_game_stays_one_when_it_is_imported_in_another_spelling(server, cli, lane_game):
    rows = "1,Reds,Blues,Bo B.,7,1\n1,Reds,Blues,Ada A.,3,1\n1,Blues,Reds,Cy,5,1\n"
    assert cli("league import Winter -", stdin=TITLES + rows).code == 0
    assert sum(sum(filter(None, own)) for own in scores(cli).values()) == 27
    assert pins(cli) == {"Ada A.": 4, "Bo B.": 8, "Cy": 6, "Di": 9}


def test_a_lane_game_stays_with_its_team_whatever_opponent_is_imported(server, cli, lane_game):
    rows = "1,Reds,Greens,Ada,3,1\n1,Reds,Greens,Bo,7,1\n1,Greens,Reds,Eve,2,2\n"
    assert cli("league import Winter -", stdin=TITLES + rows).code == 0
    assert {who for who in scores(cli) if who[1] in ("Cy", "Di")} == {
        ("Blues", "Cy"),
        ("Blues", "Di"),
    }


def test_a_stale_page_gives_no_score_to_the_wrong_bowler(screen, server, cli):
    new_season(server)
    phone = screen(f"/?key={server.key}")
    phone.goto(f"{server.url}/league/1/week/1")
    save(server, **cells(c0_0_name="Bo", c0_1_name="Ada"))
    phone.get_by_label("Ada, 1").first.fill("200")
    with phone.expect_response("**/week/1*") as answer:
        phone.get_by_role("button", name="Save").click()
    assert answer.value.status == 409 and scores(cli) == {}


def test_a_typed_total_and_a_later_lane_correction_both_show(server, cli, tmp_path):
    new_season(server, "?single", format="classic-120", teams="Reds\nAda\n\nBlues\nCy", weeks="")
    save(server, start="Reds")
    cli("play --match 1", stdin="90+40\n" * 8)
    save(server, **cells(c0_0_total="520"))
    assert cli("play --match 1", stdin="fix Ada 1 91+40").code == 0
    assert_whole(server, cli, tmp_path)
    assert re.search("520.*521", server.guest.get("/league/1").text)


def test_a_negative_lane_total_shows(server, cli, tmp_path):
    game = 'berg-und-talfahrt {"weights":[1,-1]}'
    new_season(server, format="pins", games="1", game=game, teams="Reds\nAda\n\nBlues\nCy")
    save(server, start="Reds")
    cli("play --match 1", stdin="1\n9\n5\n5")
    assert_whole(server, cli, tmp_path)
    assert min(scores(cli).values()) < [0]


def test_the_game_does_not_change_under_an_open_match(server, cli, tmp_path):
    new_season(server, teams="Reds\nAda\n\nBlues\nCy")
    save(server, start="Reds")
    assert server.scorer.post("/league/1/setup", json={"game": ONE_FRAME}).status_code == 422
    cli("play --match 1", stdin="X\n" * 24)
    assert_whole(server, cli, tmp_path)


def test_fewer_games_hide_no_lane_score(server, cli, tmp_path, lane_game):
    save(server, start="Reds")
    server.enter({"id": 2, "revision": 0}, *"11111111")
    assert server.scorer.post("/league/1/setup", json={"games": "1"}).status_code == 422
    assert_whole(server, cli, tmp_path)


def test_a_side_of_101_rows_shows_and_travels(server, cli, tmp_path):
    rows = "".join(f"1,Reds,Blues,Bowler {n},100,100\n" for n in range(101))
    assert cli("league import four-point -", stdin=TITLES + rows).code == 0
    assert_whole(server, cli, tmp_path)


def test_an_absentee_alone_makes_no_evening(server, cli):
    cli("club join Ann Ben --date 2025-01-01")
    cli("club price dues 5 --date 2025-01-01")
    server.scorer.post("/evening/2025-02-01/attendance", json={"is-Ann": "absent"})
    cli("club attend Ann --absent --date 2025-03-01")
    assert [each["charged"] for each in cli("club cash --json").json["people"]] == [0, 0]
    assert "2025-0" not in server.guest.get("/history").text


def test_a_repeated_rename_is_answered_like_the_first(server, cli):
    cli("book add Anna=5 --game volle")
    body = {"old": "Anna", "new": "Anne"}
    first, second = (server.scorer.post("/club/rename", json=body) for _ in range(2))
    assert second.json() == first.json() and games_by_player(cli) == {"Anne": 1}


def test_no_sum_outlives_a_wrong_clock(cli, monkeypatch):
    def at(moment):
        monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(moment).astimezone())

    at("2026-03-15T20:00")
    cli("club join Ann --date 2026-01-01")
    cli("club price monthly 10 --date 2026-01-01")
    at("2028-03-15T20:00")
    cli("club pay Ann 1")
    at("2026-03-15T20:00")
    assert cli("club cash Ann --json").json["charged"] == 3000


def test_an_opening_cash_after_earlier_money_is_refused(cli):
    cli("club earn 5 Raffle --date 2025-01-01")
    assert "2025-01-01" in cli("club opening 100 --date 2025-02-01").err
    assert cli("club cash --json").json["cash"] == 500


def test_a_new_book_does_not_overwrite_the_backup_of_one_with_only_money(cli, book_path):
    cli("club opening 100")
    book_path.unlink()
    cli("club join Ann")
    backups = cli("book restore --json").json["backups"]
    assert 10000 in [cli("club", "cash", "--json", "--book", b).json["cash"] for b in backups]
    assert any("1 entry in the cash book" in cli("book", "restore", b).err for b in backups)


@pytest.mark.parametrize(
    ("row", "games"),
    [
        ("Week,Team,Name,Game 1,Game 2\n2,Reds,Ada,181,160", 4),
        ("Name,Game 1,Game 2\nAda,181,160", 4),
        ("Week,Team,Name,Game 1,Game 2\n1,Reds,Ada,160,181", 4),
        ("Team,Name,Game 1,Game 2\nReds,Ada,181,160", 2),
    ],
)
def test_equal_totals_are_a_league_night_only_with_enough_signs(cli, row, games):
    cli("league import four-point -", stdin=WEEK)
    cli("book import -", stdin=row)
    assert games_by_player(cli)["Ada"] == games


def test_a_corrected_score_does_not_bring_its_imported_twin_back(server, cli):
    cli("book import -", stdin=WEEK)
    cli("league import four-point -", stdin=WEEK)
    save(server, **cells(c0_0_0="187"))
    assert pins(cli)["Ada"] == 187 + 160


def test_a_merge_gives_lane_games_to_whom_the_copy_has_given_them(server, cli, tmp_path, lane_game):
    cli("book", "backup", before := tmp_path / "before.sqlite")
    for names in ({"c0_0_name": "Zoe"}, {"c0_1_name": "Ada"}):
        save(server, **cells(**names))
    cli("book", "import", "-", "--book", before, stdin=cli("book export --json").out)
    assert pins(cli, "--book", before) == pins(cli) == {"Ada": 7, "Zoe": 3, "Cy": 5, "Di": 9}


NAMESAKES = TITLES + (
    "1,Reds,Blues,Ada,181,160\n1,,,Pat,140,141\n1,Blues,Reds,Cy,199,170\n1,,,Pat,101,102\n1,,,Sam,,133\n"
)


def test_a_file_with_blank_teams_and_namesakes_counts_once_as_games_too(cli):
    cli("league import four-point -", stdin=NAMESAKES)
    assert cli("book", "rename", "Pat (Blues)", "Patrick").code == 0
    cli("book import -", stdin=NAMESAKES)
    assert pins(cli) == {"Ada": 341, "Pat": 281, "Cy": 369, "Patrick": 203, "Sam": 133}


def test_an_old_file_finds_a_renamed_team_and_its_renamed_namesake(server, cli):
    new_season(server, games="2", teams="Reds\nAda\nPat\n\nBlues\nCy\nPat")
    cli("league import Winter -", stdin=NAMESAKES)
    for body in ({"old": "Blues", "new": "Navy"}, {"old": "Pat", "new": "Patrick", "team": "Navy"}):
        server.scorer.post("/league/1/rename", json=body).raise_for_status()
    assert cli("league import Winter - --json", stdin=NAMESAKES).json["changed"] == 0
    assert scores(cli)["Navy", "Patrick"] == [101, 102]


def test_a_team_that_loses_its_opponent_keeps_its_scores_and_is_paired_again(server, cli):
    golds = "1,Golds,Greens,Fay,11,12\n1,Greens,Golds,Eve,13,14\n"
    cli("league import four-point -", stdin=WEEK + golds)
    before, table = pins(cli), cli("league table four-point --json").json["table"]
    other = "1,Reds,Greens,Ada,181,160\n1,Greens,Reds,Eve,13,14\n"
    said = cli("league import four-point -", stdin=TITLES + other).err
    assert "Blues has no opponent" in said and "Golds has no opponent" in said
    assert pins(cli) == before
    put_back(server, earlier_versions(server)[-1])
    server.scorer.post("/league/1/week/1?team=Golds&team=Greens", json={"fixtures": {}})
    assert cli("league table four-point --json").json["table"] == table


def test_a_classic_game_with_a_lane_of_nothing_is_in_the_statistics(server, cli):
    new_season(server, "?single", format="classic-120", teams="Reds\nAda\n\nBlues\nCy", weeks="")
    save(server, start="Reds")
    cli("play --match 1", stdin="0+0\n" + "90+40\n" * 7)
    assert sorted(pins(cli).values()) == [390, 520]
