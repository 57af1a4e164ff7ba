"""Starting the scoreboard on a club's laptop."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from pathlib import Path

import httpx
import pytest
import segno
from rich.console import Console
from rich.text import Text

from bowlgame.cli.draw.qr import print_qr
from bowlgame.web import app
from bowlgame.web import server as listening
from tests.support import COMMAND

LINK = "http://192.168.178.100:8300/?key=" + "k" * 22


@pytest.fixture
def wrong_registry(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\n"
        "for ending in ('.js', '.css', '.svg'): mimetypes.add_type('text/plain', ending)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_static_files_keep_their_types_whatever_the_system_says(wrong_registry, server):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for file in Path(app.__file__).with_name("static").iterdir():
        answer = server.guest.get(f"/static/{file.name}")
        assert answer.headers["content-type"].split(";")[0] == types[file.suffix]


def test_the_name_that_a_fritzbox_gives_this_machine(server):
    def status(host):
        return server.guest.get("/", headers={"Host": f"{host}:{server.port}"}).status_code

    name = socket.gethostname().split(".")[0]
    assert status(f"{name}.fritz.box") == 200
    assert status(f"not-{name}.fritz.box") == status(f"{name}.fritz.box.example.org") == 403


def test_open_gives_a_browser_that_stays_open_the_scorers_link(server, tmp_path, monkeypatch):
    browser, seen = tmp_path / "browser", tmp_path / "seen"
    browser.write_text(
        f"#!{sys.executable}\nimport httpx, pathlib, sys\n"
        "answer = httpx.get(sys.argv[1], trust_env=False, timeout=20)\n"
        f"pathlib.Path({str(seen)!r}).write_text(f'{{answer.url}} {{answer.status_code}}')"
    )
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    server.stop()
    server.start("--open", "--key", "a&b")
    deadline = time.monotonic() + 20
    while not (seen.exists() and seen.read_text()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen.read_text() == f"http://127.0.0.1:{server.port}/?key=a%26b 303"


def test_a_missing_browser_is_told(cli, monkeypatch):
    def serve(*_):
        for thread in set(threading.enumerate()) - earlier:
            thread.join(20)

    earlier = set(threading.enumerate())
    monkeypatch.setattr(webbrowser, "open", lambda link: False)
    monkeypatch.setattr(listening, "serve", serve)
    outcome = cli("serve --open --port 0")
    assert outcome.code == 0 and "No browser" in outcome.err


@pytest.mark.parametrize("term", ["xterm-256color", "xterm"])
def test_the_qr_code_owes_nothing_to_the_terminals_colours(term, capsys, monkeypatch):
    for name, value in {"TERM": term, "FORCE_COLOR": "1", "NO_COLOR": "1", "COLORTERM": ""}.items():
        monkeypatch.setenv(name, value)
    print_qr(LINK)
    is_dark, rows = {(0, 0, 0): 1, (255, 255, 255): 0}, []
    for line in map(Text.from_ansi, capsys.readouterr().out.splitlines()):
        styles = [line.get_style_at_offset(Console(), at) for at in range(len(line))]
        lower = [
            {" ": style.bgcolor, "▄": style.color}[cell]
            for cell, style in zip(line.plain, styles, strict=True)
        ]
        for colours in ([style.bgcolor for style in styles], lower):
            rows.append([is_dark[colour.get_truecolor()] for colour in colours])
    *code, padding = rows
    assert code == list(map(list, segno.make_qr(LINK, error="l").matrix_iter(border=4)))
    assert not any(padding)


def test_a_log_gets_the_qr_code_without_colours(capsys, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    print_qr(LINK)
    assert set(capsys.readouterr().out) == set(" ▀▄█\n")


def test_the_demonstration_fills_every_page_and_leaves_no_book(server, book_path):
    server.stop()
    before = book_path.read_bytes()
    server.start("--demo", "--key", server.key)
    shown = {
        "/club": "Kegelkönig",
        "/club/cash": "Lane rent",
        "/league/1": "Week 6",
        "/players": "Anna",
        "/board": "chances",
    }
    assert [page for page, text in shown.items() if text not in server.scorer.get(page).text] == []
    folder = Path(re.search(r"(\S+)demo.sqlite", server.greeting)[1])
    assert folder.exists() and server.stop() == 0
    assert book_path.read_bytes() == before and not folder.exists()


def test_a_server_that_starts_cold_has_its_second_process_too(cli):
    cli("book add Ann=150")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], **pipes) as process:
        try:
            port = next(at[1] for line in process.stdout if (at := re.search(r":(\d+)/", line)))
            page = httpx.get(f"http://127.0.0.1:{port}/players", trust_env=False, timeout=30)
        finally:
            process.terminate()
    assert page.status_code == 200 and "Ann" in page.text
