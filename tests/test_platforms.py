"""What only some systems do, made to happen here."""

import asyncio
import os
import re
import signal
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from starlette.applications import Starlette

from bowlgame.files.disk import new_file
from bowlgame.web import server
from tests.forked import Forked


def test_the_server_listens_again_after_a_failed_accept(monkeypatch):
    listener, made = server.listen(0, lan=False), []
    address, make = listener.getsockname(), server._Server
    monkeypatch.setattr(server, "_Server", lambda *args: made.append(make(*args)) or made[0])

    def fail_as_the_proactor_does(loop, protocol, sock, *more):
        if sock is not listener:
            return accept(loop, protocol, sock, *more)
        error = OSError(64, "The specified network name is no longer available")
        loop.call_exception_handler({"message": "Accept failed on a socket", "exception": error})
        loop._remove_reader(sock.fileno())
        return sock.close()

    accept = asyncio.SelectorEventLoop._accept_connection
    monkeypatch.setattr(asyncio.SelectorEventLoop, "_accept_connection", fail_as_the_proactor_does)
    (thread := threading.Thread(target=server.serve, args=(Starlette(), listener))).start()
    socket.create_connection(address).close()
    status = None
    for _ in range(100):
        with suppress(httpx.TransportError):
            status = httpx.get(f"http://127.0.0.1:{address[1]}/", trust_env=False).status_code
            break
        time.sleep(0.05)
    made[0].should_exit = True
    thread.join()
    assert (listener.fileno(), status) == (-1, 404)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("command", ["play", "serve"])
def test_the_closing_backup_is_made(cli, book_path, monkeypatch, command, how):
    if command == "play":
        running = Forked("play", "Ann", "--game", "volle", "--set", "shots=2", typed="7\n")
        running.read_through("7")
    else:
        running = Forked("serve", "--port", "0")
        home = next(w for w in running.read_through("?key=").split() if w.startswith("http"))
        assert httpx.get(home, trust_env=False).is_redirect
        cli("book add Ann=150")
        for backup in book_path.parent.glob("*/2*.sqlite"):
            backup.unlink()
    assert running.stop(how)[0] == 128 + signal.SIGTERM
    (backup,) = book_path.parent.glob("*/2*.sqlite")
    assert "Ann" in cli(f"book list --book {backup}").out


def test_a_book_that_may_not_be_looked_at_is_not_empty(cli, book_path, monkeypatch):
    def stat(path, **how):
        if path == book_path:
            raise PermissionError(13, "Permission denied")
        return os.stat(path, **how)  # noqa: PTH116

    cli("book add Ann=150")
    monkeypatch.setattr(Path, "stat", stat)
    monkeypatch.setattr(Path, "exists", lambda path: False)  # as Python 3.14 answers
    outcome = cli("book list")
    assert outcome.code == 1 and "permission" in outcome.err.lower()


def test_a_new_file_is_not_drafted_in_a_private_folder(tmp_path):
    (tmp_path / "plain").mkdir()
    with new_file(tmp_path / "report") as draft:
        draft.write_text("x")
        assert draft.parent.stat().st_mode == (tmp_path / "plain").stat().st_mode
    assert sorted(path.name for path in tmp_path.iterdir()) == ["plain", "report"]


SEASON = """name = "Cup"
format = "four-point"
weeks = 2
percent = 90
[[teams]]
name = "Reds"
points = 1
players = [{name = "Al", average = 150}, "Bo"]
[[teams]]
name = "Blues"
[[schedule]]
week = 1
fixtures = [["Reds", "Blues"]]
[[overrides]]
week = 1
points = {Reds = 4}
note = "protest"
"""


@pytest.mark.parametrize("value", ["2020-01-01", "2020-01-01T10:00:00Z", "10:00:00"])
def test_a_toml_date_in_any_place_gets_a_message_or_is_text(cli, tmp_path, value):
    for place in re.finditer(r'"[\w-]+"|\d+', SEASON):
        file = tmp_path / "season.toml"
        file.write_text(SEASON[: place.start()] + value + SEASON[place.end() :])
        for command in ("table", "import"):
            outcome = cli(f"league {command} {file} --book {tmp_path / str(place.start())}")
            assert outcome.code == 0 or "season.toml" in outcome.err
