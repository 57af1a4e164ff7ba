"""All routes at once: who may call them, and that they work inline and under any path."""

import asyncio
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import httpx
import pytest
from starlette.routing import Mount

from bowlgame.app.runner import Runner
from bowlgame.app.scorebook import change_book
from bowlgame.files.formats.xlsx_writer import workbook_bytes
from bowlgame.web.app import create_app
from bowlgame.web.routing import SCORER, VIEWER
from bowlgame.web.urls import PATHS
from tests.book.tools import DATA

ROOT = "/club/kegeln"
OPEN_TO_ALL = (
    "games more new_match board match scorer fix leave chances advice house_game_file "
    "tonight evening club "
    "seasons season team weekly_sheet weekly_workbook season_tv history players player "
    "averages season_end fixture_report share shared_page shared_workbook "
    "tournaments tournament entrants side_games tournament_sheet "
    "certificates tournament_tv "
    "export_csv export_xlsx imported api_matches api_match api_events"
)


@pytest.fixture
def visit(book_path):
    """Runs a coroutine with a client of the inline application, and with the application."""
    shutil.copy(DATA / "league-v2.sqlite", book_path)

    async def run(work, key):
        with change_book(str(book_path), print) as book:
            app = create_app(Runner(book), "key", root=ROOT)
            headers = {"Authorization": f"Bearer {key}"}
            transport, home = httpx.ASGITransport(app), "http://127.0.0.1"
            async with httpx.AsyncClient(
                transport=transport, base_url=home, headers=headers
            ) as client:
                return await work(client, app)

    def in_own_thread(work, key="key"):
        with ThreadPoolExecutor(1) as thread:  # the browser may have this thread's event loop
            return thread.submit(asyncio.run, run(work, key)).result()

    return in_own_thread


def test_every_route_says_who_may_call_it_and_refuses_the_others(visit):
    async def walk(client, app):
        routes = [route for route in app.routes if not isinstance(route, Mount)]
        assert {route.name for route in routes} == PATHS.keys() - {"icon", "assets"}
        assert {r.name for r in routes if r.permission is VIEWER} == set(OPEN_TO_ALL.split())
        for route in routes:
            method, path = min(route.methods), re.sub(r"{\w+}", "999", route.path)
            answer = await client.request(method, ROOT + path)
            assert (answer.status_code == 401) == (route.permission > VIEWER), route
            assert method == "GET" or route.permission is SCORER or route.name == "enter"

    visit(walk, key="wrong")


def test_every_link_stays_under_the_path_and_leads_to_a_page(visit):
    async def crawl(client, app):
        waiting, kinds = [f"{ROOT}/"], set()
        while waiting:
            answer = await client.get(address := waiting.pop())
            assert answer.status_code == 200, address
            page = answer.text if "html" in answer.headers["content-type"] else ""
            for name, link in re.findall(r' ([a-z-]+)="(/[^"]*)"', page):
                assert name in ("data-entry", "data-step", "value") or link.startswith(ROOT), (
                    address,
                    link,
                )
                kind = re.sub(r"(?<=/new/).*|#.*|\?.*|(?<!league/)(?<!matches/)\d+", "", link)
                if (
                    name == "href"
                    and kind not in kinds
                    and "assets" not in link
                    and "static" not in link
                ):
                    kinds.add(kind)
                    waiting.append(unescape(link))
        return kinds

    assert len(visit(crawl)) > 45


def test_the_inline_runner_needs_no_thread_or_process(visit, cli, monkeypatch):
    async def work(client, app):
        with monkeypatch.context() as patch:
            patch.setattr(threading.Thread, "start", None)
            patch.setattr(subprocess, "Popen", None)
            workbook = workbook_bytes({"games": [["Name", "Score"], ["Zoe", 123]]})
            stored = await client.post(f"{ROOT}/import/store?name=a.xlsx", content=workbook)
            assert stored.json()["then"] == f"{ROOT}/imports/6"
            await client.post(f"{ROOT}/club/rename", json={"old": "Zoe", "new": "Zita"})
            assert "Zita" in (await client.get(f"{ROOT}/players")).text

    visit(work)


WRITES = [
    ("/club/lines", {"kind": "payment", "date": "2026-06-01", "amount": "3", "name": "Ada"}),
    ("/club/lines/2", {"cancelled": False}),
    ("/club/close", {"year": 2025, "closed": False}),
    ("/club/rename", {"old": "Sue", "new": "Eve"}),
    ("/club/setup?date=2026-06-01", {"joining": "Zoe", "debt-Ada": "4", "leaves-Bo": "on"}),
    ("/evening/2026-06-01/fines", {"name": "Ada", "price": "pudel"}),
    ("/evening/2026-06-01/attendance", {"guest": "Zoe"}),
    ("/evening/2026-06-01/result", {"game": "volle", "who-0": "Ada", "result-0": "5"}),
    ("/players/one", {"name": "Ada", "game": "volle", "date": "2025-03-09", "games": "51"}),
    ("/house-games/edit/volle", {"house_name": "Ours"}),
    ("/players/note", {"item": 2, "number": 0, "text": "Ball: Zen"}),
    ("/club/charge", {"date": "2026-06-01", "amount": "3", "text": "Trip", "who-Ada": "on"}),
    ("/evening/2026-06-01/tally", {"times-Ada\tpudel": "2"}),
    ("/league/2/fees", {"set-prizes": "5"}),
    (
        "/league/2/cash/person",
        {"kind": "payment", "date": "2026-06-01", "amount": "3", "name": "Ada"},
    ),
    ("/league/2/week/1/envelopes", {"team-Reds": "30"}),
    ("/use", {"use": "club"}),
    ("/games/2.1", {"result": "182", "was": {"result": "181"}}),
    ("/league/new", {"name": "Spring", "format": "pins", "teams": "A\n\nB"}),
    ("/league/2/setup", {"percent": "80", "confirmed": True}),
    ("/league/2/paste", {"teams": "Reds\nZoe\n\nBlues\nYan", "confirmed": True}),
    ("/league/2/roster?name=Reds", {"team-4-name": "Zoe"}),
    ("/league/2/week/2/date", {"day": "2026-06-01", "confirmed": True}),
    ("/league/2/rename", {"old": "Reds", "new": "Rubies"}),
    (
        "/league/1/week/1",
        {"fixtures": {"Owls": ["Owls", "Foxes"]}, "cell-0-0-0@Owls": "b", "confirmed": True},
    ),
]


@pytest.mark.parametrize(("path", "body"), WRITES)
def test_a_repeated_request_gets_its_first_answer_and_changes_nothing(
    visit, cli, book_path, path, body
):
    cli("club close 2025" if path == "/club/close" else "club close 2025 --undo")

    async def twice(client, app):
        first = await client.post(ROOT + path, json=body | {"request_id": "one"})
        assert first.is_success, first.text
        changes = app.state.site.runner.book.db.total_changes
        second = await client.post(ROOT + path, json=body | {"request_id": "one"})
        assert second.json() == first.json()
        assert app.state.site.runner.book.db.total_changes == changes

    visit(twice)
