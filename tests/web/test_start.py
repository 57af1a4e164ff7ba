"""Starting the scoreboard on a club's laptop."""

import os
import socket
from pathlib import Path

import pytest

from bowlgame.web import app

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
