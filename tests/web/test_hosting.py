"""A book on the internet: who gets in, for how long, and through a real proxy."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import closing
from itertools import islice
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from starlette.routing import Mount

from bowlgame.app.runner import Runner
from bowlgame.book.storage.migrate import memory_book
from bowlgame.web.app import create_app
from bowlgame.web.routing import MEMBER, NOBODY, SCORER, VIEWER, GuardedRoute
from tests.book.tools import sql
from tests.forked import Forked
from tests.support import CLUB_HOST
from tests.web import busy_book
from tests.web.tools import follow, press_and_agree, tap, unfold, wait_until

MANUAL = (Path(__file__).parents[2] / "docs/sharing.md").read_text(encoding="utf-8")


class Hosted:
    """Its clients speak as the proxy does."""

    def __init__(self, book, *flags):
        self.command = Forked("serve", *flags, "--port", "0", "--book", str(book))
        self.greeting = self.command.read_through("Ctrl-C")
        self.port = int(re.search(r"127.0.0.1:(\d+)", self.greeting)[1])
        self.key = Path(f"{book}.key").read_text().strip()
        self.scorer = self.client(self.key)

    def client(self, secret=None, address="203.0.113.1", **options):
        headers = {"Host": "club.example.org", "X-Forwarded-For": address}
        headers |= {"Authorization": f"Bearer {secret}"} if secret else {}
        home = f"http://127.0.0.1:{self.port}/kegeln"
        return httpx.Client(
            base_url=home, headers=headers, trust_env=False, verify=False, timeout=30, **options
        )

    def link(self, whose):
        page = self.scorer.get("/links").text
        return re.search(rf'(?s)id="link-{whose}".*?/enter#([\w-]+)', page)[1]

    def personal_link(self, person):
        self.scorer.post("/links", json={"of": "member", "person": person}).raise_for_status()
        return self.link(person)


@pytest.fixture
def hosted(book_path):
    running = Hosted(book_path, "--url", "https://club.example.org/kegeln")
    yield running
    assert running.command.stop(2) == (0, "")


@pytest.fixture
def club(cli):
    cli("club join Ada Bo --date 2025-01-01")
    cli("club set currency=EUR iban=DE89370400440532013000 name=Geheimbund --date 2025-01-01")
    cli("club charge Ada 12.34 Outing")
    cli("club charge Bo 56.78 Trip")


def test_every_route_with_each_kind_of_link_and_with_none(club, hosted):
    app = create_app(Runner(memory_book(Path("book"))), "key")
    routes = [route for route in app.routes if not isinstance(route, Mount)]
    assert all(type(route) is GuardedRoute for route in routes), "a route declares no permission"
    assert {route.name for route in routes if route.permission is NOBODY} == {"enter", "start"}
    assert {route.path for route in app.routes if isinstance(route, Mount)} == {
        "/static",
        "/assets/{stamp}",
    }
    secrets = {
        NOBODY: None,
        VIEWER: hosted.link("viewer"),
        MEMBER: hosted.personal_link(1),
        SCORER: hosted.key,
    }
    for role, secret in secrets.items():
        client = hosted.client(secret, f"203.0.113.{role + 10}")
        for route in routes:
            method, path = min(route.methods), re.sub(r"{\w+}", "999", route.path)
            answer = client.request(method, path, headers={"Accept": "text/html"})
            least = VIEWER if route.name == "start" else route.permission
            may = role is MEMBER if least is MEMBER else role >= least
            assert (answer.status_code != 401, answer.status_code < 429) == (may, True), (
                role,
                route,
            )
            assert may or role or "Geheimbund" not in answer.text
    assert hosted.client().get("/nowhere").status_code == 401
    assert hosted.scorer.get("/nowhere").status_code == 404


def test_no_page_or_file_for_viewers_holds_a_balance_or_a_secret(hosted):
    busy_book.fill(hosted.scorer)
    hosted.scorer.post(
        "/club/charge",
        json={
            "name": "Hans-Joachim Meier",
            "amount": "7654.32",
            "text": "x",
            "date": busy_book.TONIGHT,
        },
    )
    secrets = hosted.key, hosted.link("viewer"), hosted.personal_link(1)
    kinds = ("evening", "year", "season", "final", "match", "tournament", "player")
    query = "?id=1&name=Hans-Joachim+Meier"
    shared = [
        f"/share/{kind}{file}{query.replace('1', '8') if kind == 'match' else query}"
        for kind in kinds
        for file in ("", "/page.html")
    ]
    assert "7,6" in hosted.scorer.get("/club/cash").text
    viewer, seen = hosted.client(secrets[1]), 0
    for at, path in enumerate([*busy_book.PAGES, *shared]):
        answer = viewer.get(path, headers={"X-Forwarded-For": f"198.51.100.{at}"})
        assert answer.status_code == 200 or path not in shared
        assert not re.search(
            "|".join([r"7,?6[0-9]{2}\.[0-9]{2}", *map(re.escape, secrets)]), answer.text
        ), path
        seen += answer.status_code == 200
    assert seen > 40


def test_a_personal_link_shows_one_statement_and_follows_a_rename(club, hosted, cli):
    ada = hosted.client(hosted.personal_link(1))
    cli("book rename Ada Adele")
    cli("club join Ada")
    page = ada.get("/me?name=Bo").text
    assert "Adele" in page and "12.34" in page and "DE89" in page and "girocode" in page
    assert "56.78" not in page


def test_a_personal_link_ends_when_its_person_is_merged_away(club, hosted, cli):
    ada = hosted.client(hosted.personal_link(1))
    assert ada.get("/club").status_code == 200
    cli("book rename Ada Bo")
    assert ada.get("/club").status_code == 401


def test_a_personal_link_leads_to_nobody_else_in_another_book(club, hosted, book_path):
    ada = hosted.client(hosted.personal_link(1))
    sql(book_path, "UPDATE players SET name = 'Eve', key = 'eve' WHERE id = 1")
    assert ada.get("/me").status_code == 401


def test_a_personal_link_works_on_the_clubs_own_network(club, server, screen):
    server.scorer.post("/links", json={"of": "member", "person": 2})
    secret = re.findall(r"/enter#([\w-]+)", server.scorer.get("/links").text)[-1]
    assert (server.guest.get("/club").status_code, server.guest.get("/me").status_code) == (
        200,
        401,
    )
    (phone := screen("/")).goto(f"{server.url}/enter#{secret}")
    expect(phone.locator("main")).to_contain_text("56.78")


@pytest.mark.parametrize(("of", "whose"), [("club", "viewer"), ("member", 1), ("scorer", "scorer")])
def test_renewing_ends_the_old_link_and_its_open_stream(club, hosted, book_path, of, whose):
    hosted.personal_link(1)
    hosted.scorer.post("/api/matches", json={"game": "volle", "players": ["Ada"]})
    old = hosted.link(whose)
    cookie = hosted.client().post("/enter", json={"secret": old}).headers["set-cookie"]
    assert re.search("HttpOnly.*Path=/kegeln; SameSite=lax; Secure", cookie) and old not in cookie
    by_cookie = {"Cookie": cookie.partition(";")[0]}
    with hosted.client().stream("GET", "/api/matches/1/events", headers=by_cookie) as stream:
        lines = stream.iter_lines()
        assert next(lines).startswith("data:")
        hosted.scorer.post("/links", json={"of": of, "person": 1}).raise_for_status()
        assert not any(islice(lines, 3))  # it ends before the next ping
    assert hosted.client().get("/games", headers=by_cookie).status_code == 401
    assert hosted.client(old).get("/games").status_code == 401
    files = [Path(f"{book_path}.{suffix}") for suffix in ("key", "links")]
    assert all(old not in file.read_text() and file.stat().st_mode & 0o77 == 0 for file in files)


def test_wrong_keys_lock_out_their_address_and_no_other(hosted):
    assert hosted.key not in hosted.greeting
    cookie = hosted.client().post("/enter", json={"secret": hosted.key}).headers["set-cookie"]
    guesses = [
        hosted.client(f"guess {n}", f"10.0.0.{n}, 2001:db8::{n}").get("/games") for n in range(12)
    ]
    assert [each.status_code for each in guesses] == [401] * 10 + [429] * 2
    assert int(guesses[-1].headers["retry-after"]) > 0
    locked = hosted.client(address="2001:db8::1")
    assert locked.get("/", params={"key": hosted.key}).status_code == 429
    assert locked.get("/games", headers={"Cookie": cookie.partition(";")[0]}).status_code == 200
    assert hosted.scorer.get("/games").status_code == 200


def test_only_the_proxy_is_believed(hosted):
    def guess(number):
        other_peer = httpx.HTTPTransport(local_address="127.0.0.2")
        return hosted.client("wrong", f"10.0.0.{number}", transport=other_peer).get("/games")

    assert [guess(number).status_code for number in range(11)][-2:] == [401, 429]
    for header, text in (("Host", "evil.example"), ("Origin", "http://club.example.org")):
        assert hosted.scorer.get("/games", headers={header: text}).status_code == 403


def test_heavy_pages_are_limited_for_visitors_and_not_for_the_scorer(hosted):
    viewer = hosted.client(hosted.link("viewer"))
    statuses = [viewer.get("/export.xlsx").status_code for _ in range(15)]
    assert (statuses[:10], statuses[-1]) == ([200] * 10, 429)
    assert viewer.get("/games").status_code == hosted.scorer.get("/export.xlsx").status_code == 200


@pytest.mark.parametrize(
    "flags",
    [
        "--url http://a.org",
        "--url https://a.org/x?y",
        "--url https://a.org/../x",
        "--url https://a.org --lan",
    ],
)
def test_an_address_that_cannot_work_is_refused(cli, flags):
    assert cli(f"serve {flags}").code


@pytest.fixture
def behind_caddy(book_path, tmp_path):
    """The manual's recipe, on loopback and with a certificate of its own."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("NO PROXY TEST: install Caddy")
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        host = f"{CLUB_HOST}:{free.getsockname()[1]}"
    flags = re.search("ExecStart=.* serve (.*)", MANUAL)[1].replace("club.example.org", host)
    hosted = Hosted(book_path, *flags.split())
    request = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:{CLUB_HOST}"
    )
    subprocess.run(
        ["openssl", *request.split(), "-keyout", "key", "-out", "cert"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    site = re.search(r"(?s)```caddyfile\n(.*?)```", MANUAL)[1].replace("8300", str(hosted.port))
    local = "\nbind 127.0.0.1\ntls cert key\nlog {\noutput file access.log\n}"
    site = site.replace("club.example.org {", f"{host} {{{local}")
    (tmp_path / "Caddyfile").write_text("{\nadmin off\nauto_https disable_redirects\n}\n" + site)
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with subprocess.Popen(
        ["caddy", "run"], cwd=tmp_path, env=os.environ | homes, stderr=subprocess.PIPE, text=True
    ) as caddy:
        assert any("serving initial configuration" in line for line in caddy.stderr)
        yield hosted, f"https://{host}/kegeln"
        caddy.kill()
    assert hosted.command.stop(2) == (0, "")


def test_a_live_match_through_the_manuals_proxy(behind_caddy, browser, tmp_path):
    (hosted, home), errors = behind_caddy, []

    def device(link):
        page = browser.new_context(ignore_https_errors=True, locale="en").new_page()
        page.on("pageerror", errors.append)
        page.goto(link)
        return page

    hosted.scorer.post(
        "/api/matches", json={"game": "volle", "players": ["Ada"]}, headers={"Host": "127.0.0.1"}
    )
    phone = device(f"{home}/enter#{hosted.key}")
    expect(phone).to_have_url(f"{home}/")
    phone.goto(f"{home}/links")
    link = phone.locator("#link-viewer textarea").input_value()
    tv = device(home)
    expect(tv.locator("main")).to_contain_text("This needs a link")
    tv.get_by_label("Paste your link").fill(link)
    tv.keyboard.press("Enter")
    expect(tv).to_have_url(f"{home}/")
    tv.goto(f"{home}/board")
    (reader := device(link + ").")).wait_for_url(f"{home}/")
    follow(phone, "Start", exact=True)
    follow(phone, "Keep score")
    tap(phone, "7", "8")
    expect(tv.locator("[data-revision='2']")).to_contain_text("15")
    assert all(own["secure"] and own["path"] == "/kegeln" for own in phone.context.cookies())
    phone.goto(f"{home}/links")
    unfold(phone, "The club’s link")
    press_and_agree(phone, "Renew", "ends at once")
    expect(tv.locator("main")).to_contain_text("This needs a link")
    expect(reader.locator("main")).to_contain_text("This needs a link")
    unfold(phone, "The scorer’s key")
    phone.locator("#link-scorer form button").press("Enter")
    phone.locator("#question .primary").press("Enter")
    wait_until(
        phone, lambda: hosted.key not in phone.locator("#link-scorer textarea").input_value()
    )
    log = (tmp_path / "access.log").read_text()
    assert "/kegeln/board" in log and hosted.key not in log and link.partition("#")[2] not in log
    assert errors == []
    for page in (phone, tv, reader):
        page.context.close()
