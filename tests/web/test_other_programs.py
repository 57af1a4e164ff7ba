"""The server beside other programs on the same book."""

import asyncio
import shutil
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bowlgame.app import runner
from bowlgame.app.scorebook import open_book
from tests.book.tools import logged
from tests.web.tools import new_season, press, unfold


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "BEGIN; SELECT * FROM items"])
def test_screens_are_served_while_taps_wait_for_a_lock(server, book_path, lock):
    matches = [server.new_match() for _ in range(3)]
    with ThreadPoolExecutor() as phones, closing(sqlite3.connect(book_path)) as other:
        other.executescript(lock)
        taps = [phones.submit(server.enter, match, 7) for match in matches]
        for _ in range(30):
            assert server.guest.get("/api/matches/1").json()["revision"] == 0
        assert server.guest.get("/players").status_code == 200
        assert not any(tap.done() for tap in taps)
        other.rollback()
        assert [tap.result()["revision"] for tap in taps] == [1, 1, 1]


def test_a_screen_follows_a_restored_book(server, screen, cli, tmp_path):
    match = server.enter(server.new_match(), 7)
    cli("book", "backup", tmp_path / "copy.sqlite")
    server.enter(match, 2)
    board = screen("/board")
    board.wait_for_selector("[data-revision='2']")
    board.wait_for_timeout(700)
    cli("book", "restore", tmp_path / "copy.sqlite", "--yes")
    board.wait_for_selector("[data-revision='1']")
    assert server.enter(match, 1)["standings"][0]["score"] == 8


def test_ctrl_c_during_a_half_sent_request_is_quiet(server):
    assert server.guest.get("/export.csv").status_code == 200
    with socket.create_connection(("127.0.0.1", server.port)) as phone:
        head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {server.key}\r\nContent-Length: 99"
        phone.sendall(f"POST /api/matches HTTP/1.1\r\n{head}\r\n\r\n{{".encode())
        server.guest.get("/api/matches")
        assert (server.stop(), server.output) == (0, "")


def test_saving_one_price_leaves_another_devices_alone(server, screen, cli):
    one, other = (screen(f"/?key={server.key}") for _ in range(2))
    for phone in (one, other):
        phone.goto(server.url + "/evening")
    for phone, price in ((one, "pudel"), (other, "nine")):
        unfold(phone, "Price list")
        phone.fill(f"[name={price}]", "0,30")
        press(phone, "Save")
    assert cli("book evening --json").json["prices"] == {
        "pudel": 30,
        "last": 0,
        "nine": 30,
        "kranz": 0,
    }


def test_the_server_backs_up_in_a_pause(cli, book_path, monkeypatch):
    cli("play A", stdin="7")
    shutil.rmtree(folder := book_path.with_name("book.sqlite.backups"))
    monkeypatch.setattr(runner, "_SECONDS_OF_A_PAUSE", 0.01)

    async def until_backed_up():
        chore = asyncio.create_task(runner.Runner(book).keep_backups())
        while not list(folder.glob("*.sqlite")):
            await asyncio.sleep(0.05)
        chore.cancel()

    with (
        open_book(book_path) as book,
        ThreadPoolExecutor() as thread,
    ):  # the browser has this thread's event loop
        thread.submit(asyncio.run, asyncio.wait_for(until_backed_up(), 30)).result()
    assert logged(next(folder.glob("*.sqlite")), 1) == ["7"]


def test_the_closing_backup_has_what_another_process_wrote_for_the_server(server, cli):
    server.stop()
    server.start("--key", server.key)
    new_season(server)
    server.stop()
    (backup,) = cli("book restore --json").json["backups"]
    assert cli("league", "table", "Winter", "--book", backup).code == 0
