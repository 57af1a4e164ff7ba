import json
import random
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from bowlgame import Match
from bowlgame.limits import MOST_STREAMS
from tests.support import ALL_GAMES, play_randomly

ENTRIES = "/api/matches/1/entries"


def refusal(answer):
    assert answer.json().keys() == {"code", "message"}
    return answer.status_code, answer.json()["code"]


def snapshots(response):
    return (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def test_a_match_from_start_to_end(server):
    match = server.new_match(options={"frames": 1}, handicaps={"Ben": 3}, lane=2)
    assert (match["revision"], match["turn"], match["lane"], "X" in match["choices"]) == (
        0,
        "Ann",
        "2",
        True,
    )
    match = server.enter(match, "8:7-10", 1, "4", "3")
    assert match == server.guest.get("/api/matches/1").json()
    assert (match["over"], match["turn"], match["choices"]) == (True, None, [])
    assert match["standings"][0] == {"name": "Ben", "score": 7, "handicap": 3, "place": 1}
    assert match["sheets"][0]["frames"] == [{"shots": [8, 1], "marks": ["(8)", "1"], "total": 9}]


def test_matches_are_listed_newest_first_in_pages(server):
    for _ in range(3):
        server.new_match()
    first = server.guest.get("/api/matches?limit=2")
    rest = server.guest.get(first.links["next"]["url"])
    assert [match["id"] for match in first.json() + rest.json()] == [3, 2, 1] and not rest.links


def test_a_retry_counts_once_also_across_a_restart(server):
    assert server.new_match(request_id="m")["id"] == server.new_match(request_id="m")["id"]
    body = {"entry": "7", "revision": 0, "request_id": "a"}
    assert server.scorer.post(ENTRIES, json=body).json()["revision"] == 1
    server.stop(9)
    server.start()
    assert server.scorer.post(ENTRIES, json=body).json()["revision"] == 1
    assert refusal(server.scorer.post(ENTRIES, json=body | {"request_id": "b"})) == (
        409,
        "stale-revision",
    )


def test_of_simultaneous_taps_one_counts(server):
    server.new_match()
    bodies = [{"entry": "X", "revision": 0, "request_id": str(n)} for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda body: server.scorer.post(ENTRIES, json=body), bodies))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7


def test_bad_requests_get_clear_refusals(server):
    server.new_match()
    for path, body, expected in [
        (ENTRIES, {"entry": "11", "revision": 0}, (422, "too-many-pins")),
        (ENTRIES, {"entry": "7"}, (422, "bad-request")),
        (ENTRIES, {"entry": ["7"], "revision": 0}, (422, "bad-request")),
        (ENTRIES, {"entry": "7", "revision": 10**30}, (409, "stale-revision")),
        (ENTRIES, {"entry": "7", "revision": 0, "request_id": "\ud800"}, (422, "bad-request")),
        (ENTRIES, {"entry": "x" * 200_000, "revision": 0}, (413, "limit")),
        (ENTRIES, [], (400, "bad-request")),
        ("/api/matches/9/entries", {"entry": "7", "revision": 0}, (404, "not-found")),
        ("/api/matches", {"game": "chess", "players": ["A"]}, (422, "unknown-game")),
        ("/api/matches", {"players": ["A" * 61]}, (422, "limit")),
        ("/api/matches", {"players": ["A"], "team": {}}, (422, "bad-request")),
        ("/api/matches", {"players": ["A"], "options": {"rules": "x.toml"}}, (422, "bad-option")),
        ("/api/matches/1", {}, (405, "wrong-method")),
    ]:
        assert refusal(server.scorer.post(path, content=json.dumps(body))) == expected, body
    assert refusal(server.scorer.post(ENTRIES, content=iter([b" " * 60_000] * 2))) == (413, "limit")
    assert refusal(server.scorer.post(ENTRIES, content="[" * 50_000)) == (400, "bad-request")
    for path in ("/api/matches/x", "/api/matches/" + "9" * 30, "/api/matches/2/events", "/api/no"):
        assert refusal(server.guest.get(path)) == (404, "not-found")
    assert server.guest.get("/api/matches/1").json()["revision"] == 0


def test_only_the_key_writes(server):
    server.new_match()
    for path in ("/api/matches", ENTRIES, "/matches/1/void", "/evening/2025-01-01/prices"):
        for headers in ({}, {"Authorization": "Bearer guess"}):
            assert refusal(server.guest.post(path, json={}, headers=headers)) == (401, "no-key")
    assert server.guest.get("/?key=guess").status_code == 401
    link = server.guest.get(f"/?key={server.key}")
    assert link.headers["location"] == "/" and "HttpOnly" in link.headers["set-cookie"]
    assert server.guest.post(ENTRIES, json={"entry": "7", "revision": 0}).status_code == 200


def test_the_key_can_be_renewed(server, book_path):
    assert server.key not in server.greeting
    server.stop()
    server.start("--new-key")
    assert server.scorer.post("/api/matches", json={"players": ["A"]}).status_code == 401
    assert server.guest.get(re.search(r"/\?key=\S+", server.greeting)[0]).status_code == 303
    assert book_path.with_suffix(".sqlite.key").stat().st_mode & 0o077 == 0


def test_another_website_can_neither_write_nor_read(server):
    server.new_match()
    for headers in (
        {"Origin": "http://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert server.scorer.get("/api/matches", headers=headers).status_code == 403
        body = {"entry": "7", "revision": 0}
        assert server.scorer.post(ENTRIES, json=body, headers=headers).status_code == 403
    own = {"Origin": f"http://127.0.0.1:{server.port}"}
    assert server.scorer.post(ENTRIES, json=body, headers=own).status_code == 200


def test_events_follow_the_server_and_the_terminal_and_ctrl_c_ends_them(server, cli):
    match = server.new_match()
    with server.guest.stream("GET", "/api/matches/1/events") as response:
        events = snapshots(response)
        assert next(events) == match
        assert server.enter(match, "X") == next(events)
        cli("play --resume", stdin="X")
        assert next(events)["revision"] == 2
        assert server.stop() == 0


def test_open_streams_are_limited(server):
    def open_stream():
        connection = streams.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        connection.sendall(b"GET /api/matches/1/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return connection.recv(12)[-3:]

    match = server.new_match()
    with ExitStack() as streams:
        assert [open_stream() for _ in range(MOST_STREAMS + 1)] == [b"200"] * MOST_STREAMS + [
            b"503"
        ]
        assert server.enter(match, "7")["revision"] == 1
    with ExitStack() as streams:
        assert any(open_stream() == b"200" for _ in range(200))


def test_a_busy_port(server, cli):
    outcome = cli(f"serve --port {server.port}")
    assert outcome.code == 1 and "is in use" in outcome.err


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_page_of_every_game_keeps_names_as_text_and_the_key_secret(server, lang):
    players, paths = (
        ["<b>Ann</b>", 'Ben "&" Co'],
        ["/", "/evening", "/history", "/players", "/board"],
    )
    for number, game in enumerate(ALL_GAMES, 1):
        entries = play_randomly(Match(players, game), random.Random(game), 21)
        server.enter(server.new_match(game, players, lane=game, house_name="<b>Ours"), *entries)
        parts = ("", "/score", "/fix?seat=0&turn=1")
        paths += [
            f"/new/{game}",
            f"/board?lane={game}",
            *(f"/matches/{number}{part}" for part in parts),
        ]
    for path in paths:
        page = server.scorer.get(path, headers={"Accept-Language": f"fr, {lang}-CH"})
        assert (
            page.status_code == 200
            and "default-src 'none'" in page.headers["content-security-policy"]
        )
        assert not re.search(f"<b>(Ann|Ours)|{server.key}", page.text), path
        assert "/fix" in path or f'<html lang="{lang}"' in page.text
    assert server.guest.get("/export.csv").text.count("\n") > 5
